/** What is being shared, in the shortest form that gives it back exactly. */

import { loadCatalog, patternText } from "../../library/index.ts";
import type { Named } from "../../link/index.ts";
import type { App } from "../shell/app.ts";

/** Past this, text is too long to paste into a page, so an embed takes it from a file. */
const LONGEST_INLINE = 100_000;

export interface Subject {
  /** Everything, with the camera. */
  readonly snapshot: string;
  /** Set if a library pattern comes to exactly this. */
  readonly named: Named | null;
  /** The text for an embed, which frames the pattern by itself. Null if it is too long. */
  readonly inline: string | null;
}

async function libraryName(app: App, signal: AbortSignal): Promise<string | undefined> {
  for (const { name, title } of await loadCatalog()) {
    const language = (["en", "zh"] as const).find((language) => title[language] === app.status?.notes.name);
    const text = language && (await patternText(name, language));
    if (text && (await app.stage.request("comesFrom", text, { signal }))) return name;
  }
  return undefined;
}

export async function capture(app: App, signal: AbortSignal): Promise<Subject> {
  const { life, stage, loop } = app;
  // A reader's copy has no past to go back to, so a loop is shared from its start.
  if (loop) await life.goTo(loop.start);
  const [snapshot, { generation }] = await Promise.all([life.export("snapshot"), life.stats()]);
  // Without the library, as when offline, the link holds the cells instead.
  const pattern = await libraryName(app, signal).catch(() => undefined);
  const named = pattern === undefined ? null : { pattern, generation, view: life.view };
  if (snapshot.length > LONGEST_INLINE) return { snapshot, named, inline: null };

  // RLE is the easier to read and to change, but it has no labels, and a small macrocell tree can be a vast RLE.
  const isPlain = !app.status?.notes.labels.length && (app.status?.population ?? 0n) < LONGEST_INLINE;
  return { snapshot, named, inline: await stage.request("export", { format: isPlain ? "rle" : "snapshot" }) };
}
