/** The requests of the element's methods that need the larger module, and the one that brings an embed's work there. */

import type { CellList, PasteMode, Transform } from "#wasm/boundless.js";
import type { Problem } from "../../../problems/problem.ts";
import { readSource, type Source } from "../../source.ts";
import type { Point, Rect } from "../../types.ts";
import { atOnce, edit, finish, type Job, read } from "../handler.ts";

export interface Pasting {
  readonly source: Source;
  readonly at: Point;
  readonly transforms: Transform[];
  readonly mode: PasteMode;
  readonly advance: bigint;
}

/** An embed's work, as the states that undo and redo reach, from the earliest. The last `undone` lie ahead. */
export interface Luggage {
  readonly snapshots: readonly string[];
  readonly undone: number;
  readonly playing: boolean;
}

/** As much as WebAssembly can hold. */
const NO_LIMIT_MIB = 3072;

export const scriptingRequests = {
  /** Gives the rule's name. `name` is the file's, for a text that has none. */
  addRule: read(atOnce((session, { text, name }: { text: string; name?: string }) => session.addRule(text, name))),

  cells: read((session, area: Rect | undefined): Job<CellList> => finish(session.cellsIn(area))),

  /** What the cells are, as the command's JSON. */
  report: read((session, _: null, host): Job<string> => {
    host.detach();
    return finish(session.report());
  }),

  /** Gives the warnings. */
  paste: edit(function* (session, { source, at, transforms, mode, advance }: Pasting): Job<Problem[]> {
    const bytes = (yield readSource(source)) as Uint8Array;
    return (yield* finish(session.place(bytes, at, transforms, mode, advance))).warnings;
  }),
};

export const movingRequests = {
  takeOver: edit(function* (session, { snapshots, undone, playing }: Luggage, host): Job<void> {
    // All this has kept within the limit once, and reading it takes more room for a moment.
    session.setMemoryLimit(NO_LIMIT_MIB);
    for (const snapshot of snapshots) yield* finish(session.load(new TextEncoder().encode(snapshot)));
    for (let step = 0; step < undone; step += 1) {
      const target = session.undo();
      while (target !== undefined && !host.advance(target, "jump")) yield;
      session.finish();
    }
    session.setMemoryLimit(host.settings.maxMemoryMiB);
    if (playing) host.play();
  }),
};
