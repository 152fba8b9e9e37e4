/** Finds the spaceship that a figure is on, or the object that a box should go round. */

import type { Point, Rect } from "../../sim/types.ts";
import { cellOf, subjectOf } from "../../story/figures/place.ts";
import type { Figure } from "../../story/figures/read.ts";
import type { Tag } from "../../story/tags.ts";
import { clamp } from "../../view/camera.ts";
import { courseOf, positionOf, type Sighting, sightings } from "../explain/sighting.ts";
import type { App } from "../shell/app.ts";
import type { Board } from "./board.ts";
import { tracking } from "./edits.ts";

/** A ship may be this far from a figure: in cells, or in CSS pixels if that is further. */
const NEAR_CELLS = 5;
const NEAR_PIXELS = 32;
/** The census looks this many cells round, so that it holds a large ship whole, and further for one that has flown on. */
const AROUND = 96n;
const FURTHEST = 256n;

function distance({ x, y }: Point, box: Rect): number {
  const beyond = (at: bigint, start: bigint, size: bigint): number => Number(at - clamp(at, start, start + size - 1n));
  return Math.hypot(beyond(x, box.x, box.width), beyond(y, box.y, box.height));
}

/**
 * The figure, set to move with the nearest ship, and that ship. Play may have carried the ship off since the figure was
 * put on it, so that moment counts too.
 */
export async function withShip(board: Board, figure: Figure): Promise<{ tag: Tag; ship: Sighting } | null> {
  const { app, generation, placedAt } = board;
  const { camera, playing, status } = app.stage.state;
  const then = placedAt ?? generation;
  const subject = cellOf(subjectOf(figure));
  const reach = AROUND + clamp(generation - then, 0n, FURTHEST);
  const area = { x: subject.x - reach, y: subject.y - reach, width: 2n * reach, height: 2n * reach };
  const census = await app.stage.request("census", area);
  const ships = census?.rows.flatMap((species) => (species.speed ? sightings(census, species) : [])) ?? [];
  const [first] = figure.points;
  const corner = cellOf(first);
  // In a box, a ship may be anywhere.
  const size = figure.kind === "box" ? distance(corner, { ...subject, width: 1n, height: 1n }) : 0;
  const near = Math.max(NEAR_CELLS, NEAR_PIXELS / camera.zoom, size);
  for (const cell of [subject, corner]) {
    for (const moment of playing ? [then, generation] : [generation, then]) {
      const away = (ship: Sighting): number => distance(cell, positionOf(ship, moment, status?.grid ?? null).box);
      const [ship] = ships.filter((ship) => away(ship) <= near).sort((a, b) => away(a) - away(b));
      if (!ship) continue;
      const { step, period } = courseOf(ship);
      return { tag: tracking(figure, step, period, moment), ship };
    }
  }
  return null;
}

/** The cells of the object that was clicked, or else the one cell. */
export async function areaAt(app: App, cell: Point): Promise<Rect> {
  const census = await app.stage.request("objectAt", cell);
  const [object] = census?.rows.flatMap((species) => sightings(census, species)) ?? [];
  return object ? positionOf(object, object.census.generation, null).box : { ...cell, width: 1n, height: 1n };
}
