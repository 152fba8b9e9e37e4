/**
 * The guard against strobing patterns.
 *
 * WCAG 2.3.1 allows three flashes a second over a large area. Past that, each block is shown as
 * its running average, so a flashing area becomes a steady grey.
 */

import type { DatedFrame, Frame } from "../sim/types.ts";
import type { Theme } from "./layer.ts";
import type { Ink, Shader } from "./shading.ts";
import { blend, pixelOf } from "./theme.ts";

const SAMPLES = 1021;
/** The share of the view that must change back for a frame to count as half a flash. */
const LARGE_AREA = 0.2;
const HALF_FLASHES_A_SECOND = 6;

export class StrobeDetector {
  readonly #lit = new Uint8Array(SAMPLES);
  #reversals: number[] = [];

  /** Takes each new frame, and says whether the picture is strobing. */
  watch(frame: Frame, ink: Ink, now: number): boolean {
    const { width, height } = frame.viewport;
    let reversed = 0;
    for (let sample = 0; sample < SAMPLES; sample += 1) {
      // Golden-ratio steps do not fall in line with any pattern's stripes.
      const index = Math.floor(((sample * 0.6180339887) % 1) * width * height);
      const on = ink.at(frame, index % width, Math.floor(index / width)) >> 7;
      const history = (((this.#lit[sample] as number) << 1) | on) & 0b111;
      this.#lit[sample] = history;
      if (history === 0b101 || history === 0b010) reversed += 1;
    }
    this.#reversals = this.#reversals.filter((time) => now - time < 1000);
    if (reversed >= LARGE_AREA * SAMPLES) this.#reversals.push(now);
    return this.#reversals.length > HALF_FLASHES_A_SECOND;
  }
}

export class AverageShader implements Shader {
  #average = new Uint8Array(0);

  constructor(private readonly ink: Ink) {}

  shade(frame: DatedFrame, shades: Uint8Array): void {
    this.ink.fill(frame, shades);
    if (this.#average.length !== shades.length) this.#average = shades.slice();
    const average = this.#average;
    for (let index = 0; index < shades.length; index += 1) {
      average[index] = (7 * (average[index] as number) + (shades[index] as number)) >> 3;
    }
    shades.set(average);
  }

  palette(theme: Theme): Uint32Array {
    const [dead, live] = [pixelOf(theme.background), pixelOf(theme.cell)];
    return Uint32Array.from({ length: 256 }, (_, shade) => blend(dead, live, shade / 255));
  }
}
