// What an action and its checks are given.

import type { Model } from "./model.ts";
import type { Storage } from "./storage.ts";
import type { Screen, Tab } from "./tab.ts";

export type Pace = "paused" | "playing" | "jumping";

export interface Turn {
  readonly model: Model;
  readonly storage: Storage;
  readonly tab: Tab;
  readonly pace: Pace;
  /** The screen when it was last at rest. */
  readonly before: Screen;
  readonly random: (below: number) => number;
}
