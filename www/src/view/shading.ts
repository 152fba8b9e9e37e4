/**
 * Turns frames into shades: one byte a block, which a palette turns into a colour.
 *
 * The painter compares shades to find what changed, so it need not know how they were chosen.
 */

import { densityAt, unpackDensities } from "../sim/frame.ts";
import type { DatedFrame, Frame, Viewport } from "../sim/types.ts";
import type { Theme } from "./layer.ts";
import { blend, pixelOf } from "./theme.ts";

export interface Shader {
  /** Fills `shades`, which has a byte for each of the frame's blocks. Shade 0 is the background. */
  shade(frame: DatedFrame, shades: Uint8Array): void;
  palette(theme: Theme): Uint32Array;
}

/** How strongly blocks stand out from the background, from 0 to 255, whatever their colour. */
export interface Ink {
  at(frame: Frame, x: number, y: number): number;
  fill(frame: DatedFrame, strengths: Uint8Array): void;
}

export const plainInk: Ink = { at: densityAt, fill: unpackDensities };

/** The faintest that an occupied block is drawn, so that a lone glider can be seen. */
const FAINTEST = 0.6;

export function sameViewport(a: Viewport, b: Viewport): boolean {
  return a.x === b.x && a.y === b.y && a.scale === b.scale && a.width === b.width && a.height === b.height;
}

/** A block's shade is its density, and a live cell's is 255. */
export const plain: Shader = {
  shade: unpackDensities,

  palette(theme: Theme): Uint32Array {
    const [dead, live] = [pixelOf(theme.background), pixelOf(theme.cell)];
    // Life is sparse, so most of the contrast goes to the low densities.
    const strength = (shade: number): number => Math.min(1, FAINTEST + (1 - FAINTEST) * Math.sqrt(shade / 128));
    return Uint32Array.from({ length: 256 }, (_, shade) => (shade === 0 ? dead : blend(dead, live, strength(shade))));
  },
};
