/** What the analysis tells the page. */

import type { Point, Viewport } from "./types.ts";

export type Kind = "still-life" | "oscillator" | "spaceship" | "gun" | "puffer" | "dies" | "settles" | "unknown";

/** All the objects of one kind. */
export interface Species {
  readonly apgcode: string;
  /** In English. */
  readonly name: string | null;
  readonly period: bigint;
  /** Such as "c/4 diagonal". */
  readonly speed: string | null;
  readonly count: number;
  /** Six numbers an object: its box's x and y from the census's origin, width, height, and dx and dy a period. */
  readonly places: Float64Array;
}

export interface Census {
  readonly generation: bigint;
  readonly origin: Point;
  /** The commonest first. */
  readonly rows: readonly Species[];
  /** The live cells that are in no object. */
  readonly unidentified: number;
}

export interface Identity {
  readonly kind: Kind;
  readonly period: bigint | null;
  readonly displacement: Point | null;
  readonly speed: string | null;
  readonly settlesAt: bigint | null;
  /** Taken at `settlesAt`. */
  readonly census: Census | null;
}

/** A point of the population graph. */
export interface Sample {
  readonly generation: bigint;
  readonly population: bigint;
}

/** What becomes of a cell, in the order of Rust's `Fate`. */
export const FATES = [
  "staysEmpty",
  "born",
  "survives",
  "lonely",
  "crowded",
  "wrongNumber",
  "wrongShape",
  "outside",
] as const;

export interface Outlooks {
  readonly generation: bigint;
  readonly viewport: Viewport;
  /** A byte a cell, row by row: its place in `FATES` times 16, plus its live neighbours. */
  readonly cells: Uint8Array;
}
