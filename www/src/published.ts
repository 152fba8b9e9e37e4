/**
 * The values that the element and the script engine give to other programs.
 *
 * They are a promise, so they are written out here and do not follow the core. The compiler checks that what the core
 * gives still fits them.
 */

/** A rectangle of cells, from its top left. */
export interface Rect {
  readonly x: bigint;
  readonly y: bigint;
  readonly width: bigint;
  readonly height: bigint;
}

/** Where the camera is: the cell at the canvas's centre, and CSS pixels a cell. */
export interface View {
  readonly x: bigint;
  readonly y: bigint;
  readonly zoom: number;
}

export interface Stats {
  readonly rule: string;
  readonly generation: bigint;
  readonly population: bigint;
  /** The smallest rectangle round the live cells; null when there are none. */
  readonly bounds: Rect | null;
  readonly engine: "tile" | "hashlife";
  readonly memoryBytes: number;
}

export type EngineChoice = "auto" | "tile" | "hashlife";
export type ExportFormat = "rle" | "cells" | "life105" | "life106" | "mc" | "snapshot";
