/** Drawings on top of the cells: selections, previews, highlights. */

import type { DatedFrame, Frame, Point } from "../sim/types.ts";
import type { Camera } from "./camera.ts";

/** CSS colours, from the element's `--life-*` custom properties. */
export interface Theme {
  readonly background: string;
  readonly cell: string;
  /** Newborn cells, when colouring by age. */
  readonly young: string;
  readonly grid: string;
  readonly accent: string;
  readonly text: string;
}

export interface Scene {
  readonly camera: Camera;
  /** The frame on show. Do not keep it: its buffer is reused. */
  readonly frame: DatedFrame | null;
  readonly theme: Theme;
  /** Null where cells are plain squares of one colour. */
  readonly preview: Preview | null;
}

/** Paints the cells of a frame whose viewport counts from `origin`, in the rule's shapes and colours. */
export type Preview = (context: CanvasRenderingContext2D, frame: Frame, origin: Point) => void;

/**
 * Paints on a clear canvas, in CSS pixels, whenever the camera, the frame or the theme changes.
 * The context's state is restored afterwards.
 */
export type Layer = (context: CanvasRenderingContext2D, scene: Scene) => void;
