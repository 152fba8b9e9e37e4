/**
 * Links that hold a universe in their fragment, which never reaches a server. `docs/sharing.md` has the format.
 *
 * Every version that was ever written must stay readable. Unknown fields are ignored, so adding one needs no new
 * version.
 */

import { patternText } from "../library/index.ts";
import { failure, kindOf, problemOf } from "../problems/problem.ts";
import type { Rect, Speed, View } from "../sim/types.ts";
import { COLOURINGS, type ColouringName } from "../view/colouring.ts";

const VERSION = 1;
/** A number of more digits is past the limit of 2^1000, and would be slow to parse. */
const MOST_DIGITS = 302;

/** The generations that play repeats. */
export interface Loop {
  readonly start: bigint;
  readonly length: bigint | "settled";
}

/** How a pattern is shown when its link opens. */
interface Playback {
  readonly speed?: Speed;
  readonly loop?: Loop | undefined;
  readonly playing: boolean;
  readonly colors?: ColouringName | undefined;
  /** Whether a History or Super pattern keeps its marks in `embed.html`. A snapshot does so anyway. */
  readonly marks?: boolean;
  readonly follow?: boolean;
  /** The cells that must be in view, however small the screen. */
  readonly area?: Rect | undefined;
}

/** What a link to a library pattern holds in place of the cells. */
export interface Named {
  readonly pattern: string;
  readonly generation?: bigint;
  readonly view?: View;
}

export interface Link extends Playback, Omit<Named, "pattern"> {
  /** Library text, or a gzipped snapshot, which `load` unpacks within the file limit. */
  readonly source: string | Uint8Array;
}

/** Gzip rather than bare deflate, because its checksum tells a damaged link from another pattern. */
async function gzip(text: string): Promise<Uint8Array> {
  const packed = new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")));
  return new Uint8Array(await packed.arrayBuffer());
}

async function pack(snapshot: string | Uint8Array): Promise<string> {
  const bytes = typeof snapshot === "string" ? await gzip(snapshot) : snapshot;
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function packedBytes(data: string): Uint8Array {
  // Every gzip file starts with these three bytes.
  if (!/^H4sI[\w-]+$/.test(data) || data.length % 4 === 1) throw failure("damaged-link");
  return Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

/** The fragment, without its `#`. A snapshot in bytes is one that has been gzipped. */
export async function encodeLink(
  content: Playback & (Named | { readonly snapshot: string | Uint8Array }),
): Promise<string> {
  const fields = [`v=${VERSION}`];
  if ("pattern" in content) {
    const { pattern, generation, view } = content;
    fields.push(`pattern=${pattern}`);
    if (generation) fields.push(`generation=${generation}`);
    if (view) fields.push(`view=${view.x},${view.y},${Number(view.zoom.toPrecision(4))}`);
  } else {
    fields.push(`data=${await pack(content.snapshot)}`);
  }
  if (content.colors) fields.push(`colors=${content.colors}`);
  const { area } = content;
  if (area) fields.push(`area=${area.x},${area.y},${area.width},${area.height}`);
  if (content.follow) fields.push("follow=1");
  if (content.marks) fields.push("marks=1");
  if (content.loop) fields.push(`loop=${content.loop.start},${content.loop.length}`);
  // Chat apps drop a final "-" or "_" from a link, so the data never comes last.
  if (content.speed !== undefined) fields.push(`speed=${String(content.speed).replace("+", "")}`);
  if (content.playing || fields.at(-1)?.startsWith("data=")) fields.push(`play=${Number(content.playing)}`);
  return fields.join("&");
}

function integer(text: string | undefined, form: RegExp): bigint {
  if (text === undefined || text.length > MOST_DIGITS + 1 || !form.test(text)) throw failure("damaged-link");
  return BigInt(text);
}

function positive(text: string | undefined): number {
  const value = Number(text);
  if (!(value > 0 && value < Infinity)) throw failure("damaged-link");
  return value;
}

function parseView(text: string): View {
  const [x, y, zoom] = text.split(",");
  return { x: integer(x, /^-?\d+$/), y: integer(y, /^-?\d+$/), zoom: positive(zoom) };
}

function parseArea(text: string): Rect {
  const [x, y, width, height] = text.split(",");
  const side = (length: string | undefined): bigint => integer(length, /^[1-9]\d*$/);
  return { x: integer(x, /^-?\d+$/), y: integer(y, /^-?\d+$/), width: side(width), height: side(height) };
}

function parseLoop(text: string): Loop {
  const [start, length] = text.split(",");
  return { start: integer(start, /^\d+$/), length: length === "settled" ? length : integer(length, /^[1-9]\d*$/) };
}

/** The fields alone, without what a link picks up from the text that it was copied out of. */
function withoutSurroundings(fragment: string): string {
  // No field ends in punctuation, and none holds an escape: those stand for a quote, a space or a Chinese full stop.
  const fields = fragment.replace(/^#/, "").replaceAll("&amp;", "&");
  return fields.replace(/(?:[^\w%-]|%[\dA-F]{2}){1,40}$/i, "");
}

async function libraryText(name: string): Promise<string> {
  const language = /^zh\b/i.test(globalThis.document?.documentElement.lang ?? "") ? "zh" : "en";
  const text = await patternText(name, language).catch(() => {
    throw failure("unreachable-file", { url: name });
  });
  if (text === undefined) throw failure("unknown-linked-pattern");
  return text;
}

/** Null if the fragment is not a link at all. Throws if it is one that cannot be opened. */
export async function decodeLink(fragment: string): Promise<Link | null> {
  const fields = new URLSearchParams(withoutSurroundings(fragment));
  const [version, pattern, data] = ["v", "pattern", "data"].map((name) => fields.get(name));
  if (!version && !pattern && !data) return null;
  if (Number(version) > VERSION) throw failure("newer-link");
  if (!pattern && !data) throw failure("damaged-link");

  const source = data ? packedBytes(data) : await libraryText(pattern ?? "");
  const [speed, generation, view, loop] = ["speed", "generation", "view", "loop"].map((name) => fields.get(name));
  // A palette that a later version has added is no reason to refuse the pattern.
  const colors = COLOURINGS.find((name) => name === fields.get("colors"));
  const area = fields.get("area");
  return {
    source,
    ...(colors && { colors }),
    playing: fields.has("play") && fields.get("play") !== "0",
    ...(fields.get("marks") === "1" && { marks: true }),
    ...(speed && { speed: speed === "max" ? speed : positive(speed) }),
    ...(generation && { generation: integer(generation, /^\d+$/) }),
    ...(view && { view: parseView(view) }),
    ...(area && { area: parseArea(area) }),
    ...(fields.get("follow") === "1" && { follow: true }),
    ...(loop && { loop: parseLoop(loop) }),
  };
}

/** The part of the element that a link needs. */
interface Target {
  load(source: string | Uint8Array): Promise<unknown>;
  goTo(generation: bigint): Promise<unknown>;
  view: View;
}

/** Loads the link, and goes to its view and generation if it is still wanted. Speed, loop and play are left to the caller. */
export async function openLink(target: Target, link: Link, isWanted = (): boolean => true): Promise<void> {
  await target.load(link.source).catch((error: unknown) => {
    throw kindOf(problemOf(error)) === "damaged-gzip" ? failure("damaged-link") : error;
  });
  if (!isWanted()) return;
  if (link.view) target.view = link.view;
  if (link.generation) await target.goTo(link.generation);
}
