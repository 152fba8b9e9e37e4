/**
 * Changes to figures' tags, and to the notes that hold them. Tags of other kinds, and attributes that are not known
 * here, pass through untouched.
 */

import type { Notes, Point } from "../../sim/types.ts";
import { cellOf, type Ground, shiftOf, travel } from "../../story/figures/place.ts";
import { CELL, type Figure, labelTags, Nonsense, readFigure } from "../../story/figures/read.ts";
import { amended, asNotes, storedTags, type Tag } from "../../story/tags.ts";

export const KINDS = ["label", "arrow", "line", "box", "dye", "envelope"] as const;
export type Kind = (typeof KINDS)[number];

type Held = Pick<Notes, "labels" | "story">;

/** Whether it colours the cells of an area, and has no outline of its own. */
export function isTint({ kind }: Tag): boolean {
  return kind === "dye" || kind === "envelope";
}

/** Equal for tags that say the same. */
export function keyOf(tag: Tag): string {
  return JSON.stringify(Object.entries(tag).sort());
}

/** A dye or an envelope is handled as the box round its area. */
export function figureOf(tag: Tag): Figure | null {
  const figure = readFigure(isTint(tag) ? { ...tag, kind: "box" } : tag);
  return figure instanceof Nonsense ? null : figure && { ...figure, tag };
}

export function figuresIn(notes: Held): Figure[] {
  return [...labelTags(notes.labels), ...storedTags(notes)].flatMap((tag) => figureOf(tag) ?? []);
}

/** Whether a label says no more than the first release can read. */
export function isPlain({ kind, x = "", y = "", text: _, ...rest }: Tag): boolean {
  return kind === "label" && Object.keys(rest).length === 0 && [x, y].every((at) => /^-?\d+$/.test(at));
}

/** The notes with `tag` in the place of `old`. Either may be null, to add or to delete. */
export function replaced(notes: Held, old: Tag | null, tag: Tag | null): Held {
  const [labels, tags] = [[...notes.labels], storedTags(notes)];
  const key = old && keyOf(old);
  const placeIn = (list: readonly Tag[]): number => (key ? list.findIndex((own) => keyOf(own) === key) : -1);
  const amongLabels = placeIn(labelTags(labels));
  const amongTags = amongLabels < 0 ? placeIn(tags) : -1;
  const put = <Item>(list: Item[], place: number, item: Item | null): void => {
    list.splice(place < 0 ? list.length : place, 1, ...(item ? [item] : []));
  };
  const label = tag && isPlain(tag) ? { x: BigInt(tag.x ?? 0), y: BigInt(tag.y ?? 0), text: tag.text ?? "" } : null;
  put(labels, amongLabels, label);
  put(tags, amongTags, label ? null : tag);
  return { labels, ...asNotes(tags) };
}

/** A position as it is written in a tag, to a thousandth of a cell. */
export function written(position: bigint): string {
  const thousandths = ((position < 0n ? -position : position) * 1000n + CELL / 2n) / CELL;
  const decimals = `.${`${thousandths % 1000n}`.padStart(3, "0")}`.replace(/\.?0*$/, "");
  return `${position < 0n && thousandths > 0n ? "-" : ""}${thousandths / 1000n}${decimals}`;
}

/** The tag, with these points in place of its own. A box's may be any two opposite corners. */
export function withPoints(tag: Tag, points: readonly Point[]): Tag {
  const [first = { x: 0n, y: 0n }, last = first] = points;
  const start = { x: written(first.x), y: written(first.y) };
  if (tag.kind === "label") return { ...tag, ...start };
  if (tag.kind === "polygon")
    return { ...tag, points: points.map(({ x, y }) => `${written(x)},${written(y)}`).join(" ") };
  if (tag.kind === "arrow" || tag.kind === "line")
    return { ...tag, ...start, "to-x": written(last.x), "to-y": written(last.y) };
  const span = (a: bigint, b: bigint): string[] => (a <= b ? [written(a), written(b - a + CELL)] : span(b, a));
  const [[x, width], [y, height]] = [span(first.x, last.x), span(first.y, last.y)];
  return { ...tag, x, y, width, height };
}

/** Where a cell's middle is, or how far so many cells are. */
export function positionOf({ x, y }: Point): Point {
  return { x: x * CELL, y: y * CELL };
}

export function plus(a: Point, b: Point, sign = 1n): Point {
  return { x: a.x + sign * b.x, y: a.y + sign * b.y };
}

export function moved({ tag, points }: Figure, by: Point, sign = 1n): Tag {
  return withPoints(
    tag,
    points.map((point) => plus(point, by, sign)),
  );
}

/** A figure that stood still now moves by `step` in each `period`, and is where it was at `generation`. */
export function tracking(figure: Figure, step: Point, period: bigint, generation: bigint): Tag {
  const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b));
  const speed = (cells: bigint): string => {
    const common = gcd(cells < 0n ? -cells : cells, period);
    return common === period ? `${cells / common}` : `${cells / common}/${period / common}`;
  };
  const track = [[step.x, period] as const, [step.y, period] as const] as const;
  const start = moved(figure, travel({ track, from: figure.from }, generation), -1n);
  return { ...start, track: `${speed(step.x)},${speed(step.y)}` };
}

/** A figure that moved now stays on the cells where it is at `generation`. */
export function halted(figure: Figure, generation: bigint, ground: Ground | null): Tag {
  const [first] = figure.points;
  const landing = positionOf(cellOf(plus(first, shiftOf(figure, generation, ground))));
  return amended(moved(figure, plus(landing, first, -1n)), { track: undefined });
}

/** Motion counts from `from`, so a figure that moves starts elsewhere in order to keep its course. */
export function startingAt(figure: Figure, from: bigint | null): Tag {
  const tag = figure.track ? moved(figure, travel(figure, from ?? 0n)) : figure.tag;
  return amended(tag, { from: from?.toString() });
}
