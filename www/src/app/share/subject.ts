/**
 * What is being shared, in the shortest form that gives it back exactly.
 *
 * The snapshot stays a Blob, since a large one would hold up the page as a string.
 */

import { parseCount } from "../../element/format.ts";
import { loadCatalog, patternText } from "../../library/index.ts";
import { encodeLink, type Named } from "../../link/index.ts";
import { areaToLink } from "../../link/sight.ts";
import type { Status } from "../../sim/types.ts";
import { labelTags } from "../../story/figures/read.ts";
import { proseOf } from "../../story/script/comments.ts";
import { storedTags, type Tag } from "../../story/tags.ts";
import { sharedName } from "../../view/colouring.ts";
import { exportFile, gzipped } from "../files/blobs.ts";
import type { App } from "../shell/app.ts";
import { areaOf } from "./framing.ts";
import type { Attributes, Children } from "./snippets.ts";

/** Past this, text is too long to paste into a page, so an embed takes it from a file. */
const LONGEST_INLINE = 100_000;

/** These make a million characters, and Firefox refuses an address of more than a mebibyte. */
const MOST_LINK_BYTES = 750_000;
/** A longer snapshot is neither packed, since it would not fit a link, nor run a second time as a preview. */
export const LONGEST_SNAPSHOT = 8_000_000;

export interface Inline extends Children {
  /** Those that say where the work is, or where in time. */
  readonly attributes: Attributes;
}

export interface Subject {
  /** Everything, with the camera. */
  readonly snapshot: Blob;
  /** Set if a library pattern comes to exactly this. */
  readonly named: Named | null;
  /** The work, as a snippet holds it. Null if it is too long. */
  readonly inline: Inline | null;
  /** A link's fragment, which opens paused or playing. Null if the pattern is too large for a link. */
  readonly link: { readonly paused: string; readonly playing: string } | null;
  /** The fragment that gives an iframe the cells: empty for a library pattern, and null if they are too many. */
  readonly frame: string | null;
}

/** An embed drops the marks of these rules unless it is told not to. */
export function hasMarks({ stage }: App): boolean {
  return ["history", "super"].includes(stage.state.look?.family ?? "");
}

async function libraryName(app: App, signal: AbortSignal): Promise<string | undefined> {
  for (const { name, title } of await loadCatalog()) {
    const language = (["en", "zh"] as const).find((language) => title[language] === app.status?.notes.name);
    const text = language && (await patternText(name, language));
    if (text && (await app.stage.request("comesFrom", text, { signal }))) return name;
  }
  return undefined;
}

/** A LifeViewer script has become tags, and a person who edits those should not meet it a second time. */
function withoutScript(file: string): string {
  return file.replace(/^(?:#C(?: .*)?\n)+/gm, (lines) => {
    // A line that ends in a space goes on in the next.
    const comments = lines.replaceAll(" \n#C ", " ").split("\n");
    return proseOf(comments.map((line) => line.slice(3))).reduce((text, line) => `${text}#C ${line}\n`, "");
  });
}

function dataAddress(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject, onload: () => resolve(String(reader.result)) });
    reader.readAsDataURL(file);
  });
}

/** The generation whose cells a snippet must hold for its tags to work, or null if no one generation will do. */
function startFor(tags: readonly Tag[], generation: bigint, { start, editedAt }: Status["timeline"]): bigint | null {
  const has = (...kinds: string[]): boolean => tags.some(({ kind }) => kinds.includes(kind));
  // The engine makes timed pastes, and it reads no child tags.
  if (has("paste")) return null;
  if (!has("scene", "dye", "envelope")) return generation;
  const looksBack = ({ kind, generation, from }: Tag): boolean =>
    kind === "scene"
      ? (parseCount(generation ?? "") ?? editedAt) < editedAt
      : /^(dye|envelope)$/.test(kind) && (parseCount(from ?? "") ?? start) < editedAt;
  return editedAt > generation || (editedAt > start && tags.some(looksBack)) ? null : editedAt;
}

async function inlineOf(app: App, generation: bigint, signal: AbortSignal): Promise<Inline> {
  const { stage, status } = app;
  const tags = status ? [...labelTags(status.notes.labels), ...storedTags(status.notes)] : [];
  const from = status ? startFor(tags, generation, status.timeline) : generation;
  if (from === null) {
    const snapshot = await stage.request("exportFile", { format: "snapshot" }, { signal });
    return { attributes: [["src", await dataAddress(await gzipped(snapshot))]], pattern: "", tags: [] };
  }
  // The population leaves out marks on dead cells, so with those only the bounds can tell.
  const { width = 0n, height = 0n } = status?.bounds ?? {};
  const isSmall = !hasMarks(app) || width * height < 100 * LONGEST_INLINE;
  // RLE is the easier to read and to change, but a small macrocell tree can be a vast RLE.
  const format = (status?.population ?? 0n) < LONGEST_INLINE && isSmall ? "rle" : "mc";
  const file = await (from === generation
    ? stage.request("export", { format }, { signal })
    : stage.request("exportFrom", { from, format }, { signal }));
  return {
    attributes: from === generation ? [] : [["generation", String(generation)]],
    pattern: tags.some(({ kind }) => kind === "script") ? withoutScript(file) : file,
    tags,
  };
}

/** The gzipped snapshot, if a link has room for it. */
async function packed(snapshot: Blob): Promise<Blob | null> {
  const file = snapshot.size <= LONGEST_SNAPSHOT ? await gzipped(snapshot) : null;
  return file && file.size <= MOST_LINK_BYTES ? file : null;
}

export async function capture(app: App, signal: AbortSignal): Promise<Subject> {
  const { life, stage, loop } = app;
  // A reader's copy has no past to go back to, so a loop is shared from its start. Edits have moved that up to them.
  if (loop) await life.goTo(loop.start);
  const [snapshot, { generation, bounds }] = await Promise.all([exportFile(app, "snapshot", signal), life.stats()]);
  // Without the library, as when offline, the link holds the cells instead.
  const pattern = await libraryName(app, signal).catch(() => undefined);
  const named = pattern === undefined ? null : { pattern, generation, view: life.view };
  const inline = snapshot.size > LONGEST_INLINE ? null : await inlineOf(app, generation, signal);

  const file = named ? null : await packed(snapshot);
  if (!named && !file) return { snapshot, named, inline, link: null, frame: null };
  // Reading the file again for each fragment gives each a task of its own, which keeps the longest ones brief.
  const cells = async () => ({ snapshot: new Uint8Array((await file?.arrayBuffer()) ?? []) });
  const { camera, mode } = stage.state;
  const area = areaToLink(camera, areaOf(app, "view") ?? camera.visible, bounds);
  const linkTo = async (playing: boolean): Promise<string> =>
    encodeLink({
      ...(named ?? (await cells())),
      speed: stage.state.options.speed,
      colors: sharedName(stage.state.options.colouring),
      loop,
      playing,
      marks: !!named && hasMarks(app),
      ...(mode === "follow" ? { follow: true } : { area }),
    });
  const link = { paused: await linkTo(false), playing: await linkTo(true) };
  // An embed frames the pattern by itself, so it is better off without the camera.
  const unframed = async () => ({ snapshot: await stage.request("export", { format: "snapshot" }, { signal }) });
  const frame = named ? "" : await encodeLink({ ...(await (inline ? unframed() : cells())), playing: false });
  return { snapshot, named, inline, link, frame };
}
