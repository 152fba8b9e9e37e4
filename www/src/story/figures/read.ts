/**
 * Makes figures of tags.
 *
 * Positions are fixed-point BigInts, in which a cell is `CELL` long and 0 is the middle of cell 0. Speeds stay fractions,
 * so a figure is still on its spaceship after any number of generations.
 */

import { parseCount } from "../../element/format.ts";
import type { Label, Point } from "../../sim/types.ts";
import { isOn, type Tag } from "../tags.ts";

export const CELL = 1n << 16n;
const KINDS = ["label", "arrow", "line", "box", "polygon"] as const;
export const LONGEST_TEXT = 400;
const THICKEST = 16;
/** Beyond the camera's reach, and still quick to work with. */
const NUMBER = /^([+-]?)(\d{0,320})(?:\.(\d{0,40}))?(?:[/ ]0*([1-9]\d{0,320}))?$/;

export type Fraction = readonly [numerator: bigint, denominator: bigint];

export interface Figure {
  readonly tag: Tag;
  readonly kind: (typeof KINDS)[number];
  /** A label's one point, a line's ends, a box's first and last cell, or a polygon's corners. */
  readonly points: readonly [Point, ...Point[]];
  /** How many cells the furthest of them is from the first, along each axis. */
  readonly extent: { readonly x: number; readonly y: number };
  readonly from: bigint | null;
  readonly until: bigint | null;
  /** Cells a generation. */
  readonly track: readonly [x: Fraction, y: Fraction] | null;
  readonly minZoom: number;
  readonly maxZoom: number;
  readonly text: string;
  /** The height of a label's letters in cells. Null for a label on a plate. */
  readonly size: number | null;
  readonly thickness: number;
  readonly closed: boolean;
  readonly filled: boolean;
}

/** The attribute, missing or not, that keeps a tag from being a figure. */
export class Nonsense {
  constructor(readonly attribute: string) {}
}

/** A plain label is the simplest of label tags. */
export function labelTags(labels: readonly Label[]): Tag[] {
  return labels.map(({ x, y, text }) => ({ kind: "label", x: `${x}`, y: `${y}`, text }));
}

/** `12`, `-0.25` or `1/3`. Between curled quotes HTML can read the slash as a space, and a blog may set a dash. */
export function fraction(text: string): Fraction | null {
  const [, sign, whole = "", decimals = "", divisor = "1"] = NUMBER.exec(text.trim().replace(/^[−–]/, "-")) ?? [];
  if (whole + decimals === "") return null;
  return [BigInt(sign + whole + decimals), BigInt(divisor) * 10n ** BigInt(decimals.length)];
}

function position(text: string): bigint | null {
  const value = fraction(text);
  return value && (value[0] * CELL) / value[1];
}

function length(text: string): bigint | null {
  const value = position(text);
  return value !== null && value > 0n ? value : null;
}

function amount(text: string): number | null {
  const parts = fraction(text);
  const value = parts ? Number(parts[0]) / Number(parts[1]) : Number(text);
  return value >= 0 ? value : null;
}

function velocity(text: string): Figure["track"] {
  const [x, y, ...more] = text.split(",").map(fraction);
  return x && y && more.length === 0 ? [x, y] : null;
}

function corners(text: string): Figure["points"] | null {
  const numbers = (text.match(/[^\s,]+/g) ?? []).map(position);
  const points: Point[] = [];
  for (let index = 0; index < numbers.length; index += 2) {
    const [x = null, y = null] = numbers.slice(index, index + 2);
    if (x === null || y === null) return null;
    points.push({ x, y });
  }
  const [first, ...others] = points;
  return first && others.length > 0 ? [first, ...others] : null;
}

function wording(text: string): string | null {
  const letters = Array.from(text.trim().slice(0, 2 * LONGEST_TEXT + 1));
  const kept = letters.slice(0, LONGEST_TEXT).join("") + (letters.length > LONGEST_TEXT ? "…" : "");
  return kept.replace(/[^\S\n\u00a0\u3000]+/g, " ").replace(/ ?\n ?/g, "\n") || null;
}

function figure(tag: Tag, kind: Figure["kind"]): Figure {
  const needed = <Value>(name: string, parse: (text: string) => Value | null): Value => {
    const value = parse(tag[name] ?? "");
    if (value === null) throw new Nonsense(name);
    return value;
  };
  const optional = <Value>(name: string, parse: (text: string) => Value | null): Value | null =>
    tag[name]?.trim() ? needed(name, parse) : null;
  const readPoints = (): Figure["points"] => {
    if (kind === "polygon") return needed("points", corners);
    const [x, y] = [needed("x", position), needed("y", position)];
    if (kind === "label") return [{ x, y }];
    const end =
      kind === "box"
        ? { x: x + needed("width", length) - CELL, y: y + needed("height", length) - CELL }
        : { x: needed("to-x", position), y: needed("to-y", position) };
    return [{ x, y }, end];
  };
  const points = readPoints();
  const extent = (axis: "x" | "y"): number =>
    points.reduce((most, point) => Math.max(most, Math.abs(Number(point[axis] - points[0][axis]))), 0) / Number(CELL);
  const hasInside = kind === "box" || kind === "polygon";
  return {
    tag,
    kind,
    points,
    extent: { x: extent("x"), y: extent("y") },
    from: optional("from", parseCount),
    until: optional("until", parseCount),
    track: optional("track", velocity),
    minZoom: optional("min-zoom", amount) ?? 0,
    maxZoom: optional("max-zoom", amount) ?? Infinity,
    text: kind === "label" ? needed("text", wording) : "",
    size: kind === "label" ? optional("size", amount) : null,
    thickness: Math.min(optional("thickness", amount) || 2, THICKEST),
    closed: hasInside && !isOn(tag.open),
    filled: hasInside && isOn(tag.fill),
  };
}

/** Null for a tag of another kind, such as a scene. */
export function readFigure(tag: Tag): Figure | Nonsense | null {
  const kind = KINDS.find((known) => known === tag.kind);
  try {
    return kind ? figure(tag, kind) : null;
  } catch (error) {
    if (error instanceof Nonsense) return error;
    throw error;
  }
}
