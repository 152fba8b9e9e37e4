import { expect, test } from "vitest";
import { seeded } from "../../../tests/browser/support/embed.ts";
import { Camera } from "./camera.ts";
import { HEXAGONS, latticeOf, pointsUp, TRIANGLES } from "./lattice.ts";
import { cornersOf } from "./outline.ts";
import { rasterise } from "./rich/raster.ts";

const LATTICES = [HEXAGONS, TRIANGLES, latticeOf({ lattice: "triangular", originPointsUp: true })];

function anyCamera(random, zoom: number) {
  const far = () => (BigInt(random(2001) - 1000) << BigInt(random(980))) + BigInt(random(100));
  const screen = { width: 100 + random(200), height: 100 + random(100), ratio: 1 };
  return Camera.at({ x: far(), y: far(), zoom }, screen, LATTICES[random(3)]).panned(random(999) / 7, random(999) / 7);
}

function encloses(corners, { x, y }): boolean {
  const crossings = corners.filter((from, index) => {
    const to = corners[(index + 1) % corners.length];
    return from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
  });
  return crossings.length % 2 === 1;
}

test("a pixel has the colour of the cell that a click on it gives, and an outline holds just its cells", () => {
  const random = seeded(1);
  for (let round = 0; round < 40; round++) {
    const camera = anyCamera(random, 8 + random(40));
    const { lattice, viewport, screen, view } = camera;
    const shades = Uint8Array.from({ length: viewport.width * viewport.height }, () => random(2));
    const pixels = new Uint32Array(screen.width * screen.height);
    const [origin, up] = [camera.toDevice(viewport), pointsUp(lattice, viewport)];
    const look = { palette: Uint32Array.of(0, 255), icon: null, lines: { pixel: 0, strength: 0, thickness: 1 } };
    const drawing = { lattice, pitch: camera.cellSize, origin, up, shades, columns: viewport.width, ...look };
    rasterise(drawing, pixels, screen.width, { x: 0, y: 0, ...screen });
    const rect = { x: view.x - 2n, y: view.y - 1n, width: BigInt(1 + random(40)), height: BigInt(1 + random(4)) };
    const corners = cornersOf(camera, rect);
    for (let sample = 0; sample < 200; sample++) {
      const [x, y] = [random(screen.width), random(screen.height)];
      const cell = camera.cellAt({ x, y });
      const shade = shades[Number(cell.y - viewport.y) * viewport.width + Number(cell.x - viewport.x)];
      // A pixel on an edge has up to half of its neighbour's colour.
      expect(Math.abs(pixels[y * screen.width + x] - 255 * shade)).toBeLessThanOrEqual(128);
      const isInside =
        cell.x >= rect.x && cell.x < rect.x + rect.width && cell.y >= rect.y && cell.y < rect.y + rect.height;
      expect(encloses(corners, { x: x + 0.5, y: y + 0.5 })).toBe(isInside);
    }
  }
});

test("the viewport holds the screen's corners, and a zoom keeps its anchor, however far out", () => {
  const random = seeded(2);
  for (let round = 0; round < 300; round++) {
    const camera = anyCamera(random, 2 ** (6 - random(round % 2 ? 900 : 12)));
    const { x, y, width, height, scale } = camera.viewport;
    for (const corner of [0, 1, 2, 3]) {
      const cell = camera.cellAt({ x: (corner & 1) * (camera.width - 1), y: (corner >> 1) * (camera.height - 1) });
      const [column, row] = [Number((cell.x >> BigInt(scale)) - x), Number((cell.y >> BigInt(scale)) - y)];
      expect(Math.min(column, row, width - 1 - column, height - 1 - row)).toBeGreaterThanOrEqual(0);
    }
    const cell = camera.cellAt({ x: random(100), y: random(100) });
    const anchor = camera.toScreen(cell);
    const after = camera.zoomed(0.3, anchor).toScreen(cell);
    expect(Math.hypot(after.x - anchor.x, after.y - anchor.y)).toBeLessThan(0.1);
  }
});
