/** What a search's worker is asked, and what it answers. It answers each request in turn, and the first with nothing. */

import type { SearchReport } from "./published.ts";

export type Plan = Pick<SearchReport, "rule" | "symmetry" | "seed">;

export type Request =
  | { readonly module: WebAssembly.Module; readonly plan: Plan }
  | { readonly first: number; readonly end: number; readonly record: number }
  | { readonly soup: string; readonly apgcode: string };

export interface Batch {
  /** As JSON. */
  readonly report: string;
  /** How many soups the next should have. */
  readonly appetite: number;
}

/** The generation at which an object comes to be, and then its x, y, width and height if it has any. */
export type Debut = Int32Array | undefined;
