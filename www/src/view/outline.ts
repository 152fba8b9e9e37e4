/** The edge of a rectangle of cells on the screen, where cells may be hexagons or triangles. In CSS pixels. */

import type { Rect } from "../sim/types.ts";
import { type Camera, clamp, type ScreenPoint } from "./camera.ts";
import { pointsUp, SHAPES_FROM } from "./lattice.ts";

/** An outline is cut off this many pixels beyond the screen, since a dashed line costs its whole length. */
const SLACK = 16;

type Corner = readonly [across: number, down: number];

/** The part of `rect` that is on or near the screen. A side of 0 is endless, as a tube's is. */
function nearby(camera: Camera, rect: Rect): Rect {
  const { visible, scale } = camera;
  const slack = BigInt(2 + Math.ceil(SLACK / (camera.zoom * 2 ** scale))) << BigInt(scale);
  const span = (axis: "x" | "y", side: "width" | "height"): [bigint, bigint] => {
    const [low, high] = [visible[axis] - slack, visible[axis] + visible[side] + slack];
    if (rect[side] === 0n) return [low, high - low];
    const first = clamp(rect[axis], low, high);
    return [first, clamp(rect[axis] + rect[side], low, high) - first];
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return { x, y, width, height };
}

/** Clockwise, in pitches from the middle of the first cell. */
function* hexagonCorners(columns: number, rows: number, rise: number): Generator<Corner> {
  // A hexagon's corners lie half a pitch to either side, and one or two thirds of a row up or down.
  const corner = (column: number, row: number, side: number, thirds: number): Corner => [
    column + (side - row) / 2,
    (row + thirds / 3) * rise,
  ];
  for (let x = 0; x < columns; x += 1) yield* [corner(x, 0, 0, -2), corner(x, 0, 1, -1)];
  for (let y = 0; y < rows; y += 1) yield* [corner(columns - 1, y, 1, 1), corner(columns - 1, y, 0, 2)];
  for (let x = columns - 1; x >= 0; x -= 1) yield* [corner(x, rows - 1, 0, 2), corner(x, rows - 1, -1, 1)];
  for (let y = rows - 1; y >= 0; y -= 1) yield* [corner(0, y, -1, -1), corner(0, y, 0, -2)];
}

function* triangleCorners(columns: number, rows: number, rise: number, firstUp: boolean): Generator<Corner> {
  // A triangle reaches a whole pitch to either side at its base, and not at all at its point.
  const corner = (column: number, row: number, side: number, isTop: boolean): Corner => {
    const up = ((column + row) % 2 === 1) !== firstUp;
    return [column + (up === isTop ? 0 : side), (row + (isTop ? -0.5 : 0.5)) * rise];
  };
  for (let y = 0; y < rows; y += 1) yield* [corner(columns - 1, y, 1, true), corner(columns - 1, y, 1, false)];
  for (let y = rows - 1; y >= 0; y -= 1) yield* [corner(0, y, -1, false), corner(0, y, -1, true)];
}

/** The corners of the polygon that holds the cells of `rect` that are near the screen, and no others. */
export function cornersOf(camera: Camera, whole: Rect): ScreenPoint[] {
  const { lattice, zoom } = camera;
  const rect = nearby(camera, whole);
  if (rect.width === 0n || rect.height === 0n) return [];
  if (lattice.name === "square" || camera.cellSize < SHAPES_FROM) {
    return [0, 1, 2, 3].map((turn) => pointOf(camera, rect, turn % 3 === 0 ? 0 : 1, turn >> 1));
  }
  const [columns, rows] = [Number(rect.width), Number(rect.height)];
  const corners =
    lattice.name === "hexagonal"
      ? hexagonCorners(columns, rows, lattice.rise)
      : triangleCorners(columns, rows, lattice.rise, pointsUp(lattice, rect));
  const { x, y } = camera.middleOf(rect);
  return Array.from(corners, ([across, down]) => ({ x: x + across * zoom, y: y + down * zoom }));
}

export function outlineOf(camera: Camera, rect: Rect): Path2D {
  const path = new Path2D();
  for (const { x, y } of cornersOf(camera, rect)) path.lineTo(x, y);
  path.closePath();
  return path;
}

/** The point that is these shares of the way across `rect` and down it. */
export function pointOf(camera: Camera, rect: Rect, across: number, down: number): ScreenPoint {
  const box = camera.uprightBox(rect);
  const [x, y] = [box.x + across * box.width, box.y + down * box.height];
  return { x: x + camera.lean(y), y };
}
