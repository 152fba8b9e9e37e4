/** What the parts of a story have in common. */

import type { Stage } from "../element/stage.ts";
import type { Tag } from "./tags.ts";

/** Where a story is told. */
export interface Setting {
  readonly stage: Stage;
  readonly element: HTMLElement;
  /** The box in the element's shadow tree that holds the canvas and the controls. */
  readonly frame: HTMLElement;
}

/** A method's place in the element's line. Later calls wait for `end`, so its own requests go by `client.ask`. */
export interface Turn {
  /** Resolves when the calls before it are over. */
  readonly come: Promise<unknown>;
  readonly end: () => void;
  /** The client's `lastPause` and the director's `moves`, as they were at the call. */
  readonly lastPause: number;
  readonly moves: number;
}

/** Shows the tags of its own kinds. */
export interface Part {
  /** Hears all the tags at first, and again whenever any has changed. */
  take(tags: readonly Tag[]): void;
}
