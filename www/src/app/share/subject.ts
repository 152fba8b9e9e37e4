/**
 * What is being shared, in the shortest form that gives it back exactly.
 *
 * The snapshot stays a Blob, since a large one would hold up the page as a string.
 */

import { loadCatalog, patternText } from "../../library/index.ts";
import { encodeLink, type Named } from "../../link/index.ts";
import { areaToLink } from "../../link/sight.ts";
import { sharedName } from "../../view/colouring.ts";
import { exportFile, gzipped } from "../files/blobs.ts";
import type { App } from "../shell/app.ts";
import { areaOf } from "./framing.ts";
import { hasMarks, type Inline, inlineOf, LONGEST_INLINE } from "./inline.ts";

/** These make a million characters, and Firefox refuses an address of more than a mebibyte. */
const MOST_LINK_BYTES = 750_000;
/** A longer snapshot is neither packed, since it would not fit a link, nor run a second time as a preview. */
export const LONGEST_SNAPSHOT = 8_000_000;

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

async function libraryName(app: App, signal: AbortSignal): Promise<string | undefined> {
  for (const { name, title } of await loadCatalog()) {
    const language = (["en", "zh"] as const).find((language) => title[language] === app.status?.notes.name);
    const text = language && (await patternText(name, language));
    if (text && (await app.stage.request("comesFrom", text, { signal }))) return name;
  }
  return undefined;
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
