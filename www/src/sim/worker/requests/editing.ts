/** The editor's requests: shapes, selections, the clipboard and the timeline. */

import type { ExportFormat, Point, Rect, Viewport } from "../../types.ts";
import { edit, editJob, type Host, type Job, query, SLICE_SECONDS, travelJob } from "../handler.ts";

export type Transform = "flipX" | "flipY" | "clockwise" | "anticlockwise";
export type SelectionEdit = Transform | "invert" | "clearInside" | "clearOutside";
export type PasteMode = "or" | "copy" | "xor";

export interface Soup {
  readonly rect: Rect;
  /** From 0 to 1. */
  readonly density: number;
  readonly seed: bigint;
}

/** Travels without ending the undo step. */
function* approach(target: bigint, host: Host): Job<void> {
  host.stop();
  while (!host.paused && !host.advance(target)) yield;
}

/**
 * Edits of a selection give the rectangle that it is in afterwards. `shape`, `moveSelection`,
 * `scrub` and `replay` are parts of a drag, and are one undo step until `endStroke`.
 */
export const editingRequests = {
  /** Draws lines through the points, in place of the shape that this drag drew before. */
  shape: edit((session, points: Point[], host): void => {
    const first = host.ink === null;
    host.ink = true;
    session.shape(points, first);
  }),

  moveSelection: edit((session, { rect, to }: { rect: Rect; to: Point }, host): Rect => {
    host.ink = true;
    return session.moveSelection(rect, to);
  }),

  editSelection: edit(
    (session, args: { rect: Rect; edit: SelectionEdit }): Rect => session.editSelection(args.rect, args.edit),
  ),

  fillSelection: edit((session, { rect, density, seed }: Soup): Rect => session.fillSelection(rect, density, seed)),

  /** `pause()` cancels it, and then nothing changes. */
  advanceSelection: editJob(function* (session, args: { rect: Rect; inside: boolean; by: bigint }, host): Job<Rect> {
    host.stop();
    const advance = session.startAdvance(args.rect, args.inside, args.by);
    try {
      while (!advance.run(SLICE_SECONDS)) {
        yield;
        if (host.paused) return args.rect;
      }
      return session.endAdvance(advance);
    } finally {
      advance.free();
    }
  }),

  /** The smallest rectangle round the live cells in `rect`. */
  boundsWithin: query((session, rect: Rect): Rect | undefined => session.boundsWithin(rect)),

  /** The rectangle of the last selection edit that has not been undone. */
  editedSelection: query((session, _: null): Rect | undefined => session.editedSelection()),

  copySelection: query((session, rect: Rect): string => session.copySelection(rect)),

  /** Takes up the pattern in a text, or else the last copy. Its rectangle has its top left at (0, 0). */
  startPaste: query((session, text: string | undefined): { rect: Rect; warnings: string[] } => {
    const warnings = session.startPaste(text);
    return { rect: session.pasteRect(), warnings };
  }),

  transformPaste: query((session, transform: Transform): Rect => {
    session.transformPaste(transform);
    return session.pasteRect();
  }),

  /** The pending paste, packed as a frame is. */
  drawPaste: query((session, viewport: Viewport): Uint8Array => session.drawPaste(viewport)),

  stamp: edit((session, { at, mode }: { at: Point; mode: PasteMode }): void => session.stamp(at, mode)),

  endPaste: query((session, _: null): void => session.endPaste()),

  newSoup: edit((session, { rect, density, seed, name, comment }: Soup & { name: string; comment: string }): void =>
    session.newSoup(rect, density, seed, name, comment),
  ),

  scrub: travelJob((_session, target: bigint, host) => approach(target, host)),

  /** A frame of a replay. False if something else has moved or paused the universe since the last. */
  replay: travelJob(function* (session, { from, to }: { from: bigint; to: bigint }, host): Job<boolean> {
    if (session.generation() !== from) return false;
    yield* approach(to, host);
    return !host.paused;
  }),

  /** What other programs would lose from an export in this format. */
  caveat: query((session, format: Exclude<ExportFormat, "snapshot">): string | undefined => session.caveat(format)),

  /** The latest generations at which the timeline was edited. */
  timelineEdits: query((session, _: null): bigint[] => session.timelineEdits()),
};
