/**
 * The ways in which the worker can answer a request.
 *
 * Requests start in the order in which they were made. Arguments and results are structured
 * clones, and a thrown `Error` rejects the request with its message.
 */

import type { Session } from "#wasm/boundless.js";
import type { Source } from "../source.ts";
import type { Settings } from "../types.ts";

/**
 * A long task. It works for at most `SLICE_SECONDS`, then yields its progress from 0 to 1 (or
 * nothing, if that is unknown), or a promise to be resumed with the value of. A cancelled job is
 * ended at its `yield`, so it frees its WebAssembly objects in a `finally` block.
 */
export type Job<Result> = Generator<number | undefined | Promise<unknown>, Result, unknown>;

/** How long the worker may go without hearing from the page. */
export const SLICE_SECONDS = 0.008;

/** What a handler may ask of the worker besides its session. */
export interface Host {
  /** Whether `pause()` was called after the current request was made. */
  readonly paused: boolean;
  /** Whether the stroke being drawn makes cells live; null between strokes. Play waits for null. */
  ink: boolean | null;
  readonly settings: Settings;
  play(): void;
  /** Ends play, without touching the requests that wait. */
  stop(): void;
  /** Runs one slice towards `target`, and says whether the run is over. */
  advance(target: bigint): boolean;
  /** Says that loading `source` would rebuild the universe as it is now. */
  rebuildFrom(source: Source): void;
}

export interface Handler<Args, Result> {
  /** `edit` and `travel` change the universe; later requests do not wait for `background`. */
  readonly role: "query" | "edit" | "travel" | "background";
  readonly start: (session: Session, args: Args, host: Host) => Job<Result>;
}

type Action<Args, Result> = (session: Session, args: Args, host: Host) => Result;

function atOnce<Args, Result>(action: Action<Args, Result>): Action<Args, Job<Result>> {
  // biome-ignore lint/correctness/useYield: a job that is done in its first slice
  return function* (session, args, host) {
    return action(session, args, host);
  };
}

/** A quick answer that changes nothing. */
export function query<Args, Result>(action: Action<Args, Result>): Handler<Args, Result> {
  return { role: "query", start: atOnce(action) };
}

/** A quick change. The page has the new status before the request resolves. */
export function edit<Args, Result>(action: Action<Args, Result>): Handler<Args, Result> {
  return { role: "edit", start: atOnce(action) };
}

/** A long change. Play and later requests wait for it. */
export function editJob<Args, Result>(start: Action<Args, Job<Result>>): Handler<Args, Result> {
  return { role: "edit", start };
}

/** A move through time, which edits nothing. Play and later requests wait for it. */
export function travelJob<Args, Result>(start: Action<Args, Job<Result>>): Handler<Args, Result> {
  return { role: "travel", start };
}

/**
 * A long task that takes turns with play and later requests. It copies what it needs from the
 * session before its first `yield`.
 */
export function backgroundJob<Args, Result>(start: Action<Args, Job<Result>>): Handler<Args, Result> {
  return { role: "background", start };
}
