/** Widens a fit, so that it shows the figures round the cells too. */

import type { Rect } from "../../sim/types.ts";
import { clamp } from "../../view/camera.ts";
import { CELL, type Figure } from "./read.ts";

/** A point may be this many cells away, or as far as the pattern is long. A further one would make a speck of it. */
const NEAR = 50n;

/** Figures that travel have no one place, and those for certain zooms belong to other views. */
export function withFigures(cells: Rect, figures: readonly Figure[]): Rect {
  const reach = [cells.width, cells.height].reduce((most, side) => (side > most ? side : most), NEAR);
  const isNear = (at: bigint, start: bigint, size: bigint): boolean => at >= start - reach && at < start + size + reach;
  const points = figures
    .filter(({ track, minZoom, maxZoom }) => !track && minZoom === 0 && maxZoom === Infinity)
    .flatMap(({ points }) => points.map(({ x, y }) => ({ x: x / CELL, y: y / CELL })))
    .filter(({ x, y }) => isNear(x, cells.x, cells.width) && isNear(y, cells.y, cells.height));
  const span = (axis: "x" | "y", size: bigint): [bigint, bigint] => {
    const first = points.reduce((least, point) => clamp(point[axis], cells[axis] - reach, least), cells[axis]);
    const [own, furthest] = [cells[axis] + size, cells[axis] + size + reach];
    const end = points.reduce((most, point) => clamp(point[axis] + 1n, most, furthest), own);
    return [first, end - first];
  };
  const [[x, width], [y, height]] = [span("x", cells.width), span("y", cells.height)];
  return { x, y, width, height };
}
