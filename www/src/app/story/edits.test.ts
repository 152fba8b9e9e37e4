import { expect, test } from "vitest";
import { framed, readStory } from "../../story/scenes/scene.ts";
import { Camera } from "../../view/camera.ts";
import { HEXAGONS, SQUARES, TRIANGLES } from "../../view/lattice.ts";
import { newScene, withScene } from "./edits.ts";

const insets = { top: 60, right: 340, bottom: 70, left: 0 };
const stateOf = (camera, generation = 0n) => ({
  camera,
  options: { insets, speed: 10 },
  status: { generation, timeline: { start: 0n } },
});
const cameraAt = (zoom, lattice = SQUARES) =>
  Camera.at({ x: 2n ** 70n, y: -9n, zoom }, { width: 2560, height: 1600, ratio: 2 }, lattice);

test.each([SQUARES, HEXAGONS, TRIANGLES])("a new scene brings back the view that it was made of ($name)", (lattice) => {
  for (const zoom of [0.5, 3, 7.5, 22]) {
    const camera = cameraAt(zoom, lattice);
    const [{ sight }] = readStory([newScene([], stateOf(camera))]).scenes;
    const { view } = framed(cameraAt(1, lattice), sight, insets);
    expect(view.zoom).toBe(zoom);
    expect(Math.hypot(Number(view.x - camera.view.x), Number(view.y - camera.view.y))).toBeLessThan(2.5);
  }
});

test("a scene keeps the speed only if the way to it is short at that speed", () => {
  const before = [{ kind: "scene", generation: "1000" }];
  const speeds = [1200n, 9000n].map((generation) => newScene(before, stateOf(cameraAt(4), generation)).speed);
  expect(speeds).toEqual(["10", undefined]);
});

test("a change to a scene leaves figures, and attributes that it does not know", () => {
  const tags = [{ kind: "label" }, { kind: "scene", play: "", name: "a", mood: "x" }];
  expect(withScene(tags, 0, { name: "", text: "Hi" })).toEqual([
    tags[0],
    { kind: "scene", play: "", mood: "x", text: "Hi" },
  ]);
});
