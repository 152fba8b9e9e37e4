/** The requests that every worker answers, the embed's too. */

import type { Session } from "#wasm/boundless.js";
import { readSource, type Source } from "../../source.ts";
import type { ExportFormat, Loaded, Notes, Point, Stats, View } from "../../types.ts";
import { edit, editJob, type Host, type Job, query, travelJob } from "../handler.ts";

export interface Opening {
  readonly source: Source;
  readonly rule?: string | undefined;
  readonly generation?: bigint | undefined;
  readonly play?: boolean;
}

/** Ends play, goes to `target`, or as far as `pause()` allows, and returns the generation reached. */
export function* travel(session: Session, target: bigint, host: Host): Job<bigint> {
  host.stop();
  try {
    if (host.paused) return session.generation();
    while (!host.advance(target) && !host.paused) yield;
    return session.generation();
  } finally {
    session.finish();
  }
}

export const coreRequests = {
  /** Ends play, unless the source is refused. The other arguments say how the pattern starts. */
  load: editJob(function* (session, args: Opening, host): Job<Loaded> {
    const bytes = (yield readSource(args.source)) as Uint8Array;
    const loaded = session.load(bytes, args.rule);
    host.stop();
    if (args.rule === undefined) host.rebuildFrom(args.source);
    if (args.generation !== undefined) yield* travel(session, args.generation, host);
    if (args.play) host.play();
    return loaded;
  }),

  /** A negative count steps back, no further than the timeline's start. */
  step: travelJob((session, count: bigint, host) => {
    const target = session.generation() + count;
    return travel(session, target < 0n ? 0n : target, host);
  }),

  goTo: travelJob(travel),

  /** Does nothing, but like any request it starts a worker if there is none. */
  wake: query((_session, _: null): void => {}),

  play: query((_session, _: null, host): void => host.play()),

  reset: editJob(function* (session, _: null, host): Job<void> {
    host.stop();
    session.reset();
    if (host.settings.home !== null) yield* travel(session, host.settings.home, host);
  }),

  clear: edit((session, _: null, host): void => {
    host.stop();
    session.clear();
  }),

  undo: editJob(function* (session, _: null, host): Job<void> {
    host.stop();
    const target = session.undo();
    if (target !== undefined) yield* travel(session, target, host);
  }),

  redo: editJob(function* (session, _: null, host): Job<void> {
    host.stop();
    const target = session.redo();
    if (target !== undefined) yield* travel(session, target, host);
  }),

  setRule: edit((session, rule: string): void => session.setRule(rule)),

  /** The canonical spelling of a rule. Rejects with the reason if it is not one. */
  checkRule: query((session, rule: string): string => session.checkRule(rule)),

  setNotes: edit((session, notes: Notes): void => session.setNotes(notes)),

  /**
   * Draws lines through the points. `toggle` is the opposite of the stroke's first cell. Play
   * waits until `endStroke`, and all that comes before it is one undo step.
   */
  stroke: edit((session, args: { points: Point[]; ink: boolean | "toggle" }, host): void => {
    const [first] = args.points;
    if (!first) return;
    host.ink ??= args.ink === "toggle" ? !session.isAlive(first) : args.ink;
    session.stroke(args.points, host.ink);
  }),

  endStroke: edit((session, _: null, host): void => {
    host.ink = null;
    session.finish();
  }),

  stats: query((session, _: null): Stats => ({ ...session.summary(), ...session.count() })),

  /** A snapshot also keeps `view`, and with `past` what reset and stepping back need. */
  export: query((session, args: { format: ExportFormat; view?: View; past?: boolean }): string =>
    args.format === "snapshot" ? session.snapshot(args.view, args.past ?? false) : session.export(args.format),
  ),
};
