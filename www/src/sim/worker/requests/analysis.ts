/** The requests that say what a pattern is. */

import { CensusTaker, Identifier } from "#wasm/boundless.js";
import type { Outlooks } from "../../findings.ts";
import type { Point, Rect, Viewport } from "../../types.ts";
import { backgroundJob, type Job, query, SLICE_SECONDS } from "../handler.ts";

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
  /** What the cells in a rectangle are, or all cells. */
  identify: backgroundJob((session, area: Rect | null) => finish(new Identifier(session, area))),
  /** The objects that there are now; null if there are too many cells. */
  census: backgroundJob((session, area: Rect | null) => finish(new CensusTaker(session, area))),
  /** A census of the one object at a cell, or of none. */
  objectAt: backgroundJob((session, cell: Point) => finish(CensusTaker.at(session, cell))),
  outlooks: query(
    (session, viewport: Viewport): Outlooks => ({
      generation: session.generation(),
      viewport,
      cells: session.outlooks(viewport),
    }),
  ),
};
