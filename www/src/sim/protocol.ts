/** The requests that the page can make. Their types come from their handlers, so one without a handler cannot be written. */

import type { Handlers } from "#flavour/worker.ts";
import type { Handler } from "./worker/handler.ts";

export type RequestKind = keyof Handlers;
export type ArgsOf<Kind extends RequestKind> = Handlers[Kind] extends Handler<infer Args, unknown> ? Args : never;
export type ResultOf<Kind extends RequestKind> = Handlers[Kind] extends Handler<never, infer Result> ? Result : never;

export interface RequestOptions {
  /** Cancels the request, which then rejects with an `AbortError`. */
  readonly signal?: AbortSignal;
  /** Hears a job's progress, from 0 to 1, about ten times a second. */
  readonly onProgress?: (fraction: number) => void;
}
