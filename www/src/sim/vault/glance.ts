/** What the gallery shows of the present cells. */

import type { Session } from "#wasm/boundless.js";
import { densityAt, stateAt } from "../frame.ts";
import type { Rect } from "../types.ts";
import type { Thumbnail, Version } from "./records.ts";

export type Glance = Pick<Version, "population" | "thumbnail">;

const SIDE = 96;

function thumbnailOf(session: Session, bounds: Rect): Thumbnail {
  const span = (start: bigint, length: bigint, scale: bigint): bigint =>
    ((start + length - 1n) >> scale) - (start >> scale) + 1n;
  let scale = 0n;
  while (span(bounds.x, bounds.width, scale) > SIDE || span(bounds.y, bounds.height, scale) > SIDE) scale += 1n;
  const width = Number(span(bounds.x, bounds.width, scale));
  const height = Number(span(bounds.y, bounds.height, scale));

  const frame = session.draw({ x: bounds.x >> scale, y: bounds.y >> scale, scale: Number(scale), width, height });
  const each = (read: typeof densityAt): Uint8Array =>
    new Uint8Array(width * height).map((_, at) => read(frame, at % width, Math.floor(at / width)));
  const densities = each(densityAt);
  const { states, colours, colouring, lattice } = session.ruleInfo();
  if (states === 2 && colouring !== "file" && lattice === "square") return { width, densities };
  const originPointsUp = ((bounds.x + bounds.y) % 2n !== 0n) !== session.summary().originPointsUp;
  const palette = { states, colours, colouring };
  return { width, densities, tint: { states: each(stateAt), palette, lattice, scale: Number(scale), originPointsUp } };
}

/** Uses the thumbnail of `recent` again, if the population is too close to its own for the difference to show. */
export function glance(session: Session, recent?: Glance): Glance {
  const { population, bounds } = session.count();
  if (!bounds) return { population, thumbnail: { width: 0, densities: new Uint8Array() } };
  const change = recent ? population - recent.population : population;
  // Cells can change their states, or their colours, and stay as many.
  const isQuick = population < SIDE * SIDE && (recent?.thumbnail.tint || session.summary().states > 2);
  if (recent && !isQuick && (change < 0n ? -change : change) * 100n < population) return { ...recent, population };
  return { population, thumbnail: thumbnailOf(session, bounds) };
}
