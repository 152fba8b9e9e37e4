/** The requests of the element's methods that need the larger module, and those that bring the work there. */

import type { CellList, PasteMode, Transform } from "#wasm/boundless.js";
import type { Problem } from "../../../problems/problem.ts";
import { readSource, type Source } from "../../source.ts";
import type { Point, Rect } from "../../types.ts";
import { atOnce, edit, finish, glance, type Job, read } from "../handler.ts";
import { coreRequests, type Opening, type Stroke } from "./core.ts";

export interface Pasting {
  readonly source: Source;
  readonly at: Point;
  readonly transforms: Transform[];
  readonly mode: PasteMode;
  readonly advance: bigint;
}

/** A state that undo or redo reaches. With no text, it is the empty universe that every worker starts with. */
export interface Step {
  readonly text: string | null;
  readonly work: string;
}

/** Something that the app's prelude did. A run goes to its generation. */
export type Deed =
  | { readonly kind: "run"; readonly args: bigint }
  | { readonly kind: "load"; readonly args: Opening }
  | { readonly kind: "stroke"; readonly args: Stroke }
  | { readonly kind: "endStroke"; readonly args: null };

/** What a lean worker held, as steps from the earliest. The last `undone` lie ahead. */
export interface Luggage {
  readonly steps: readonly Step[];
  readonly undone: number;
  /** What is to be done after those. */
  readonly deeds?: readonly Deed[];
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
  /** Does nothing, but only the larger module answers it, so an embed moves there. */
  enlarge: glance((_session, _: null): void => {}),

  takeOver: edit(function* (session, { steps, undone, deeds = [], playing }: Luggage, host): Job<void> {
    // All this has kept within the limit once, and reading it takes more room for a moment.
    session.setMemoryLimit(NO_LIMIT_MIB);
    // Unlike other travel, no pause cuts this short.
    const reach = function* (target: bigint | undefined): Job<void> {
      while (target !== undefined && !host.advance(target, "jump")) yield;
      session.finish();
    };
    for (const { text, work } of steps) {
      if (text !== null) yield* finish(session.load(new TextEncoder().encode(text)));
      session.carryOn(work);
    }
    for (let step = 0; step < undone; step += 1) yield* reach(session.undo());
    for (const { kind, args } of deeds) {
      if (kind !== "run") yield* coreRequests[kind].start(session, args as never, host);
      // A run of no length would still cut a stroke in two.
      else if (args !== session.generation()) yield* reach(args);
    }
    session.setMemoryLimit(host.settings.maxMemoryMiB);
    if (playing) host.play();
  }),
};
