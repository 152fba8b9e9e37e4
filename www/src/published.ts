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

/** Only an element with `engine="gpu"` ever names that engine, so only `Stats<"gpu">` has it. */
export interface Stats<Chosen extends "gpu" = never> {
  readonly rule: string;
  readonly generation: bigint;
  readonly population: bigint;
  /** The smallest rectangle round the live cells; null when there are none. */
  readonly bounds: Rect | null;
  /** As in the attribute, `tile` also stands for the chunk engine, which takes its place in some rules. */
  readonly engine: "tile" | "hashlife" | Chosen;
  readonly memoryBytes: number;
}

export type EngineChoice = "auto" | "tile" | "hashlife" | "gpu";
export type ExportFormat = "rle" | "cells" | "life105" | "life106" | "mc" | "snapshot";

/** A cell that is not in state 0. */
export interface Cell {
  readonly x: bigint;
  readonly y: bigint;
  readonly state: number;
}

/** A rectangle of cells as a script may give it, from its top left. */
export type Area = Readonly<Record<keyof Rect, number | bigint>>;

type Transform = "flipX" | "flipY" | "clockwise" | "anticlockwise";

export interface PasteOptions {
  /** Where the pattern's top left goes; 0 by default. */
  readonly x?: number | bigint;
  readonly y?: number | bigint;
  /** One flip or turn, or several in order. A turn is a quarter, or among hexagons and triangles a sixth. */
  readonly transform?: Transform | readonly Transform[];
  /** `or`, the default, adds the cells; `copy` also clears the rest of their rectangle; `xor` toggles them. */
  readonly mode?: "or" | "copy" | "xor";
  /** Generations that the pattern runs by itself first. */
  readonly advance?: number | bigint;
}

/** What a pattern is, or what becomes of it: the report of `boundless identify`. Null marks what does not apply. */
export interface Identity {
  readonly kind: "still-life" | "oscillator" | "spaceship" | "gun" | "puffer" | "dies" | "settles" | "unknown";
  readonly period: bigint | null;
  /** The cells that it moves in a period. */
  readonly dx: bigint | null;
  readonly dy: bigint | null;
  /** Such as `c/4 diagonal`. */
  readonly speed: string | null;
  readonly settlesAt: bigint | null;
  /** The objects at `settlesAt`, the commonest first. */
  readonly census: readonly { readonly apgcode: string; readonly name: string | null; readonly count: number }[] | null;
  readonly unidentifiedCells: number | null;
  readonly heat: number | null;
  readonly temperature: number | null;
  readonly volatility: number | null;
  readonly strictVolatility: number | null;
  readonly mod: bigint | null;
  readonly rotor: bigint | null;
  readonly stator: bigint | null;
  readonly minPopulation: bigint | null;
  readonly maxPopulation: bigint | null;
  readonly minRule: string | null;
  readonly maxRule: string | null;
}
