/** Fit and follow: cameras that keep a rectangle in the part of the canvas that no bar covers. */

import type { Rect } from "../sim/types.ts";
import type { Camera } from "./camera.ts";

/** CSS pixels at each edge of the canvas. */
export interface Insets {
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly left: number;
}

const MARGIN_CELLS = 10n;
/** Follow mode moves when the pattern leaves this share of the view, or shrinks below the next. */
const ROOMY = 0.94;
const LOST = 0.3;
/** The share of the view that the pattern has after a move. */
const COMFORTABLE = 0.72;
const GLIDE_MS = 350;

/** The insets, less if they would leave under a tenth of the canvas. */
function limited(camera: Camera, { top, right, bottom, left }: Insets): Insets {
  const across = Math.min(1, (camera.width * 0.9) / (left + right || 1));
  const down = Math.min(1, (camera.height * 0.9) / (top + bottom || 1));
  return { top: top * down, right: right * across, bottom: bottom * down, left: left * across };
}

export function fit(camera: Camera, rect: Rect, insets: Insets, share: number, maxZoom: number, minZoom = 0): Camera {
  const { top, right, bottom, left } = limited(camera, insets);
  const { width, height, ratio } = camera.screen;
  const clear = { width: width - (left + right) * ratio, height: height - (top + bottom) * ratio, ratio };
  const fitted = camera.resized(clear).fitted(rect, share, maxZoom, minZoom);
  return fitted.resized(camera.screen).panned((left - right) / 2, (top - bottom) / 2);
}

/** Whether any of `rect` is in the clear part of the canvas. */
export function inSight(camera: Camera, rect: Rect, { top, right, bottom, left }: Insets): boolean {
  const { x, y, width, height } = camera.rectToScreen(rect);
  return x + width >= left && y + height >= top && x <= camera.width - right && y <= camera.height - bottom;
}

/** Whether `rect` is within the middle `share` of the clear part of the canvas. */
function holds(camera: Camera, rect: Rect, insets: Insets, share: number): boolean {
  const { top, right, bottom, left } = limited(camera, insets);
  const { x, y, width, height } = camera.rectToScreen(rect);
  const spareX = ((1 - share) * (camera.width - left - right)) / 2;
  const spareY = ((1 - share) * (camera.height - top - bottom)) / 2;
  return (
    x >= left + spareX &&
    y >= top + spareY &&
    x + width <= camera.width - right - spareX &&
    y + height <= camera.height - bottom - spareY
  );
}

/**
 * Keeps the live cells and a margin in view. The camera rests until they come near an edge, and
 * then glides to where they have room, so an oscillating outline never shakes it.
 */
export class Follower {
  #glide: { from: Camera; to: Camera; startedAt: number } | null = null;

  get gliding(): boolean {
    return this.#glide !== null;
  }

  stop(): void {
    this.#glide = null;
  }

  next(camera: Camera, bounds: Rect, insets: Insets, maxZoom: number, now: number, animate: boolean): Camera {
    const needed = {
      x: bounds.x - MARGIN_CELLS,
      y: bounds.y - MARGIN_CELLS,
      width: bounds.width + 2n * MARGIN_CELLS,
      height: bounds.height + 2n * MARGIN_CELLS,
    };
    if (this.#glide?.to.screen !== camera.screen) this.#glide = null;
    const aim = this.#glide?.to ?? camera;
    const best = fit(camera, needed, insets, COMFORTABLE, maxZoom);
    if (!holds(aim, needed, insets, ROOMY) || aim.zoom < (best.zoom * LOST) / COMFORTABLE) {
      this.#glide = { from: camera, to: best, startedAt: now };
    }
    if (!this.#glide) return camera;
    const { from, to, startedAt } = this.#glide;
    const time = (now - startedAt) / GLIDE_MS;
    const between = from.towards(to, 1 - (1 - Math.min(1, time)) ** 2);
    if (animate && time < 1 && holds(between, needed, insets, 1)) return between;
    this.#glide = null;
    return to;
  }
}
