/**
 * What is being shared, in the shortest form that gives it back exactly.
 *
 * The snapshot stays a Blob, since a large one would hold up the page as a string.
 */

import { loadCatalog, patternText } from "../../library/index.ts";
import { encodeLink, type Named } from "../../link/index.ts";
import { exportFile, gzipped } from "../files/blobs.ts";
import type { App } from "../shell/app.ts";

/** Past this, text is too long to paste into a page, so an embed takes it from a file. */
const LONGEST_INLINE = 100_000;

/** These make a million characters, and Firefox refuses an address of more than a mebibyte. */
const MOST_LINK_BYTES = 750_000;
/** A longer snapshot is neither packed, since it would not fit a link, nor run a second time as a preview. */
export const LONGEST_SNAPSHOT = 8_000_000;

export interface Subject {
  /** Everything, with the camera. */
  readonly snapshot: Blob;
  /** Set if a library pattern comes to exactly this. */
  readonly named: Named | null;
  /** The text for an embed, which frames the pattern by itself. Null if it is too long. */
  readonly inline: string | null;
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

async function inlineText(app: App, signal: AbortSignal): Promise<string> {
  // The population leaves out marks on dead cells, so with those only the bounds can tell.
  const { width = 0n, height = 0n } = app.status?.bounds ?? {};
  const isSmall = !hasMarks(app) || width * height < 100 * LONGEST_INLINE;
  // RLE is the easier to read and to change, but it has no labels, and a small macrocell tree can be a vast RLE.
  const isPlain = !app.status?.notes.labels.length && (app.status?.population ?? 0n) < LONGEST_INLINE && isSmall;
  return app.stage.request("export", { format: isPlain ? "rle" : "snapshot" }, { signal });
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
  const [snapshot, { generation }] = await Promise.all([exportFile(app, "snapshot", signal), life.stats()]);
  // Without the library, as when offline, the link holds the cells instead.
  const pattern = await libraryName(app, signal).catch(() => undefined);
  const named = pattern === undefined ? null : { pattern, generation, view: life.view };
  const inline = snapshot.size > LONGEST_INLINE ? null : await inlineText(app, signal);

  const file = named ? null : await packed(snapshot);
  if (!named && !file) return { snapshot, named, inline, link: null, frame: null };
  // Reading the file again for each fragment gives each a task of its own, which keeps the longest ones brief.
  const cells = async () => ({ snapshot: new Uint8Array((await file?.arrayBuffer()) ?? []) });
  const linkTo = async (playing: boolean): Promise<string> =>
    encodeLink({
      ...(named ?? (await cells())),
      speed: stage.state.options.speed,
      loop,
      playing,
      marks: !!named && hasMarks(app),
    });
  const link = { paused: await linkTo(false), playing: await linkTo(true) };
  const frame = named ? "" : await encodeLink({ ...(inline ? { snapshot: inline } : await cells()), playing: false });
  return { snapshot, named, inline, link, frame };
}
