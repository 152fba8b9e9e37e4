/** The public types of a soup search. docs/search.md describes them. */

export interface SearchOptions {
  /** Any with two states and no bounded grid, or one that `Universe.addRule` was given; B3/S23 by default. */
  readonly rule?: string;
  /** One of apgsearch's sixteen, such as `D8_1`; `C1` by default. */
  readonly symmetry?: string;
  /** Soup n comes from the SHA-256 of this text followed by n. By default it is a random one. */
  readonly seed?: string;
  /** How many soups to run; 100,000 by default. */
  readonly soups?: number | bigint;
  /** The number of the first soup; 0 by default. */
  readonly first?: number | bigint;
  /** One for each core by default. The results do not depend on it. */
  readonly threads?: number;
  /** In MiB. With it, fewer threads may be used. */
  readonly maxMemory?: number;
  /** Reports of the same search, whose soups are added and not run again. They also give the three defaults. */
  readonly reports?: readonly SearchReport[];
  /** Stops the search, which then resolves to what it has found. */
  readonly signal?: AbortSignal;
  /** Is told now and then how many soups the report holds so far. */
  readonly onProgress?: (soups: number) => void;
}

/** What `boundless search --json` prints. */
export interface SearchReport {
  readonly format: "boundless-search";
  readonly version: number;
  readonly rule: string;
  readonly symmetry: string;
  readonly seed: string;
  /** Which soups have been run. */
  readonly ranges: readonly { readonly first: number; readonly soups: number }[];
  readonly soups: number;
  readonly seconds: number;
  /** The soups that were set aside, since they exploded or did not settle. */
  readonly unsettled: number;
  readonly unsettledSamples: readonly string[];
  /** The commonest object first. */
  readonly census: readonly SearchFind[];
  /** A lifespan is in decimal, so that a report can be written as JSON and read again. */
  readonly longestLived: readonly { readonly seed: string; readonly lifespan: string }[];
}

export interface SearchFind {
  readonly apgcode: string;
  readonly name: string | null;
  readonly count: number;
  /** The names of the first few soups that leave it. */
  readonly samples: readonly string[];
}
