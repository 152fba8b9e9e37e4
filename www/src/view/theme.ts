/** Reads the canvas's colours from CSS, and turns them into pixels. */

import type { Theme } from "./layer.ts";

/**
 * The style sheet gives each `--life-*` colour to one property of a hidden probe. The browser then
 * resolves them, and a transition on the probe tells of every change, whatever caused it.
 */
export function readTheme(probe: HTMLElement): Theme {
  const style = getComputedStyle(probe);
  return {
    background: style.backgroundColor,
    text: style.color,
    cell: style.borderTopColor,
    young: style.borderRightColor,
    grid: style.borderBottomColor,
    accent: style.borderLeftColor,
  };
}

let scratch: CanvasRenderingContext2D | null = null;

/** Any CSS colour as an `ImageData` pixel, read as a little-endian word. */
export function pixelOf(colour: string): number {
  scratch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!scratch) return 0;
  scratch.clearRect(0, 0, 1, 1);
  scratch.fillStyle = colour;
  scratch.fillRect(0, 0, 1, 1);
  return new Uint32Array(scratch.getImageData(0, 0, 1, 1).data.buffer)[0] ?? 0;
}

/** The pixel that is `share` of the way from one to another. */
export function blend(from: number, to: number, share: number): number {
  let pixel = 0;
  for (const shift of [0, 8, 16, 24]) {
    const [a, b] = [(from >>> shift) & 255, (to >>> shift) & 255];
    pixel |= Math.round(a + (b - a) * share) << shift;
  }
  return pixel;
}
