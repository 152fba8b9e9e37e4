/** The requests that say what a pattern is. */

import { CensusTaker, Identifier, Trace } from "#wasm/boundless.js";
import type { Outlooks, Sample } from "../../findings.ts";
import type { Point, Rect, Viewport } from "../../types.ts";
import { backgroundJob, type Job, query, SLICE_SECONDS } from "../handler.ts";

/** The most work that goes into filling the graph's gaps. */
const TRACE_SECONDS = 4;

interface Search<Result> {
  run(seconds: number): Result | undefined;
  free(): void;
}

function* finish<Result>(search: Search<Result>): Job<Result> {
  try {
    for (;;) {
      const result = search.run(SLICE_SECONDS);
      if (result !== undefined) return result;
      yield undefined;
    }
  } finally {
    search.free();
  }
}

export const analysisRequests = {
  /** What the cells in a rectangle are, or all cells, and the generation that they were taken `from`. */
  identify: backgroundJob(function* (session, area: Rect | null) {
    const from = session.generation();
    return { ...(yield* finish(new Identifier(session, area))), from };
  }),
  /** The objects that there are now; null if there are too many cells. */
  census: backgroundJob((session, area: Rect | null) => finish(new CensusTaker(session, area))),
  /** A census of the one object at a cell, or of none. */
  objectAt: backgroundJob((session, cell: Point) => finish(CensusTaker.at(session, cell))),
  /** The population along the timeline, as far as a few seconds' work gets. */
  populations: backgroundJob((session, _: null) => {
    const trace = new Trace(session);
    let slices = TRACE_SECONDS / SLICE_SECONDS;
    const run = (seconds: number): Sample[] | undefined =>
      trace.run(seconds) || --slices <= 0 ? trace.samples() : undefined;
    return finish({ run, free: () => trace.free() });
  }),
  outlooks: query(
    (session, viewport: Viewport): Outlooks => ({
      generation: session.generation(),
      viewport,
      cells: session.outlooks(viewport),
    }),
  ),
};
