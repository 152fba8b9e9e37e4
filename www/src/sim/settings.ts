/** The settings with which a worker starts, and the values that they can take. */

import type { Settings } from "./types.ts";

export const ENGINE_CHOICES = ["auto", "tile", "hashlife", "gpu"] as const;

export const DEFAULT_SETTINGS: Settings = {
  marks: __STUDIO__,
  dyes: "",
  story: __STUDIO__,
  speed: 20,
  engine: "auto",
  maxMemoryMiB: 512,
  lentMiB: 0,
  populationCap: "auto",
  home: null,
  loop: null,
  leg: null,
  stop: null,
  settling: "ignore",
};

/** Generations end at 2^1000, which a faster run would pass within its first second. */
export const FASTEST = 1e300;
