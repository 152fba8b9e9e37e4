import { expect, test } from "vitest";
import { readFigure } from "../../../story/figures/read.ts";
import { played } from "../../../story/scenes/timeline.ts";
import { Camera } from "../../../view/camera.ts";
import { trimmed } from "./trim.ts";

/** The areas of some scenes in a video, of a pattern that is 10 cells wide and moves right by a cell a generation. */
async function areas(width: number, height: number, scenes: object[], tags = []) {
  const camera = Camera.at({ x: 0n, y: 0n, zoom: 8 }, { width, height, ratio: 1 });
  let x = 0n;
  const request = (kind, generation) => {
    if (kind === "goTo") x = generation;
    return x < 100n ? { x, y: 0n, width: 10n, height: 4n } : undefined;
  };
  const state = { camera, status: { timeline: { start: 0n }, rule: "B3/S23", grid: null } };
  const story = played(scenes.map((scene) => ({ kind: "scene", area: "0,-20,100,50", ...scene })));
  const result = await trimmed({ copy: { request }, figures: { all: tags.map(readFigure) }, state }, story, camera);
  return result.map(({ sight }) => Object.values(sight).join());
}

test("an upright video drops a wide scene's empty sides, but keeps its figures and its height", async () => {
  expect(await areas(500, 1000, [{ generation: "60" }])).toEqual(["53,-20,25,50"]);
  expect(await areas(500, 1000, [{ generation: "60" }], [{ kind: "label", x: "34", y: "0", text: "a" }])).toEqual([
    "29,-20,46,50",
  ]);
  expect(await areas(500, 1000, [{ generation: "0" }, { generation: "26" }])).toEqual(Array(2).fill("0,-20,46,50"));
});

test("a scene stays whole if it has the video's shape, is empty, or runs on", async () => {
  const whole = ["0,-20,100,50"];
  expect(await areas(1000, 500, [{ generation: "60" }])).toEqual(whole);
  for (const scene of [{ generation: "200" }, { generation: "60", play: "" }, {}]) {
    expect(await areas(500, 1000, [scene])).toEqual(whole);
  }
});
