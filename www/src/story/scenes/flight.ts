/**
 * The camera's path between two views, however far apart: it rises until both are near, and comes down again.
 *
 * This is van Wijk and Nuij's path ("Smooth and efficient zooming and panning", 2003). With the view's width as a
 * height above the ground, it is a straight line of the hyperbolic plane. Along such a line, the zoom and the product
 * of zoom and position are both weighted sums of their values at the ends, and that form never overflows.
 */

import type { Camera } from "../../view/camera.ts";

/** How much the path prefers rising to panning: the square of the paper's ρ. */
const LIFT = 2;
const LONGEST_SECONDS = 6;

export interface Flight {
  /** A time for it that is easy to follow. It is 0 if the two views are the same. */
  readonly seconds: number;
  /** The camera after a share of the way, from 0 to 1. */
  at(share: number): Camera;
}

/** How far apart two cameras' centres are, in cell widths. */
function distance(from: Camera, to: Camera): number {
  const { skew, rise } = from.lattice;
  const [across, down] = [Number(to.view.x - from.view.x), Number(to.view.y - from.view.y)];
  const [before, after] = [cornerOf(from), cornerOf(to)];
  return Math.hypot(across + skew * down + before.x - after.x, rise * down + before.y - after.y);
}

/** Where the corner of the middle cell is, in cell widths from the centre. From far out it cannot be told. */
function cornerOf(camera: Camera): { x: number; y: number } {
  if (camera.scale > 0) return { x: 0, y: 0 };
  const { x, y } = camera.toDevice(camera.view);
  return { x: (x - camera.screen.width / 2) / camera.cellSize, y: (y - camera.screen.height / 2) / camera.cellSize };
}

/** sinh(share × length) / sinh(length). */
function weight(share: number, length: number): number {
  if (length === 0) return share;
  return (Math.exp((share - 1) * length) * Math.expm1(-2 * share * length)) / Math.expm1(-2 * length);
}

/** The two cameras have one screen. A `straight` flight does not rise, and pans and zooms evenly. */
export function flight(from: Camera, to: Camera, straight = false): Flight {
  const side = Math.sqrt(from.width * from.height);
  const [start, end] = [1 / from.zoom, 1 / to.zoom];
  const chord = Math.hypot((LIFT * distance(from, to)) / side, end - start);
  const length = 2 * Math.asinh(chord / (2 * Math.sqrt(start) * Math.sqrt(end)));

  const at = (share: number): Camera => {
    if (share >= 1 || length === 0) return to;
    if (share <= 0) return from;
    if (straight) return from.towards(to, share, from.zoom ** (1 - share) * to.zoom ** share);
    const [behind, ahead] = [weight(1 - share, length) * from.zoom, weight(share, length) * to.zoom];
    const zoom = behind + ahead;
    // A float holds a tiny share exactly, but not one that is nearly whole. So the nearer end is the base.
    return ahead < behind ? from.towards(to, ahead / zoom, zoom) : to.towards(from, behind / zoom, zoom);
  };
  return { seconds: length === 0 ? 0 : Math.min(LONGEST_SECONDS, 0.4 + 0.6 * Math.sqrt(length)), at };
}

/** Starts and ends gently. */
export function eased(share: number): number {
  return share >= 1 ? 1 : share * share * (3 - 2 * share);
}
