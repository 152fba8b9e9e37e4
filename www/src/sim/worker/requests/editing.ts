/** The editor's requests: shapes, selections, the clipboard and the timeline. */

import type { Format, NamedEdit, Pasted, PasteMode, RuleParts, Transform } from "#wasm/boundless.js";
import type { Problem } from "../../../problems/problem.ts";
import { readSource, type Source } from "../../source.ts";
import type { Frame, Point, Rect, Viewport } from "../../types.ts";
import { aside, atOnce, BY_HAND, DRAG, edit, finish, glance, type Job, read } from "../handler.ts";
import { type Export, type Opening, travel, written } from "./core.ts";

export interface Soup {
  readonly rect: Rect;
  /** From 0 to 1. */
  readonly density: number;
  readonly seed: bigint;
  /** Without one, cells take state 1, or any at random in a table's rule. */
  readonly state?: number | undefined;
}

/**
 * Edits of a selection give the rectangle that it is in afterwards. `shape` and `moveSelection`
 * are parts of a drag, and are one undo step until `endStroke`.
 */
export const editingRequests = {
  clear: edit((session, _: null, host): Job<void> => {
    host.stop();
    return finish(session.clear());
  }, BY_HAND),

  joinRule: glance((session, parts: RuleParts): string => session.joinRule(parts)),

  /** Draws lines through the points, in place of the shape that this drag drew before. */
  shape: edit((session, { points, state }: { points: Point[]; state: number }, host): Job<void> => {
    host.ink = 1;
    return finish(session.shape(points, state));
  }, DRAG),

  moveSelection: edit((session, { rect, to }: { rect: Rect; to: Point }, host): Job<Rect> => {
    host.ink = 1;
    return finish(session.moveSelection(rect, to));
  }, DRAG),

  editSelection: edit(
    (session, args: { rect: Rect; edit: NamedEdit; state?: number }): Job<Rect> =>
      finish(session.editSelection(args.rect, args.edit, args.state)),
    BY_HAND,
  ),

  fillSelection: edit(
    (session, { rect, density, seed, state }: Soup): Job<Rect> =>
      finish(session.fillSelection(rect, density, seed, state)),
    BY_HAND,
  ),

  advanceSelection: edit((session, args: { rect: Rect; inside: boolean; by: bigint }, host): Job<Rect> => {
    host.stop();
    return finish(session.advanceSelection(args.rect, args.inside, args.by));
  }, BY_HAND),

  /** The person has let go of the selection, so the next one takes all the cells that it covers. */
  dropSelection: glance((session, _: null): void => session.dropSelection()),

  /** The smallest rectangle round the live cells in `rect`. */
  boundsWithin: read(function* (session, rect: Rect): Job<Rect | undefined> {
    return (yield* finish(session.boundsWithin(rect))) ?? undefined;
  }),

  /** The rectangle of the last selection edit that has not been undone. */
  editedSelection: glance((session, _: null): Rect | undefined => session.editedSelection()),

  /** Undoes the status's `edit` and all that has run since. Does nothing if another edit has followed it. */
  revert: edit(function* (session, id: string, host): Job<void> {
    host.stop();
    const target = session.revert(id);
    if (target !== undefined) yield* travel(session, target, host);
  }, BY_HAND),

  /** Gives the copy's text, or null if that has more than `longest` characters. It can be pasted either way. */
  copySelection: read(
    (session, { rect, longest }: { rect: Rect; longest: number }): Job<string | null> =>
      finish(session.copySelection(rect, longest)),
  ),

  /** Takes up the pattern in a text, or else the last copy. */
  startPaste: read(
    (session, text: string | undefined): Job<Pasted> =>
      finish(session.startPaste(text === undefined ? text : new TextEncoder().encode(text))),
  ),

  transformPaste: read((session, transform: Transform): Job<Rect> => finish(session.transformPaste(transform))),

  drawPaste: glance((session, viewport: Viewport): Frame => session.drawPaste(viewport)),

  stamp: edit(
    (session, { at, mode }: { at: Point; mode: PasteMode }): Job<void> => finish(session.stamp(at, mode)),
    BY_HAND,
  ),

  endPaste: glance((session, _: null): void => session.endPaste()),

  /** Without a `rule`, it is in the one in force. */
  newSoup: edit(
    (
      session,
      {
        rect,
        density,
        seed,
        name,
        comment,
        state,
        rule,
      }: Soup & { name: string; comment: string; rule?: string | undefined },
    ): Job<void> => finish(session.newSoup(rect, density, seed, name, comment, state, rule)),
    BY_HAND,
  ),

  /** Rejects as `load` would, but opens nothing, and does not wait for a jump. */
  vet: aside(function* (own, { source, defaultRule, choice }: Opening, host): Job<void> {
    const bytes = (yield readSource(source)) as Uint8Array;
    const session = own.sibling();
    try {
      session.setMemoryLimit(Math.max(own.spareMemory(), host.settings.maxMemoryMiB / 2));
      yield* finish(session.load(bytes, undefined, defaultRule, undefined, choice));
    } finally {
      session.free();
    }
  }),

  /** The titles of the patterns in a zip or a post, if it holds several. */
  choices: aside(function* (session, source: Source): Job<string[]> {
    return yield* finish(session.choices((yield readSource(source)) as Uint8Array));
  }),

  /** Cancels the request that the state's `delay` is about. */
  giveUp: aside(atOnce((_session, _: null, host): void => host.cancelCurrent())),

  /** As `export`, but the page need not copy the text. */
  exportFile: read(function* (session, wanted: Export): Job<Blob> {
    return new Blob([yield* written(session, wanted)]);
  }),

  /** What other programs would lose from an export in this format. */
  caveat: read((session, format: Format): Job<Problem | null> => finish(session.caveat(format))),

  /** The latest generations at which the timeline was edited. */
  timelineEdits: glance((session, _: null): bigint[] => session.timelineEdits()),
};
