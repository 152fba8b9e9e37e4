/** What the worker's other parts ask of the graphics card. An embed's first worker has none. */

import type { Problem } from "../../../problems/problem.ts";
import type { Settings, Viewport } from "../../types.ts";
import type { Alarm } from "../clock.ts";

export interface CardPart {
  /** Whether the engine can do nothing more until the card has answered. */
  readonly busy: boolean;
  /** The worker's alarm, which waits while the card is busy, and rings when it has done. */
  readonly alarm: Alarm;
  /** Gives a slice to fetching the cells if they are `still`, or else a missing picture. Says whether that is done. */
  tend(still: boolean, settings: Pick<Settings, "engine">): boolean;
  /** Why another engine stands in for it, while one does. */
  refusal(): Problem | undefined;
  /** Says what is on the screen. If that cannot be drawn yet, it gives a viewport to draw meanwhile. */
  insteadOf(sight: Viewport): Viewport | undefined;
  /** How long the card has worked since this was last asked. */
  takeMs(): number;
}
