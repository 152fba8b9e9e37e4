/**
 * Writes `[code]`, an RLE, and a LifeViewer script for a view and figures.
 *
 * It is the reverse of `src/studio/story/script/`, whose `place.rs` says how LifeViewer counts places and times.
 */

import type { Point, Rect, View } from "../../sim/types.ts";
import { travel } from "../../story/figures/place.ts";
import { CELL, type Figure, Nonsense, readFigure } from "../../story/figures/read.ts";
import { proseOf } from "../../story/script/comments.ts";
import type { Tag } from "../../story/tags.ts";
import { clamp } from "../../view/camera.ts";
import type { Lattice } from "../../view/lattice.ts";

export interface Work {
  /** As it is exported. */
  readonly rle: string;
  readonly comments: readonly string[];
  /** Their colours are `#rrggbb`. */
  readonly tags: readonly Tag[];
  readonly view: View;
  /** The CSS pixels that the view has. */
  readonly screen: { readonly width: number; readonly height: number };
  readonly lattice: Lattice;
  readonly isBounded: boolean;
}

/** LifeViewer's limits. Its universe reaches this many cells from the middle, or twice as far if it is asked. */
const REACH = 4096;
const ZOOMS = [1 / 32, 64] as const;
const LETTERS = [4, 128] as const;
const FOR_EVER = 999_999_999n;
/** A pattern that lies further out than this is brought to (0, 0). */
const NEAR = 1024n;
const PLAIN_LETTERS = 14;
/** The pixels from the middle of a forum's viewer to its nearest edge, less its buttons. */
const VIEWER_ROOM = 240;

const written = (value: number): string => String(Number(value.toFixed(4)));
const writtenZoom = (zoom: number): string => {
  const held = clamp(zoom, ...ZOOMS);
  return written(held < 1 ? -1 / held : held);
};

/** Only a quote at the end of a word would end it, but they come in pairs. */
function quoted(text: string): string {
  const curled = text.replace(/(?<!\S)"/g, "“").replaceAll('"', "”");
  return `"${curled.replaceAll("#", "##").replaceAll("\\n", "\\ n").replaceAll("\n", "\\n")}"`;
}

/** The commands for each figure, with those of its style that differ from the one before. */
function commandsOf(figures: readonly Figure[], origin: Point, now: bigint, zoom: number): string[] {
  const styles = new Map<string, string>();
  // A colour cannot be taken off again, so those with none come first.
  const inOrder = [...figures.filter(({ tag }) => !tag.color), ...figures.filter(({ tag }) => tag.color)];
  return inOrder.map((figure) => {
    const { kind, tag, from, until, track, minZoom, maxZoom, size } = figure;
    const family = kind === "label" ? "LABEL" : kind === "arrow" ? "ARROW" : "POLY";
    const commands: string[] = [];
    const style = (command: string, value: string, usual = ""): void => {
      if ((styles.get(command) ?? usual) !== value) commands.push(`${command} ${value}`);
      styles.set(command, value);
    };
    const first = from !== null && from > now ? from : now;
    const last = until === null ? FOR_EVER : clamp(until - now, 0n, FOR_EVER);
    const letters = size ? clamp(Math.round(size * zoom), ...LETTERS) : null;
    const isBound = minZoom > 0 || maxZoom < Infinity;
    const bytes = tag.color?.match(/\w\w/g)?.map((digits) => Number.parseInt(digits, 16));

    style(`COLOR ${family}`, bytes?.join(" ") ?? "");
    if (kind === "label") style("LABELSIZE", letters ? `${letters}` : `${PLAIN_LETTERS} FIXED`);
    else if (kind === "arrow") style("ARROWSIZE", `${Math.ceil(figure.thickness)} 0.2`, "2 0.2");
    else style("POLYSIZE", `${Math.ceil(figure.thickness)}`, "2");
    if (family === "POLY") style("POLYALPHA", figure.filled ? "0.3" : "1", "1");
    style(`${family}T`, first > now || until !== null ? `${first - now} ${last} 0` : "ALL", "ALL");
    style(`${family}TRACK`, track?.map((part) => part.join("/").replace(/\/1$/, "")).join(" ") ?? "FIXED", "FIXED");
    style(`${family}ZOOMRANGE`, isBound ? [minZoom, maxZoom].map(writtenZoom).join(" ") : "OFF");

    const moved = travel(figure, first);
    const along = (point: Point, axis: "x" | "y"): string =>
      written(Number(point[axis] + moved[axis] - origin[axis] * CELL) / Number(CELL));
    const points = cornersOf(figure).map((point) => `${along(point, "x")} ${along(point, "y")}`);
    const command = family !== "POLY" ? family : figure.filled ? "POLYFILL" : "POLYLINE";
    commands.push(command, ...points, writtenZoom(size && letters ? letters / size : zoom));
    if (kind === "label") commands.push(quoted(figure.text));
    return commands.join(" ");
  });
}

/** A closed shape ends where it began. */
function cornersOf({ kind, points, closed }: Figure): readonly Point[] {
  const [first, last = first] = points;
  if (kind !== "box") return closed ? [...points, first] : points;
  const half = CELL / 2n;
  const [left, top, right, bottom] = [first.x - half, first.y - half, last.x + half, last.y + half];
  const start = { x: left, y: top };
  return [start, { x: right, y: top }, { x: right, y: bottom }, { x: left, y: bottom }, start];
}

/** A forum's viewer is smaller than most windows. It zooms out until it holds what the screen shows of `cells`. */
function viewerZoom({ view, screen }: Work, cells: Rect): number {
  const reach = (centre: bigint, start: bigint, length: bigint, pixels: number): number =>
    Math.min(Math.max(Number(centre - start), Number(start + length - centre)), pixels / 2 / view.zoom);
  const across = reach(view.x, cells.x, cells.width, screen.width);
  const zoom = VIEWER_ROOM / Math.max(across, reach(view.y, cells.y, cells.height, screen.height));
  return Math.min(view.zoom, zoom < 2 ? zoom : Math.floor(zoom));
}

export function post(work: Work): string {
  const { rle, comments, tags, view, lattice, isBounded } = work;
  const found = /^x = (\d+), y = (\d+)(.*)\n/m.exec(rle);
  const [header = "", columns = 0, rows = 0, rule = ""] = found ?? [];
  const [heading, cells] = [rle.slice(0, found?.index), rle.slice(found?.index).slice(header.length)];
  const [, left = 0, top = 0, generation = 0] = /^#CXRLE Pos=(-?\d+),(-?\d+)(?: Gen=(\d+))?/.exec(rle) ?? [];
  // LifeViewer's first triangle points the same way wherever it is put. An empty row above makes up for that.
  const hasTriangles = lattice.name === "triangular" && !isBounded;
  const padding = hasTriangles ? (BigInt(left) + BigInt(top)) & 1n : 0n;
  const [width, height] = [BigInt(columns), BigInt(rows) + padding];
  const [corner, now] = [{ x: BigInt(left), y: BigInt(top) - padding }, BigInt(generation)];

  const isFar = !isBounded && [corner.x, corner.y].some((edge) => edge !== clamp(edge, -NEAR, NEAR));
  const move = isFar || hasTriangles ? corner : { x: 0n, y: 0n };
  const middle = isBounded ? { x: 0n, y: 0n } : { x: width / 2n, y: height / 2n };
  const origin = hasTriangles ? { x: move.x - (middle.x % 2n), y: move.y - (middle.y % 2n) } : move;

  const y = Number(view.y - origin.y - middle.y) + 0.5;
  const x = Number(view.x - origin.x - middle.x) + 0.5 - (lattice.name === "hexagonal" ? (y + 1) / 2 : 0);
  const isLarge = width > REACH || height > REACH;
  const isInReach = Math.max(Math.abs(x), Math.abs(y)) <= (isLarge ? 2 * REACH : REACH);
  const zoom = viewerZoom(work, { ...corner, width, height });
  const camera = `X ${written(x)} Y ${written(y)} ZOOM ${writtenZoom(zoom)}`;
  const figures = tags
    .map(readFigure)
    .filter((figure): figure is Figure => figure !== null && !(figure instanceof Nonsense))
    .filter(({ until }) => until === null || until >= now);
  const script = [
    ...(isLarge ? ["MAXGRIDSIZE 14"] : []),
    ...(isInReach ? [camera] : []),
    ...commandsOf(figures, origin, now, clamp(zoom, ...ZOOMS)),
  ];

  const place = `${corner.x - move.x},${corner.y - move.y}`;
  const lines = [
    ...(place !== "0,0" || now > 0n || isBounded ? [`#CXRLE Pos=${place}${now > 0n ? ` Gen=${now}` : ""}`] : []),
    ...(heading.match(/^#[NO] .*/gm) ?? []),
    ...proseOf(comments).map((line) => `#C ${line}`),
    ...script.map((commands) => `#C [[ ${commands} ]]`),
    `x = ${width}, y = ${height}${rule}`,
    `${padding ? "$" : ""}${cells.trimEnd()}`,
  ];
  // The forum would end the block at the first closing tag, wherever it stood.
  return `[code]\n${lines.join("\n").replace(/\[\/code\]/gi, "[ /code]")}\n[/code]\n`;
}
