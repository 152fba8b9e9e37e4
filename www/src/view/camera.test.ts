import { expect, test } from "vitest";
import { seeded } from "../../../tests/browser/support/embed.ts";
import { Camera } from "./camera.ts";
import { changedRects } from "./sheet.ts";

function anyCamera(random, zoom: number) {
  const far = () => (BigInt(random(2001) - 1000) << BigInt(random(980))) + BigInt(random(100));
  const screen = { width: 300 + random(2000), height: 200 + random(1000), ratio: [1, 1.25, 1.5, 2, 3][random(5)] };
  return Camera.at({ x: far(), y: far(), zoom }, screen).panned(random(1000) / 7, random(1000) / 7);
}

test("every pixel that is drawn for a cell is that cell when clicked, however far out", () => {
  const random = seeded(1);
  for (let round = 0; round < 500; round++) {
    const camera = anyCamera(random, 1 + random(6300) / 100);
    const cell = camera.cellAt({ x: random(100), y: random(60) });
    const corner = camera.toDevice(cell);
    const at = (pixels) =>
      camera.cellAt({ x: (corner.x + pixels) / camera.screen.ratio, y: (corner.y + pixels) / camera.screen.ratio });
    expect([at(0), at(camera.cellSize - 1)]).toEqual([cell, cell]);
    expect(at(camera.cellSize)).toEqual({ x: cell.x + 1n, y: cell.y + 1n });
  }
});

test("the viewport covers the screen at a cost that follows the screen, at every zoom", () => {
  const random = seeded(2);
  for (let round = 0; round < 500; round++) {
    const camera = anyCamera(random, 2 ** (6 - random(round % 2 ? 1008 : 12)) * (1 + random(100) / 100));
    const { x, y, width, height, scale } = camera.viewport;
    const corner = (x, y) => camera.toDevice({ x: x << BigInt(scale), y: y << BigInt(scale) });
    const [start, end] = [corner(x, y), corner(x + BigInt(width), y + BigInt(height))];
    expect(Math.max(start.x, start.y, camera.screen.width - end.x, camera.screen.height - end.y)).toBeLessThanOrEqual(
      0,
    );
    expect(width).toBeLessThanOrEqual(camera.screen.width + 160);
  }
});

test("zooming out about a point and back in returns to the same view", () => {
  const random = seeded(3);
  for (let round = 0; round < 50; round++) {
    const start = anyCamera(random, 1 + random(60));
    const anchor = { x: random(100), y: random(60) };
    let camera = start;
    for (const factor of [Math.SQRT1_2, Math.SQRT2])
      for (let notch = 0; notch < 300; notch++) camera = camera.zoomed(factor, anchor);
    expect(camera.toDevice(start.view)).toEqual(start.toDevice(start.view));
    expect(camera.zoom).toBe(start.zoom);
  }
});

test("the changed rectangles cover every change, and an unchanged picture has none", () => {
  const random = seeded(4);
  const [width, height] = [96, 80];
  for (let round = 0; round < 200; round++) {
    const before = Uint8Array.from({ length: width * height }, () => random(256));
    const after = before.slice();
    const changes = Array.from({ length: round % 8 }, () => [random(width), random(height)]);
    for (const [x, y] of changes) after[y * width + x] = before[y * width + x] + 1;
    const rects = changedRects(before, after, width);
    const covered = ([x, y]) => rects.some((r) => x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height);
    expect(changes.every(covered)).toBe(true);
    expect(rects.length).toBeLessThanOrEqual(changes.length);
  }
});
