/** The values that cross between the page and the worker. Counts and positions are exact. */

export interface Point {
  readonly x: bigint;
  readonly y: bigint;
}

export interface Rect extends Point {
  readonly width: bigint;
  readonly height: bigint;
}

/** Where the camera is: the cell at the canvas's centre, and CSS pixels a cell. */
export interface View extends Point {
  readonly zoom: number;
}

/** A window of `width` × `height` blocks of 2^`scale` cells a side; `x` and `y` count blocks. */
export interface Viewport extends Point {
  readonly scale: number;
  /** A multiple of 32. */
  readonly width: number;
  readonly height: number;
}

export interface Frame {
  /** `bits`: a bit a cell, lowest bit leftmost. `density`: a byte a block, 0 only if it is empty. */
  readonly kind: "bits" | "density";
  readonly generation: bigint;
  /** The status's revision when this was drawn. */
  readonly revision: number;
  readonly viewport: Viewport;
  /** Rows, top to bottom. The buffer goes back to the worker once a newer frame is shown. */
  readonly data: Uint8Array<ArrayBuffer>;
}

export type EngineName = "tile" | "hashlife";
export type EngineChoice = EngineName | "auto";
export type ExportFormat = "rle" | "cells" | "life105" | "life106" | "mc" | "snapshot";

/** Generations a second, or as many as possible. */
export type Speed = number | "max";

export interface Stats {
  readonly rule: string;
  readonly generation: bigint;
  readonly population: bigint;
  /** The smallest rectangle round the live cells; null when there are none. */
  readonly bounds: Rect | null;
  readonly engine: EngineName;
  readonly memoryBytes: number;
}

/** A short text pinned to a cell. */
export interface Label extends Point {
  readonly text: string;
}

export interface Notes {
  readonly name: string;
  readonly author: string;
  readonly comments: readonly string[];
  readonly labels: readonly Label[];
}

/** All that the page knows of the universe between frames. */
export interface Status extends Stats {
  /**
   * The generation at which `population` and `bounds` were counted. Counting gets a small share
   * of the time, so this can lag in a fast run. It catches up when the run stops.
   */
  readonly countedAt: bigint;
  /** Grows with every change other than the passing of time: an edit, a load, an undo. */
  readonly revision: number;
  /** A bounded grid's cells; a width or height of 0 is unbounded. Null on the infinite plane. */
  readonly grid: Rect | null;
  readonly notes: Notes;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  /** The generations that the timeline holds. */
  readonly timeline: { readonly start: bigint; readonly end: bigint };
  /** Engine time, not waiting time. 0 until something has run. */
  readonly secondsPerGeneration: number;
  /** What the current run achieves; 0 when still. */
  readonly generationsPerSecond: number;
}

/** A step or a change of generation that is taking a while. */
export interface Jump {
  readonly target: bigint;
  /** From 0 to 1. HashLife can stay at 0 for most of a jump. */
  readonly fraction: number;
}

export interface Loaded {
  /** Whatever the reader dropped or doubted. */
  readonly warnings: readonly string[];
  /** The camera that a snapshot holds. */
  readonly view: View | null;
}

/** How the worker runs. None of it changes results. */
export interface Settings {
  readonly speed: Speed;
  readonly engine: EngineChoice;
  readonly maxMemoryMiB: number;
  /** A run pauses above this. `auto` caps only the tile engine, whose cost follows the population. */
  readonly populationCap: bigint | "auto" | null;
  /** The generation that reset and `loop` return to, if not the pattern's first. */
  readonly home: bigint | null;
  /** Play shows this many generations, or all until the pattern has settled, again and again. */
  readonly loop: bigint | "settled" | null;
  /** Whether to look for the generation at which the pattern settles, and whether play stops there. */
  readonly settling: "ignore" | "report" | "stop";
}
