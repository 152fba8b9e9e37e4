import { expect, test } from "vitest";
import { Camera } from "../../view/camera.ts";
import { HEXAGONS, SQUARES } from "../../view/lattice.ts";
import { flight } from "./flight.ts";
import { readStory } from "./scene.ts";
import { played, timeline as timelineOf } from "./timeline.ts";

const SCREEN = { width: 600, height: 400, ratio: 1 };
const at = (x, y, zoom, lattice = SQUARES) => Camera.at({ x, y, zoom }, SCREEN, lattice);
const scenes = (...all) => all.map((scene) => ({ kind: "scene", ...scene }));
const timeline = (tags, start) => timelineOf(played(tags), start);
const START = { generation: 0n, camera: at(0n, 0n, 8), speed: 20 };

test.each([
  [300n, SQUARES],
  [2n ** 60n + 1n, SQUARES],
  [2n ** 60n + 1n, HEXAGONS],
  [2n ** 990n + 1n, SQUARES],
])("a flight has no jolt, and always shows one of its ends (case %#)", (far, lattice) => {
  const [from, to] = [at(-5n, 7n, 16, lattice), at(far, -far / 3n, 4, lattice)];
  const path = flight(from, to);
  const cameras = Array.from({ length: 20_001 }, (_, step) => path.at(step / 20_000));
  expect([cameras[0].view, cameras.at(-1).view]).toEqual([from.view, to.view]);
  const worst = { zoom: 0, pan: 0, lost: 0 };
  for (const [step, camera] of cameras.slice(1).entries()) {
    const before = cameras[step];
    const [was, is] = [before.toDevice(before.view), camera.toDevice(before.view)];
    const offCentre = [from, to].map(({ view }) => Math.abs(camera.toDevice(view).x - 300));
    worst.zoom = Math.max(worst.zoom, Math.abs(Math.log(camera.zoom / before.zoom)));
    worst.pan = Math.max(worst.pan, Math.hypot(is.x - was.x, is.y - was.y));
    worst.lost = Math.max(worst.lost, Math.min(...offCentre));
  }
  expect(worst.zoom).toBeLessThan(0.1);
  expect(worst.pan).toBeLessThan(25);
  expect(worst.lost).toBeLessThan(300);
  expect(path.seconds).toBeLessThanOrEqual(6);
});

test("a flight that only zooms keeps its centre, and passes through zooms that are not whole", () => {
  const { view } = flight(at(9n, 9n, 2), at(9n, 9n, 3)).at(0.5);
  expect(view).toEqual({ x: 9n, y: 9n, zoom: expect.closeTo(Math.sqrt(6)) });
});

test("a story runs forwards at a scene's speed, and jumps back or far ahead", () => {
  const story = timeline(
    scenes(
      { generation: "0", hold: "0" },
      { generation: "60", speed: "30", hold: "1", text: " Two\n shuttles " },
      { generation: "10", hold: "1" },
      { generation: "2^70", hold: "1" },
    ),
    START,
  );
  const generations = [0, 1, 2, 2.9, 3, 4, 99].map((second) => story.at(second).generation);
  expect(generations).toEqual([0n, 30n, 60n, 60n, 10n, 2n ** 70n, 2n ** 70n]);
  expect([story.seconds, story.at(0).caption, story.at(3).caption]).toEqual([5, "Two shuttles", ""]);
});

test("a story opens on its first scene, and has no generation from before the pattern's first", () => {
  const tags = scenes({ generation: "60", view: "40,40,4", hold: "1", text: "Here" }, { generation: "2", hold: "1" });
  const story = timeline(tags, { ...START, generation: 9n });
  expect(story.at(0)).toMatchObject({ generation: 60n, caption: "Here", camera: { view: { x: 40n, zoom: 4 } } });
  expect([story.seconds, story.at(1.5).generation]).toEqual([2, 9n]);
});

test("a linear glide keeps in step with the generations, and an aside is passed by", () => {
  const tags = scenes(
    { aside: "", view: "999,0,1" },
    { hold: "0" },
    { generation: "400", view: "100,100,8", ease: "linear", speed: "10", hold: "0" },
  );
  const story = timeline(tags, START);
  expect(story.seconds).toBe(40);
  expect(story.at(10)).toMatchObject({ generation: 100n, camera: { view: { x: 25n, y: 25n, zoom: 8 } } });
});

test("the pattern runs on from a scene that plays, through scenes that have no generation", () => {
  const story = timeline(scenes({ generation: "20", play: "", hold: "2" }, { speed: "5", hold: "2" }), START);
  expect([0, 2, 4].map((second) => story.at(second).generation)).toEqual([20n, 60n, 70n]);
});

test("an area is shown whole and clear of the insets, and a view may have fractions", () => {
  const insets = { top: 10, right: 0, bottom: 90, left: 0 };
  const end = (scene) => timeline(scenes(scene), { ...START, insets }).at(99).camera;
  const area = { x: 2n ** 80n, y: -30n, width: 40n, height: 30n };
  expect(end({ area: Object.values(area).join() }).rectToScreen(area)).toEqual({
    x: 100,
    y: 10,
    width: 400,
    height: 300,
  });
  expect(end({ view: "-0.5, 2.25, 20" }).middleOf({ x: 0n, y: 2n })).toEqual({ x: 310, y: 195 });
});

test("a value that makes no sense is named, and the scene before's is taken", () => {
  const bad = { generation: "-3", area: "1,2,0,4", view: "1,2,0", speed: "fast", glide: "-1", hold: "" };
  const named = [];
  const [first, second] = readStory(scenes({ generation: "7", view: "1,2,3" }, bad), (name) => named.push(name)).scenes;
  expect(named).toEqual(Object.keys(bad));
  expect(second).toEqual({ ...first, name: "2" });
});
