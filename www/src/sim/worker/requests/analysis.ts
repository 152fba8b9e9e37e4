/** The requests that say what a pattern is. */

import type { Session } from "#wasm/boundless.js";
import type { Outlooks, Sample } from "../../findings.ts";
import type { Point, Rect, Viewport } from "../../types.ts";
import type { Clock } from "../clock.ts";
import { finish, glance, type Job, read, SLICE_SECONDS } from "../handler.ts";

/** The most work that goes into filling the graph's gaps. */
const TRACE_MS = 4000;
/** Up to this many generations are all counted. */
const COUNTED_IN_FULL = 8192n;
/** Of more, every 2^n-th is counted, which HashLife is quickest at: at least half of 2 to this power. */
const SAMPLE_BITS = 11;

/** The population along the timeline, as far as a few seconds' work and the memory allow. */
function* populations(session: Session, now: Clock): Job<Sample[]> {
  const { start, end } = session.history().timeline;
  const stride = end - start <= COUNTED_IN_FULL ? 1n : 1n << BigInt((end - start).toString(2).length - SAMPLE_BITS);
  const samples: Sample[] = [];
  const startedAt = now();
  try {
    for (let [generation, restedAt] = [start, startedAt]; generation <= end && restedAt < startedAt + TRACE_MS; ) {
      if (session.goTo(generation, SLICE_SECONDS, "play")) {
        samples.push({ generation, population: session.population() });
        generation += stride;
      }
      if (now() < restedAt + SLICE_SECONDS * 1000) continue;
      yield;
      restedAt = now();
    }
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
  }
  return samples;
}

export const analysisStudies = {
  /** What the cells in a rectangle are, or all cells, and the generation that they were taken `from`. */
  identify: read(function* (session, area: Rect | null) {
    const from = session.generation();
    return { ...(yield* finish(session.identify(area))), from };
  }),
  /** What all the cells are at an earlier generation of the timeline. */
  identifyFrom: read(function* (session, from: bigint) {
    while (!session.goTo(from, SLICE_SECONDS, "jump")) yield;
    return { ...(yield* finish(session.identify())), from };
  }),
  /** The objects that there are now; null if there are too many cells. */
  census: read((session, area: Rect | null) => finish(session.census(area))),
  countStates: read(function* (session, _: null) {
    return { generation: session.generation(), counts: yield* finish(session.countStates()) };
  }),
  populations: read((session, _: null, host) => populations(session, host.now)),
};

/** These look at a small window, so they need no copy of the pattern. */
export const analysisRequests = {
  /** A census of the one object at a cell, or of none. */
  objectAt: read((session, cell: Point, host) => {
    host.detach();
    return finish(session.objectAt(cell));
  }),
  outlooks: glance((session, viewport: Viewport): Outlooks => session.outlooks(viewport)),
};
