/**
 * The ways in which the worker can answer a request.
 *
 * Requests start in the order in which they were made. Arguments and results are structured
 * clones, and a thrown `Error` rejects the request with its problem.
 */

import type { Intent, Pending, Session } from "#wasm/boundless.js";
import { type Problem, problemOf } from "../../problems/problem.ts";
import type { Source } from "../source.ts";
import type { Settings } from "../types.ts";
import type { Clock } from "./clock.ts";
import { late } from "./late.ts";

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
  /** Changes at each pause. */
  readonly pausedThrough: number;
  readonly playing: boolean;
  /** The state that the stroke being drawn gives its cells; null between strokes. Play waits for null. */
  ink: number | null;
  readonly settings: Settings;
  readonly now: Clock;
  play(): void;
  /** Ends play, without touching the requests that wait. */
  stop(): void;
  /** Runs one slice towards `target`, and says whether the run is over. */
  advance(target: bigint, intent: Intent): boolean;
  /** Says that loading `source` would rebuild the universe as it is now. */
  rebuildFrom(source: Source): void;
  /** Lets play and later requests go on beside the current job, which has all that it needs from the session. */
  detach(): void;
  /** Cancels the request that the others are waiting for. */
  cancelCurrent(): void;
}

export interface Handler<Args, Result> {
  /**
   * Requests take turns, and play waits for them all. `edit` and `travel` change the universe; `read` and `glance`
   * do not, and a glance is never a person's command. An `aside` does not wait its turn, and nothing waits for it.
   */
  readonly role: "glance" | "read" | "edit" | "travel" | "aside";
  /** A person's edit: it stops a long jump rather than wait for it, and `pause()` cancels it once it is long itself. */
  readonly byHand?: boolean;
  /** It leaves the undo step of a stroke or a drag open. Any other change ends that. */
  readonly drags?: boolean;
  readonly start: (session: Session, args: Args, host: Host) => Job<Result>;
}

type Action<Args, Result> = (session: Session, args: Args, host: Host) => Result;

/** Runs the core's work to its end, a slice at a time. */
export function* finish<Result>(pending: Pending<Result>): Job<Result> {
  try {
    for (;;) {
      const done = pending.run(SLICE_SECONDS);
      if (done) return done.value;
      yield late.awaited();
    }
  } finally {
    pending.free();
  }
}

/** The problem behind an error that can be survived. A trap is thrown on. */
export function explain(error: unknown): Problem {
  if (error instanceof WebAssembly.RuntimeError) throw error;
  return problemOf(error);
}

/** Makes a job of an action that is done in its first slice. */
export function atOnce<Args, Result>(action: Action<Args, Result>): Action<Args, Job<Result>> {
  // biome-ignore lint/correctness/useYield: a job that is done in its first slice
  return function* (session, args, host) {
    return action(session, args, host);
  };
}

/** A quick answer that changes nothing. */
export function glance<Args, Result>(action: Action<Args, Result>): Handler<Args, Result> {
  return { role: "glance", start: atOnce(action) };
}

/** A long answer that changes nothing. */
export function read<Args, Result>(start: Action<Args, Job<Result>>): Handler<Args, Result> {
  return { role: "read", start };
}

/** A change. The page has the new status before the request resolves. */
export function edit<Args, Result>(
  start: Action<Args, Job<Result>>,
  manner: Pick<Handler<Args, Result>, "byHand" | "drags"> = {},
): Handler<Args, Result> {
  return { role: "edit", start, ...manner };
}

/** A move through time, which edits nothing. */
export function travelJob<Args, Result>(start: Action<Args, Job<Result>>): Handler<Args, Result> {
  return { role: "travel", start };
}

/** A job that starts at once, even during a jump, and takes turns with everything else. */
export function aside<Args, Result>(start: Action<Args, Job<Result>>): Handler<Args, Result> {
  return { role: "aside", start };
}

export const BY_HAND = { byHand: true };
export const DRAG = { byHand: true, drags: true };
