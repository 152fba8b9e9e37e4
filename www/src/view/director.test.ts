import { expect, test } from "vitest";
import { Director } from "./director.ts";

const RECT = { x: 1000n, y: -20n, width: 40n, height: 40n };
const SCREEN = { width: 400, height: 800, ratio: 1 };
const COMMANDS = {
  free: (director) => director.look(director.camera.panned(5, 5)),
  fit: (director) => director.fit(),
  follow: (director) => director.follow(true),
  lock: (director) => director.lock((camera) => camera.centred(RECT)),
};

function directed(mode) {
  let bottom = 0;
  const director = new Director({
    status: () => ({ bounds: RECT, grid: null }),
    pictured: () => null,
    insets: () => ({ top: 0, right: 0, bottom, left: 0 }),
    changed() {},
  });
  director.rearrange(SCREEN);
  COMMANDS[mode](director);
  const cover = (pixels) => {
    bottom = pixels;
    director.rearrange(SCREEN, { x: 0, y: -pixels / 2 });
  };
  return { director, cover };
}

test.each(Object.keys(COMMANDS))("a sheet and a resize are no move, and leave no trace on a %s camera", (mode) => {
  const { director, cover } = directed(mode);
  const { moves, camera } = director;
  cover(500);
  director.rearrange({ width: 800, height: 400, ratio: 2 });
  director.rearrange(SCREEN);
  cover(0);
  expect([director.mode.kind, director.moves, director.camera.view]).toEqual([mode, moves, camera.view]);
});

test("a fit goes into the room that a sheet leaves", () => {
  const { director, cover } = directed("fit");
  cover(600);
  const { y, height } = director.camera.rectToScreen(RECT);
  expect([y, height]).toEqual([20, 160]);
});

test.each(Object.keys(COMMANDS))("a pan frees a %s camera, and a pinch any but a locked one", (mode) => {
  const { director } = directed(mode);
  director.look(director.camera.zoomed(2), true);
  expect(director.mode.kind).toBe(mode === "lock" ? "lock" : "free");
  COMMANDS[mode](director);
  COMMANDS.free(director);
  expect(director.mode.kind).toBe("free");
});
