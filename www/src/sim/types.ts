/**
 * The values that cross between the page and the worker. Counts and positions are exact.
 *
 * Those of the core are generated from `src/wasm`, which documents them. The page keeps and compares them, so here they
 * are made read-only.
 */

import type { Dyeing, OwnStatus } from "#flavour/status.ts";
import type * as Core from "#wasm/boundless.js";

/** A rule's states, with their names, colours and icons. */
export type { Look } from "#flavour/status.ts";
export type EngineChoice = Core.EngineChoice;
export type ExportFormat = Core.ExportFormat;
export type Point = Readonly<Core.Point>;
export type Rect = Readonly<Core.Rect>;
export type View = Readonly<Core.View>;
export type Viewport = Readonly<Core.Viewport>;
export type Frame = Readonly<Core.Frame>;
export type Label = Readonly<Core.Label>;
export type Notes = Readonly<Core.Notes>;
export type Loaded = Readonly<Core.Loaded>;
export type Standing = Readonly<Core.Standing>;

export interface Stats extends Readonly<Core.Summary>, Readonly<Core.Tally> {
  readonly bounds: Rect | null;
}

/** A frame of the universe. Its buffer goes back to the worker once a newer one is shown. */
export interface DatedFrame extends Frame {
  readonly generation: bigint;
  /** The status's revision when this was drawn. */
  readonly revision: number;
  /** Only while there are dyes or envelopes. */
  readonly dyeing?: Dyeing | undefined;
}

/** Generations a second, or as many as possible. */
export type Speed = number | "max";

/** All that the page knows of the universe between frames. */
export interface Status extends Stats, Standing, OwnStatus {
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

/** How the worker runs. Only `marks` and `story` change results. */
export interface Settings {
  /** Whether History and Super rules that are read from now on keep their states. */
  readonly marks: boolean;
  /** The tags of a story's dyes and envelopes, as JSON, or nothing. */
  readonly dyes: string;
  /** Whether the scripts of files that are read from now on take effect. */
  readonly story: boolean;
  readonly speed: Speed;
  readonly engine: EngineChoice;
  readonly maxMemoryMiB: number;
  /** The part of the limit that another worker is using. */
  readonly lentMiB: number;
  /** A run pauses above this. `auto` caps only tiles and chunks, whose cost follows the population. */
  readonly populationCap: bigint | "auto" | null;
  /** The generation that reset and `loop` return to, if not the pattern's first. */
  readonly home: bigint | null;
  /** Play shows this many generations, or all until the pattern has settled, again and again. */
  readonly loop: bigint | "settled" | null;
  /** A story's run. Play has this speed, ignores `loop`, and waits at `until` without ending. */
  readonly leg: { readonly speed: number; readonly until: bigint } | null;
  /** Play pauses when it comes to this generation. */
  readonly stop: bigint | null;
  /** Whether to look for the generation at which the pattern settles, and whether play stops there. */
  readonly settling: "ignore" | "report" | "stop";
}
