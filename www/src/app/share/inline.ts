/** A work as a snippet holds it: a pattern file and child tags, wherever those can say it all. */

import { parseCount } from "../../element/format.ts";
import type { Status } from "../../sim/types.ts";
import { labelTags } from "../../story/figures/read.ts";
import { proseOf } from "../../story/script/comments.ts";
import { storedTags, type Tag } from "../../story/tags.ts";
import { gzipped } from "../files/blobs.ts";
import type { App } from "../shell/app.ts";
import type { Attributes, Children } from "./snippets.ts";

/** Past this, text is too long to paste into a page, so an embed takes it from a file. */
export const LONGEST_INLINE = 100_000;

export interface Inline extends Children {
  /** Those that say where the work is, or where in time. */
  readonly attributes: Attributes;
}

/** An embed drops the marks of these rules unless it is told not to. */
export function hasMarks({ stage }: App): boolean {
  return ["history", "super"].includes(stage.state.look?.family ?? "");
}

/** A LifeViewer script has become tags, and a person who edits those should not meet it a second time. */
function withoutScript(file: string): string {
  return file.replace(/^(?:#C(?: .*)?\n)+/gm, (lines) => {
    const comments = lines.split("\n");
    return proseOf(comments.map((line) => line.slice(3))).reduce((text, line) => `${text}#C ${line}\n`, "");
  });
}

/** Whether a tag stands for something that child tags cannot do. */
function needsScript(tag: Tag): boolean {
  return tag.kind === "paste" || (tag.kind === "script" && !!(tag.track || tag.stop));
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

/** The cells at the generation `from`, in an embed that opens at `generation`. */
async function patternFrom(app: App, from: bigint, generation: bigint, signal: AbortSignal): Promise<Inline> {
  const { stage, status } = app;
  // The population leaves out marks on dead cells, so with those only the bounds can tell.
  const { width = 0n, height = 0n } = status?.bounds ?? {};
  const isSmall = !hasMarks(app) || width * height < 100 * LONGEST_INLINE;
  // RLE is the easier to read and to change, but a small macrocell tree can be a vast RLE.
  const format = (status?.population ?? 0n) < LONGEST_INLINE && isSmall ? "rle" : "mc";
  const file = await (from === generation
    ? stage.request("export", { format }, { signal })
    : stage.request("exportFrom", { from, format }, { signal }));
  // A comment that ends in a space goes on in the next line, but a snippet's lines lose such spaces.
  const pattern = file.replaceAll(" \n#C ", " ");
  return { attributes: from === generation ? [] : [["generation", String(generation)]], pattern, tags: [] };
}

export async function inlineOf(app: App, generation: bigint, signal: AbortSignal): Promise<Inline> {
  const { stage, status } = app;
  if (!status) return patternFrom(app, generation, generation, signal);
  const { notes, timeline } = status;
  const tags = [...labelTags(notes.labels), ...storedTags(notes)];
  if (tags.some(needsScript) && timeline.editedAt === timeline.start) {
    const { attributes, pattern } = await patternFrom(app, timeline.start, generation, signal);
    if ((await stage.request("storyOf", pattern, { signal })) === notes.story) {
      return { attributes: [["story", ""], ...attributes], pattern, tags: labelTags(notes.labels) };
    }
  }
  const from = startFor(tags, generation, timeline);
  if (from === null) {
    const snapshot = await stage.request("exportFile", { format: "snapshot" }, { signal });
    return { attributes: [["src", await dataAddress(await gzipped(snapshot))]], pattern: "", tags: [] };
  }
  const { attributes, pattern } = await patternFrom(app, from, generation, signal);
  return { attributes, pattern: tags.some(({ kind }) => kind === "script") ? withoutScript(pattern) : pattern, tags };
}
