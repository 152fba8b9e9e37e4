/** Moves along the timeline whose goal depends on the present, of which the page's idea lags behind a run. */

import type { Session } from "#wasm/boundless.js";
import { edit, finish, type Host, type Job, SLICE_SECONDS, travelJob } from "../handler.ts";
import { travel } from "./core.ts";

export type Rewound = "edit" | "start" | "start, without edits";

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
   * alive, or an edit lies ahead, and then play goes on.
   */
  backToDeath: travelJob(function* (session, _: null, host): Job<bigint | null> {
    const { timeline } = session.history();
    const [lastEdit = 0n] = session.timelineEdits();
    if (host.paused || lastEdit > session.generation() || session.population() > 0n) return null;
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
