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

/** Shows the tags of its own kinds. */
export interface Part {
  /** Hears all the tags at first, and again whenever any has changed. */
  take(tags: readonly Tag[]): void;
}
