/** The latest frame as a picture with one pixel a block, updated only where it changed. */

import { wordsOf } from "../sim/frame.ts";
import type { DatedFrame, Viewport } from "../sim/types.ts";
import type { ScreenRect } from "./camera.ts";
import { type Shader, sameViewport } from "./shading.ts";

/** Changes are found in bands of this many rows, each giving at most one rectangle. */
const BAND = 32;

/** Changes a frame's shades before they are coloured. */
export type Retouch = (shades: Uint8Array, viewport: Viewport) => void;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser gave no canvas to draw on.");
  return context;
}

export class Sheet {
  readonly canvas = document.createElement("canvas");
  viewport: Viewport | null = null;

  readonly #context = contextOf(this.canvas);
  #image = new ImageData(1, 1);
  #palette: Uint32Array | null = null;
  #shades = new Uint8Array(0);
  #previous = new Uint8Array(0);

  /** A byte for each block. */
  get shades(): Uint8Array {
    return this.#shades;
  }

  /** Returns the rectangles of blocks that changed, or null if the whole picture is new. */
  update(frame: DatedFrame, shader: Shader, palette: Uint32Array, retouch?: Retouch): ScreenRect[] | null {
    const { viewport } = frame;
    const { width, height } = viewport;
    const comparable = this.viewport !== null && sameViewport(this.viewport, viewport) && palette === this.#palette;
    if (width !== this.#image.width || height !== this.#image.height) {
      Object.assign(this.canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#shades = new Uint8Array(width * height);
      this.#previous = new Uint8Array(width * height);
    }
    this.viewport = viewport;
    this.#palette = palette;
    [this.#shades, this.#previous] = [this.#previous, this.#shades];
    shader.shade(frame, this.#shades);
    retouch?.(this.#shades, viewport);
    const changes = comparable ? changedRects(this.#previous, this.#shades, width) : null;
    for (const rect of changes ?? [{ x: 0, y: 0, width, height }]) this.#colour(rect, palette);
    return changes;
  }

  #colour({ x, y, width, height }: ScreenRect, palette: Uint32Array): void {
    const shades = this.#shades;
    const image = this.#image;
    const pixels = new Uint32Array(image.data.buffer);
    for (let row = y; row < y + height; row += 1) {
      const start = row * image.width + x;
      for (let index = start; index < start + width; index += 1) {
        pixels[index] = palette[shades[index] as number] as number;
      }
    }
    this.#context.putImageData(image, 0, 0, x, y, width, height);
  }
}

/** Rectangles that cover every byte in which two pictures differ. `width` is a multiple of 4. */
export function changedRects(before: Uint8Array, after: Uint8Array, width: number): ScreenRect[] {
  const [old, fresh] = [wordsOf(before), wordsOf(after)];
  const stride = width / 4;
  const rows = after.length / width;
  const rects: ScreenRect[] = [];
  for (let y = 0; y < rows; y += BAND) {
    const height = Math.min(BAND, rows - y);
    let [left, right] = [stride, 0];
    for (let start = y * stride; start < (y + height) * stride; start += stride) {
      // Only the words outside what is known to have changed need looking at.
      let first = 0;
      while (first < left && old[start + first] === fresh[start + first]) first += 1;
      if (first === stride) continue;
      left = first;
      let end = stride;
      while (end > right && old[start + end - 1] === fresh[start + end - 1]) end -= 1;
      right = end;
    }
    if (left < right) rects.push({ x: left * 4, y, width: (right - left) * 4, height });
  }
  return rects;
}

/** In two parts: while Chromium prints, it takes one clearing of a whole canvas for white paint, which hides what is below. */
export function wipe(context: CanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  context.clearRect(0, 0, width, 1);
  context.clearRect(0, 1, width, height);
}
