/** Lays a frame's dyes and envelopes over another shader's shades, of which it takes the last few for itself. */

import { wordsOf } from "../../sim/frame.ts";
import type { DatedFrame } from "../../sim/types.ts";
import type { Theme } from "../layer.ts";
import type { Shader } from "../shading.ts";
import { blend, pixelOf } from "../theme.ts";
import { groundOf, VISIBLE, visibleOn } from "./colours.ts";

/** A frame's tints are 1 to 8 for the cells of each dye, and 9 to 16 for the ground of each envelope. */
const COLOURS = 8;
/** The shades that are left to the other shader. */
export const UNTINTED = 255 - 2 * COLOURS;
const ENVELOPE_STRENGTH = 0.26;

export class TintShader implements Shader {
  /** `colours` are pixels, in the order of the tints. */
  constructor(
    private readonly under: Shader,
    private readonly colours: readonly number[],
  ) {}

  shade(frame: DatedFrame, shades: Uint8Array): void {
    this.under.shade(frame, shades);
    const tints = frame.dyeing?.tints ?? new Uint8Array(shades.length);
    const [shadeWords, tintWords] = [wordsOf(shades), wordsOf(tints)];
    for (let word = 0; word < shadeWords.length; word += 1) {
      if (shadeWords[word] === 0 && tintWords[word] === 0) continue;
      for (let at = 4 * word; at < 4 * word + 4; at += 1) {
        const tint = tints[at] as number;
        shades[at] = tint === 0 ? Math.min(shades[at] as number, UNTINTED) : UNTINTED + tint;
      }
    }
  }

  palette(theme: Theme): Uint32Array {
    const palette = this.under.palette(theme).slice();
    const [ground, background] = [groundOf(theme), pixelOf(theme.background)];
    this.colours.forEach((colour, index) => {
      const visible = visibleOn(ground, colour, VISIBLE.file, null);
      palette[UNTINTED + 1 + index] = visible;
      // A clear background has no colour of its own to be mixed with.
      const behind = background >>> 24 === 0 ? visible & 0xffffff : background;
      palette[UNTINTED + 1 + COLOURS + index] = blend(behind, visible, ENVELOPE_STRENGTH);
    });
    return palette;
  }
}
