// What an action is, and what it and its checks are given.

import type { Model } from "./model.ts";
import type { Storage } from "./storage.ts";
import type { Screen, Tab } from "./tab.ts";

export type Pace = "paused" | "playing" | "jumping";

export const PAUSED = ["paused"] as const;
export const NO_JUMP = ["paused", "playing"] as const;

export interface Turn {
  readonly model: Model;
  readonly storage: Storage;
  readonly tab: Tab;
  readonly pace: Pace;
  /** The screen when it was last at rest. */
  readonly before: Screen;
  readonly random: (below: number) => number;
}

export interface Action {
  /** How often it comes in a round. */
  readonly times: number;
  /** It is done only at these paces. */
  readonly paces?: readonly Pace[];
  /** Gives a file to open first, unless what is on the screen will do. */
  readonly needs?: (shown: Screen, random: Turn["random"]) => string | false;
  /** Gives false if there was nothing to do it to. */
  readonly run: (turn: Turn) => Promise<unknown>;
}
