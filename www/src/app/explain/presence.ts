/** Whether a spaceship is really where its course says it should be. Each test gives null if it cannot tell. */

import type { Census } from "../../sim/findings.ts";
import type { Frame, Rect, Status } from "../../sim/types.ts";
import { overlap } from "../../view/framing.ts";
import { headingOf, positionOf, type Sighting, sightings } from "./sighting.ts";

/** The cells that hold the whole ship at `generation`, or null while it is crossing a bounded grid's edge. */
export function berthOf(ship: Sighting, generation: bigint, grid: Rect | null): Rect | null {
  const { box } = positionOf(ship, generation, grid);
  const berth = { x: box.x - 1n, y: box.y - 1n, width: box.width + 2n, height: box.height + 2n };
  const crosses = (start: "x" | "y", size: "width" | "height"): boolean =>
    !!grid?.[size] && (berth[start] < grid[start] || berth[start] + berth[size] > grid[start] + grid[size]);
  return crosses("x", "width") || crosses("y", "height") ? null : berth;
}

/** Free at any speed, but it notices only a course that has left the whole pattern behind. */
export function withinBounds(ship: Sighting, { bounds, countedAt, grid }: Status): boolean | null {
  const berth = berthOf(ship, countedAt, grid);
  return bounds ? berth && overlap(berth, bounds) : false;
}

/** Whether the picture shows anything in the ship's place. Debris passes for it, until the course leaves that too. */
export function inFrame(
  ship: Sighting,
  { generation, viewport, kind, data }: Frame,
  grid: Rect | null,
): boolean | null {
  const berth = berthOf(ship, generation, grid);
  if (!berth) return null;
  const block = (cell: bigint, first: bigint): number => Number((cell >> BigInt(viewport.scale)) - first);
  const [left, right] = [block(berth.x, viewport.x), block(berth.x + berth.width - 1n, viewport.x)];
  const [top, bottom] = [block(berth.y, viewport.y), block(berth.y + berth.height - 1n, viewport.y)];
  if (left < 0 || top < 0 || right >= viewport.width || bottom >= viewport.height) return null;
  for (let y = top; y <= bottom; y += 1) {
    for (let x = left; x <= right; x += 1) {
      const index = y * viewport.width + x;
      if (kind === "bits" ? (data[index >> 3] ?? 0) & (1 << (index & 7)) : data[index]) return true;
    }
  }
  return false;
}

/** Whether a census of the ship's berth holds its like, on the same heading. */
export function inCensus(ship: Sighting, census: Census): boolean {
  const heading = headingOf(ship);
  const alike = census.rows.filter(({ apgcode }) => apgcode === ship.species.apgcode);
  return alike.some((species) => sightings(census, species).some((found) => headingOf(found) === heading));
}
