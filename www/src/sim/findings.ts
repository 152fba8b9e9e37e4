/** What the analysis tells the page. All but `Sample` are generated from `src/wasm/studio/analysis.rs`. */

export type { Census, Fate, Identity, Kind, Outlooks, Species } from "#wasm/boundless.js";

/** A point of the population graph. */
export interface Sample {
  readonly generation: bigint;
  readonly population: bigint;
}
