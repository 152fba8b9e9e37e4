/** Whether a spaceship is really where its course says it should be. */

import type { Census } from "../../sim/findings.ts";
import { densityAt } from "../../sim/frame.ts";
import type { DatedFrame, Rect } from "../../sim/types.ts";
import { courseOf, positionOf, type Sighting, sightings } from "./sighting.ts";

/** The cells that hold the whole ship at `generation`, or null while it is crossing a bounded grid's edge. */
export function berthOf(ship: Sighting, generation: bigint, grid: Rect | null): Rect | null {
  const { box } = positionOf(ship, generation, grid);
  const berth = { x: box.x - 1n, y: box.y - 1n, width: box.width + 2n, height: box.height + 2n };
  const crosses = (start: "x" | "y", size: "width" | "height"): boolean =>
    !!grid?.[size] && (berth[start] < grid[start] || berth[start] + berth[size] > grid[start] + grid[size]);
  return crosses("x", "width") || crosses("y", "height") ? null : berth;
}

/**
 * Whether the picture shows anything in the ship's place. Debris passes for it, until the course leaves that too.
 * Null if the picture cannot tell.
 */
export function inFrame(ship: Sighting, frame: DatedFrame, grid: Rect | null): boolean | null {
  const { generation, viewport } = frame;
  const berth = berthOf(ship, generation, grid);
  if (!berth) return null;
  const block = (cell: bigint, first: bigint): number => Number((cell >> BigInt(viewport.scale)) - first);
  const [left, right] = [block(berth.x, viewport.x), block(berth.x + berth.width - 1n, viewport.x)];
  const [top, bottom] = [block(berth.y, viewport.y), block(berth.y + berth.height - 1n, viewport.y)];
  if (left < 0 || top < 0 || right >= viewport.width || bottom >= viewport.height) return null;
  for (let y = top; y <= bottom; y += 1) {
    for (let x = left; x <= right; x += 1) {
      if (densityAt(frame, x, y) > 0) return true;
    }
  }
  return false;
}

/** Whether a census of the ship's berth holds its like, on the same heading. */
export function inCensus(ship: Sighting, census: Census): boolean {
  const { step } = courseOf(ship);
  const alongside = (other: Sighting): boolean => {
    const { x, y } = courseOf(other).step;
    return x === step.x && y === step.y;
  };
  const alike = census.rows.filter(({ apgcode }) => apgcode === ship.species.apgcode);
  return alike.some((species) => sightings(census, species).some(alongside));
}
