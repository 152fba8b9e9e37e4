/** What the analysis tells the page. All but `Sample` are generated from `src/wasm/studio`. */

export type {
  Beat,
  Census,
  Fate,
  Hit,
  Identity,
  Kind,
  Outcome,
  Outlooks,
  Part,
  Species,
  Track,
} from "#wasm/boundless.js";

/** A point of the population graph. */
export interface Sample {
  readonly generation: bigint;
  readonly population: bigint;
}
