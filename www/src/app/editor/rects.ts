/** Arithmetic on rectangles of cells, and the directions of the arrow keys. */

import type { Point, Rect } from "../../sim/types.ts";
import type { Camera } from "../../view/camera.ts";
import { shortCount } from "../shell/numbers.ts";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1n, y: 0n },
  ArrowRight: { x: 1n, y: 0n },
  ArrowUp: { x: 0n, y: -1n },
  ArrowDown: { x: 0n, y: 1n },
};

/** The four arrow keys, each after `prefix`. */
export function arrowKeys(prefix = ""): string[] {
  return Object.keys(ARROWS).map((key) => prefix + key);
}

/** `point`, moved `distance` cells the way of an arrow key, whatever its modifiers. */
export function stepped(point: Point, key = "", distance = 1n): Point {
  const { x = 0n, y = 0n } = ARROWS[key.slice(key.lastIndexOf("+") + 1)] ?? {};
  return { x: point.x + x * distance, y: point.y + y * distance };
}

/** Where cells that are moved from `from` to `to` land. Triangles go one further if they would be upside down there. */
export function landing({ lattice }: Camera, from: Point, to: Point): Point {
  const isUpsideDown = lattice.name === "triangular" && (to.x + to.y - from.x - from.y) % 2n !== 0n;
  return isUpsideDown ? { x: to.x + (to.x < from.x ? -1n : 1n), y: to.y } : to;
}

/** The rectangle with these two cells at opposite corners. */
export function spanning(a: Point, b: Point): Rect {
  const [x, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [y, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { x, y, width: right - x + 1n, height: bottom - y + 1n };
}

/** The bottom right cell. */
export function lastCell(rect: Rect): Point {
  return { x: rect.x + rect.width - 1n, y: rect.y + rect.height - 1n };
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function sameRect(a: Rect, b: Rect): boolean {
  return samePoint(a, b) && a.width === b.width && a.height === b.height;
}

export function sizeText({ width, height }: Rect): string {
  return `${shortCount(width)} × ${shortCount(height)}`;
}
