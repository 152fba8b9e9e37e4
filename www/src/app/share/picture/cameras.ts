/** The cameras that pictures are taken with, and the room that their figures need. */

import type { Point, Rect } from "../../../sim/types.ts";
import { MOST_ROWS } from "../../../story/figures/headroom.ts";
import { setText, TYPEFACE } from "../../../story/figures/lettering.ts";
import { Placer } from "../../../story/figures/place.ts";
import { CELL } from "../../../story/figures/read.ts";
import { Camera, clamp } from "../../../view/camera.ts";
import type { Lattice } from "../../../view/lattice.ts";
import type { Easel } from "./easel.ts";

/** A small pattern's cells stop growing at this share of a picture's size. */
const FEWEST_CELLS = 25;
/** Labels have their usual size in a picture of this size, and grow with it to twice that. */
const USUAL_SIZE = 640;
/** CSS pixels round a figure. */
const ROOM = 12;
/** Making room shrinks the cells, so that labels need more of them. It is enough to do that so often. */
const ROUNDS = 3;

/** The width and the height of an area as it is drawn, in distances between the cells of a row. */
export function extentOf(area: Rect, { skew, rise, jut }: Lattice): [width: number, height: number] {
  const [columns, rows] = [Number(area.width), Number(area.height)];
  return [columns - skew * (rows - 1) + jut[0], rise * rows + jut[1]];
}

/**
 * Shows exactly the area, within `most` pixels each way, in a picture whose longer side is `size`. A cell is a whole
 * number of pixels, or a pixel a power of two of cells.
 */
export function cameraOver(area: Rect, lattice: Lattice, size: number, most = size): Camera {
  const extent = extentOf(area, lattice);
  const fitting = Math.min(most / Math.max(...extent), size / FEWEST_CELLS);
  // A pixel of many cells may reach past the area, so it gets one more on each side.
  const [pitch, rim] =
    fitting >= 1 ? [Math.floor(fitting), 0] : [2 ** Math.floor(Math.log2((most - 2) / Math.max(...extent))), 2];
  const [width = 1, height = 1] = extent.map((cells) => Math.ceil(cells * pitch) + rim);
  // A part of a picture has less room for labels.
  const ratio = clamp(size / USUAL_SIZE / (most < size ? 2 : 1), 1, 2);
  return Camera.at({ ...area, zoom: pitch / ratio }, { width, height, ratio }, lattice).centred(area);
}

/** A generation that is shown, and the cells by which the camera has moved then. */
export interface Glimpse {
  readonly generation: bigint;
  readonly drift: Point;
}

/** The area, grown until it takes in the figures that the glimpses show. */
export function withFigures(
  easel: Easel,
  area: Rect,
  glimpses: readonly Glimpse[],
  cameraFor: (area: Rect) => Camera,
): Rect {
  const first = cameraFor(area);
  const zoomShown = easel.zoomShown(first);
  const reaches = easel.figures.all.flatMap((figure) => {
    const shown = glimpses.flatMap(({ generation, drift }) => {
      const placer = new Placer(first, generation, easel.state.status, zoomShown);
      if (!placer.shows(figure)) return [];
      const shift = placer.shift(figure);
      return [{ x: shift.x - drift.x * CELL, y: shift.y - drift.y * CELL }];
    });
    const block = figure.kind === "label" ? setText(figure.text, TYPEFACE, Infinity, easel.context) : null;
    const isCentred = figure.size !== null;
    const [width, height] = [block?.width ?? 0, block?.height ?? 0];
    const room = { side: width / 2, above: isCentred ? height / 2 : height, below: isCentred ? height / 2 : 0 };
    const cells = shown.flatMap((shift) =>
      figure.points.map(({ x, y }) => ({ x: (x + shift.x) / CELL, y: (y + shift.y) / CELL, room })),
    );
    // A plate may stand on top of its object, which is inside the area.
    const raised = ({ y }: Point): bigint => clamp(area.y, y - BigInt(MOST_ROWS + 1), y);
    return block && !isCentred ? [...cells, ...cells.map((cell) => ({ ...cell, y: raised(cell) }))] : cells;
  });

  let grown = area;
  for (let round = 0; round < ROUNDS && reaches.length > 0; round += 1) {
    const { zoom, width, height } = cameraFor(grown);
    const most = Math.max(width, height, USUAL_SIZE / 2) / 3;
    const cells = (pixels: number): bigint =>
      round === 0 ? 0n : BigInt(Math.ceil(Math.min(pixels + ROOM, most) / zoom));
    let [left, top, right, bottom] = [area.x, area.y, area.x + area.width - 1n, area.y + area.height - 1n];
    for (const { x, y, room } of reaches) {
      const [side, above, below] = [cells(room.side), cells(room.above), cells(room.below)];
      if (x - side < left) left = x - side;
      if (x + side > right) right = x + side;
      if (y - above < top) top = y - above;
      if (y + below > bottom) bottom = y + below;
    }
    grown = { x: left, y: top, width: right - left + 1n, height: bottom - top + 1n };
  }
  return grown;
}
