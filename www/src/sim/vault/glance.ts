/** What the gallery shows of the present cells. */

import type { Session } from "#wasm/boundless.js";
import type { Rect } from "../types.ts";
import type { Thumbnail, Version } from "./records.ts";

export type Glance = Pick<Version, "population" | "thumbnail">;

/** A viewport's width must be a multiple of 32. */
const SIDE = 96;

function thumbnailOf(session: Session, bounds: Rect): Thumbnail {
  const span = (start: bigint, length: bigint, scale: bigint): bigint =>
    ((start + length - 1n) >> scale) - (start >> scale) + 1n;
  let scale = 0n;
  while (span(bounds.x, bounds.width, scale) > SIDE || span(bounds.y, bounds.height, scale) > SIDE) scale += 1n;
  const width = Number(span(bounds.x, bounds.width, scale));
  const height = Number(span(bounds.y, bounds.height, scale));

  const bits = scale === 0n;
  const frame = new Uint8Array((SIDE * height) / (bits ? 8 : 1));
  session.draw({ x: bounds.x >> scale, y: bounds.y >> scale, scale: Number(scale), width: SIDE, height }, frame);
  const densities = new Uint8Array(width * height).map((_, index) => {
    const at = Math.floor(index / width) * SIDE + (index % width);
    return bits ? (((frame[at >> 3] as number) >> (at & 7)) & 1) * 255 : (frame[at] as number);
  });
  return { width, densities };
}

/** Uses the thumbnail of `recent` again, if the population is too close to its own for the difference to show. */
export function glance(session: Session, recent?: Glance): Glance {
  const { population, bounds } = session.count();
  if (!bounds) return { population, thumbnail: { width: 0, densities: new Uint8Array() } };
  const change = recent ? population - recent.population : population;
  if (recent && (change < 0n ? -change : change) * 100n < population) return { ...recent, population };
  return { population, thumbnail: thumbnailOf(session, bounds) };
}
