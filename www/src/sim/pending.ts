/** The core's long work, for callers that may block. */

import type { Pending } from "#wasm/boundless.js";
import { errorOf, problem } from "../problems/problem.ts";

export function complete<Result>(pending: Pending<Result>): Result {
  try {
    for (;;) {
      const done = pending.run(Infinity);
      if (done) return done.value;
    }
  } finally {
    pending.free();
  }
}

/** A file's text. Past the longest string that it can hold, a browser may give none rather than throw. */
export function textOf(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  if (text === "" && bytes.length > 0) throw errorOf(problem("text-too-large"), RangeError);
  return text;
}
