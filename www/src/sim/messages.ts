/** Every message between the page and the worker. They travel in batches, in order. */

import type { Problem } from "../problems/problem.ts";
import type { Pursuit } from "./course.ts";
import type { Source } from "./source.ts";
import type { DatedFrame, Delay, Jump, Look, Settings, Status, Viewport } from "./types.ts";
import type { Keeping } from "./vault/keeping.ts";

/** The `engine` runs the universe, and the `scholar` studies copies of it. */
export type Post = "engine" | "scholar";

export type ToWorker =
  /**
   * The worker holds the Web Lock named `lifeline` for as long as it lives. A page's `first` warms up. Workers with one
   * `seed` give the same ids to the same things.
   */
  | {
      type: "start";
      module: WebAssembly.Module;
      lateUrl: string | null;
      lifeline: string | null;
      first: boolean;
      post: Post;
      seed: number | undefined;
    }
  /** `protocol.ts` has the kinds, with their arguments and results. */
  | { type: "request"; id: number; kind: string; args: unknown }
  | { type: "cancel"; id: number }
  /** Answers `outgrown`: the requests that follow are to be heard again. */
  | { type: "resume" }
  /** Stops play, and every step or play requested with a lower id. */
  | { type: "pause"; id: number }
  | { type: "settings"; settings: Partial<Settings> }
  /**
   * What the page wants drawn; null while nobody can see it, which also rests play. With `follow`,
   * a pattern or a spaceship that has outrun the viewport is drawn where it is.
   */
  | { type: "look"; viewport: Viewport | null; follow: boolean | Pursuit }
  /** Allows one more frame, and hands back an old frame's buffer. */
  | { type: "painted"; spare: ArrayBuffer | null };

/** Why play or a step ended without being asked to. */
export type Stop = { reason: "population"; cap: bigint } | { reason: "limit"; problem: Problem };

export type FromWorker =
  | { type: "result"; id: number; result: unknown }
  | { type: "failure"; id: number; problem: Problem }
  | { type: "cancelled"; id: number }
  | { type: "progress"; id: number; fraction: number }
  | { type: "ready" }
  | {
      type: "update";
      status: Status;
      playing: boolean;
      jump: Jump | null;
      delay: Delay | null;
      frame: DatedFrame | null;
    }
  /** Comes before the first update in each rule. */
  | { type: "rule"; look: Look }
  /** A request needs the larger module. It and all later ones have been dropped, and have changed nothing. */
  | { type: "outgrown"; id: number }
  /** A request waits for this rule's file, which `supplyRule` brings. */
  | { type: "wanted"; name: string }
  | { type: "stopped"; stop: Stop }
  /** The run carries on, but not as it was asked to. This outdates the warning before it, and null does only that. */
  | { type: "warning"; problem: Problem | null }
  | { type: "settled"; generation: bigint }
  /** What to load if the worker dies, which work that is, and how far to run it. */
  | { type: "checkpoint"; source: Source; work: string; generation?: bigint }
  | Keeping
  | { type: "crashed"; message: string };
