/** What the archivist tells the page. */

import type { Problem } from "../../problems/problem.ts";
import type { Parcel } from "./parcel.ts";
import type { StorageFault } from "./records.ts";

/** How saving stands. */
export interface Keeping {
  readonly type: "keeping";
  /** The latest edit that the keeper has heard of. */
  readonly edit: string | null;
  /** Something that was made is not in the store. */
  readonly unsaved: boolean;
  /** The desk too is up to date, in the store or in the backlog. */
  readonly settled: boolean;
  readonly fault: StorageFault | "cramped" | Problem | null;
  /** What the store would not take, if that has changed. It leaves out the blocks that the last one had. */
  readonly backlog: Parcel | null;
  /** Grows whenever the works may have changed. */
  readonly changes: number;
}
