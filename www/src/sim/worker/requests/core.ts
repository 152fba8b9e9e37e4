/** The requests that every worker answers, the embed's too. */

import type { Intent, Session } from "#wasm/boundless.js";
import { textOf } from "../../pending.ts";
import { readSource, type Source } from "../../source.ts";
import type { ExportFormat, Loaded, Point, Stats, View } from "../../types.ts";
import { atOnce, DRAG, edit, finish, glance, type Handler, type Host, type Job, read, travelJob } from "../handler.ts";

export interface Opening {
  readonly source: Source;
  readonly rule?: string | undefined;
  /** The rule of a pattern that names none, in place of Life. */
  readonly defaultRule?: string | undefined;
  /** Keeps this source's marks, whatever the setting says. */
  readonly marks?: boolean;
  readonly fileName?: string | undefined;
  /** Which pattern, counting from 0, if the source has several. */
  readonly choice?: number | undefined;
  /** The id of the work that this brings back, if it is no new one. */
  readonly work?: string | undefined;
  readonly generation?: bigint | undefined;
  readonly play?: boolean;
}

/** Ends play, goes to `target`, or as far as `pause()` allows, and returns the generation reached. */
export function* travel(session: Session, target: bigint, host: Host, intent: Intent = "jump"): Job<bigint> {
  host.stop();
  try {
    if (host.paused) return session.generation();
    while (!host.advance(target, intent) && !host.paused) yield;
    return session.generation();
  } finally {
    session.finish();
  }
}

/** The step is used up whether or not its generation is reached, so only a pause that comes on the way ends it. */
function retracing(way: "undo" | "redo"): Handler<null, void> {
  return edit(function* (session, _: null, host): Job<void> {
    host.stop();
    const [target, { pausedThrough }] = [session[way](), host];
    if (target === undefined) return;
    try {
      while (!host.advance(target, "jump") && host.pausedThrough === pausedThrough) yield;
    } finally {
      session.finish();
    }
  });
}

/** A snapshot also keeps `view`, and with `past` what reset and stepping back need. */
export interface Export {
  readonly format: ExportFormat;
  readonly view?: View;
  readonly past?: boolean;
}

export function written(session: Session, { format, view, past = false }: Export): Job<Uint8Array<ArrayBuffer>> {
  return finish(session.export(format, view, past));
}

export interface Stroke {
  readonly points: Point[];
  /** A state; or `toggle`, which draws with `pen` unless the stroke's first cell has that state, and then erases. */
  readonly ink: number | boolean | "toggle";
  readonly pen?: number;
}

export const coreRequests = {
  /** Ends play, unless the source is refused. The other arguments say how the pattern starts. */
  load: edit(function* (session, args: Opening, host): Job<Loaded> {
    const bytes = (yield readSource(args.source)) as Uint8Array;
    let loaded: Loaded;
    try {
      if (args.marks) session.setMarks(true);
      loaded = yield* finish(
        session.load(bytes, args.rule, args.defaultRule, args.fileName, args.choice, host.settings.story),
      );
    } finally {
      if (args.marks) session.setMarks(host.settings.marks);
    }
    if (args.work) session.carryOn(args.work);
    host.stop();
    if ((args.rule ?? args.defaultRule ?? args.choice) === undefined && !args.marks) host.rebuildFrom(args.source);
    if (args.generation !== undefined) yield* travel(session, args.generation, host);
    if (args.play) host.play();
    return loaded;
  }),

  /** A negative count steps back, no further than the timeline's start. */
  step: travelJob((session, count: bigint, host) => {
    const target = session.generation() + count;
    return travel(session, target < 0n ? 0n : target, host, "step");
  }),

  goTo: travelJob((session, target: bigint, host) => travel(session, target, host, "step")),

  /** Does nothing, but like any request it starts a worker if there is none. */
  wake: glance((_session, _: null): void => {}),

  play: glance((_session, _: null, host): void => host.play()),

  reset: edit(function* (session, _: null, host): Job<void> {
    host.stop();
    yield* finish(session.reset());
    if (host.settings.home !== null) yield* travel(session, host.settings.home, host);
  }),

  undo: retracing("undo"),

  redo: retracing("redo"),

  setRule: edit((session, rule: string): Job<void> => finish(session.setRule(rule))),

  /** Draws lines through the points. Play waits until `endStroke`, and all that comes before it is one undo step. */
  stroke: edit(function* (session, { points, ink, pen = 1 }: Stroke, host): Job<void> {
    const [first] = points;
    if (!first) return;
    host.ink ??= ink !== "toggle" ? Number(ink) : session.stateAt(first) === pen ? 0 : pen;
    yield* finish(session.stroke(points, host.ink));
  }, DRAG),

  /** One cell, as an undo step of its own. */
  setState: edit(function* (session, { at, state }: { at: Point; state: number }): Job<void> {
    yield* finish(session.stroke([at], state));
    session.finish();
  }),

  stateAt: glance((session, cell: Point): number => session.stateAt(cell)),

  isAlive: glance((session, cell: Point): boolean => session.isAlive(cell)),

  endStroke: edit(
    atOnce((session, _: null, host): void => {
      host.ink = null;
      session.finish();
    }),
    { drags: true },
  ),

  stats: glance((session, _: null): Stats => ({ ...session.summary(), ...session.count() })),

  standing: glance((session, _: null, { playing }) => ({ ...session.history(), playing })),

  export: read(function* (session, wanted: Export): Job<string> {
    return textOf(yield* written(session, wanted));
  }),
};
