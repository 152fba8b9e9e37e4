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

/** Which work the universe holds, and where it is in that work's history. Ids are only ever compared. */
export interface Standing {
  /** New with each load, clear and soup. Undo brings the old one back. */
  readonly work: string;
  /** The last edit of cells, rule or notes that succeeded; null if the work has only been looked at. */
  readonly edit: string | null;
  /** The file that the work came from, or nothing. */
  readonly fileName: string;
  /** How many live cells `edit` lost over the edge of a bounded grid. */
  readonly dropped: bigint;
  /** What the present follows from. While it stays the same, the cells depend on the generation alone. */
  readonly branch: string;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly timeline: {
    /** Changes when any part of the timeline is replaced, its future too. */
    readonly id: string;
    readonly start: bigint;
    readonly end: bigint;
    /** Where `branch` starts: at the last edit up to the present, or else at `start`. */
    readonly editedAt: bigint;
  };
}

/** All that the page knows of the universe between frames. */
export interface Status extends Stats, Standing {
  /**
   * The generation at which `population` and `bounds` were counted. Counting gets a small share
   * of the time, so this can lag in a fast run. It catches up when the run stops.
   */
  readonly countedAt: bigint;
  /** Says when to paint again: it grows with every change other than the passing of time. */
  readonly revision: number;
  /** A bounded grid's cells; a width or height of 0 is unbounded. Null on the infinite plane. */
  readonly grid: Rect | null;
  readonly notes: Notes;
  /** All that the worker's WebAssembly has taken from the system, which it never gives back. */
  readonly heldBytes: number;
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

/** A request that is taking a while, as a jump or otherwise. */
export interface Delay {
  /** Whether later commands are waiting for it. */
  readonly holdsUpOthers: boolean;
}

/** Work of the core's that is under way. Freeing it early cancels it, and then nothing has changed. */
export interface Pending<Result> {
  /** Works for about `seconds`, and gives the result once there is one. */
  run(seconds: number): { readonly value: Result } | undefined;
  free(): void;
}

/** A piece of saved work. */
export interface Block {
  /** The hash of `bytes`. */
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The blocks that it builds on, each once. */
  readonly refs: string[];
}

/** How much is packed: the present cells; the whole timeline; or that with the steps to undo and redo. */
export type Scope = "present" | "work" | "desk";

export interface Captured extends Pick<Status, "work" | "edit" | "fileName" | "rule" | "generation"> {
  readonly name: string;
}

/** A paste that has been taken up. */
export interface Pasted {
  /** Its top left is at (0, 0). */
  readonly rect: Rect;
  readonly warnings: readonly string[];
  /** The rule that its text names, if that is not the universe's. */
  readonly rule: string | null;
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
  /** The part of the limit that another worker is using. */
  readonly lentMiB: number;
  /** A run pauses above this. `auto` caps only the tile engine, whose cost follows the population. */
  readonly populationCap: bigint | "auto" | null;
  /** The generation that reset and `loop` return to, if not the pattern's first. */
  readonly home: bigint | null;
  /** Play shows this many generations, or all until the pattern has settled, again and again. */
  readonly loop: bigint | "settled" | null;
  /** Whether to look for the generation at which the pattern settles, and whether play stops there. */
  readonly settling: "ignore" | "report" | "stop";
}
