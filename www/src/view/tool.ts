/** What the primary pointer does on the canvas. Wheel, pinch and the other buttons always navigate. */

import type { Point } from "../sim/types.ts";
import type { ScreenPoint } from "./camera.ts";

export interface Pointer {
  readonly cell: Point;
  /** CSS pixels from the canvas's top left. */
  readonly at: ScreenPoint;
  /** For the modifier keys and the pointer's type. */
  readonly event: PointerEvent;
}

export interface Drag {
  move(pointer: Pointer): void;
  /** The pointer was lifted, or a second finger has turned the drag into a pinch. */
  release?(pointer: Pointer): void;
}

export interface Tool {
  /** A CSS cursor, read again after every pointer event. */
  readonly cursor: string;
  /**
   * Starts a drag, or returns null to let it pan. A finger presses only once it has moved or
   * lifted, so a pinch never reaches the tool.
   */
  press(pointer: Pointer): Drag | null;
  /** The pointer moved with no button down, or left the canvas. */
  hover?(pointer: Pointer | null): void;
}
