/** What the page asks of the worker to get a picture, and what comes back. */

import type { Rect } from "./types.ts";

export type Medium = "png" | "svg" | "gif";

export interface PictureOptions {
  readonly medium: Medium;
  /** A `selection` that repeats on its own is animated on its own. `whole` needs no area. */
  readonly subject: "whole" | "view" | "selection";
  readonly area: Rect | null;
  /** The most pixels on the longer side. */
  readonly size: number;
  /** Colours, as 0xRRGGBB. */
  readonly background: number;
  readonly cell: number;
  readonly grid: number | null;
  /** Null is one loop of a pattern that repeats, and a fixed length otherwise. */
  readonly frames: number | null;
  /** Generations a frame. Null is 1, or more for a long loop. */
  readonly step: bigint | null;
  /** Milliseconds a frame. */
  readonly delay: number;
  readonly maxMemoryMiB: number;
}

export interface Picture {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
  readonly frames: number;
  /** Whether the last frame leads straight into the first. */
  readonly seamless: boolean;
}
