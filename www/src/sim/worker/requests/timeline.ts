/** Moves along the timeline. The page's idea of the present lags behind, so these look at it for themselves. */

import type { Intent, Session } from "#wasm/boundless.js";
import { atOnce, edit, finish, type Handler, type Host, type Job, SLICE_SECONDS, travelJob } from "../handler.ts";
import { travel } from "./core.ts";

export type Rewound = "edit" | "start" | "start, without edits";

function isDrawing(session: Session, host: Host): boolean {
  return host.ink !== null || session.isMidStroke();
}

/** A move that the page makes by itself. While somebody is drawing it does nothing, and gives `declined`. */
function unbidden<Args, Result>(declined: Result, start: Handler<Args, Result>["start"]): Handler<Args, Result> {
  return {
    role: "travel",
    drags: true,
    *start(session, args, host): Job<Result> {
      return isDrawing(session, host) ? declined : yield* start(session, args, host);
    },
  };
}

/** Travels without ending the undo step. */
function* approach(target: bigint, intent: Intent, host: Host): Job<void> {
  host.stop();
  while (!host.paused && !host.advance(target, intent)) yield;
}

/** Goes to the first generation from `earliest` on that is empty, as the present is. False if it was paused. */
function* findDeath(session: Session, earliest: bigint, host: Host): Job<boolean> {
  let [alive, empty] = [earliest - 1n, session.generation()];
  let restedAt = host.now();
  // A run has seldom gone far past the end, so the search reaches back from there before it bisects.
  for (let reach = 1n; empty - alive > 1n || session.generation() !== empty; reach *= 4n) {
    const half = (empty - alive) / 2n;
    const probe = empty - (reach < half ? reach : half);
    while (!host.advance(probe, "jump") || host.now() > restedAt + SLICE_SECONDS * 1000) {
      yield;
      if (host.paused) return false;
      restedAt = host.now();
    }
    if (session.population() === 0n) empty = probe;
    else alive = probe;
  }
  return true;
}

export const timelineRequests = {
  scrub: travelJob((_session, target: bigint, host) => approach(target, "jump", host)),

  /** A frame of a replay. False if something else has edited, moved or paused the universe since the last. */
  replay: unbidden(false, function* (session, args: { edit: string | null; from: bigint; to: bigint }, host) {
    if (session.history().edit !== args.edit || session.generation() !== args.from) return false;
    yield* approach(args.to, "play", host);
    return !host.paused;
  }),

  /** Ends the undo step of a scrub or a replay, but not that of a stroke which has cut it short. */
  endTravel: edit(
    atOnce((session, _: null, host): void => {
      if (!isDrawing(session, host)) session.finish();
    }),
    { drags: true },
  ),

  /** Ends a run that has gone past where it settled, unless its cells have been edited since. */
  backToSettling: unbidden(undefined, function* (session, args: { branch: string; generation: bigint }, host) {
    if (session.history().branch === args.branch) yield* travel(session, args.generation, host);
  }),

  /** Goes back to the last edit before the present. From there, or from the start, it resets. */
  rewind: edit(function* (session, _: null, host): Job<Rewound> {
    const { start, editedAt } = session.history().timeline;
    if (session.generation() > editedAt) {
      yield* travel(session, editedAt, host);
      return editedAt > start ? "edit" : "start";
    }
    const hadEdits = session.timelineEdits().length > 0;
    host.stop();
    yield* finish(session.reset());
    return hadEdits ? "start, without edits" : "start";
  }),

  /**
   * Ends a run, and the timeline, at the generation when the last cell died, and gives that. Null if something is
   * alive, an edit lies ahead, the story pastes cells or somebody is drawing, and then play goes on.
   */
  backToDeath: unbidden(null, function* (session, _: null, host): Job<bigint | null> {
    const { timeline } = session.history();
    const [lastEdit = 0n] = session.timelineEdits();
    if (host.paused || lastEdit > session.generation() || session.population() > 0n || session.hasPastes()) return null;
    try {
      // Play stops only afterwards, so that the way back is part of the run's undo step.
      if (!(yield* findDeath(session, timeline.editedAt, host))) return null;
      session.endTimeline();
      return session.generation();
    } finally {
      host.stop();
      session.finish();
    }
  }),
};
