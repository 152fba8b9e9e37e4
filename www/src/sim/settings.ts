/** The settings with which a worker starts. */

import type { Settings } from "./types.ts";

export const DEFAULT_SETTINGS: Settings = {
  speed: 20,
  engine: "auto",
  maxMemoryMiB: 512,
  lentMiB: 0,
  populationCap: "auto",
  home: null,
  loop: null,
  settling: "ignore",
};
