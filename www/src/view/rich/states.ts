/**
 * Shades for a rule with colours of its own.
 *
 * The first `room` shades are shared among the states but 0. Each state's run goes from faint, for a block that is nearly
 * empty, to its full colour, which is also that of a single cell.
 */

import { densityAt, stateAt, unpackDensities, unpackTints } from "../../sim/frame.ts";
import type { DatedFrame, Frame } from "../../sim/types.ts";
import type { Ink, Shader } from "../shading.ts";
import { blend } from "../theme.ts";
import type { Icons } from "./icons.ts";
import { type Colour, colourOf, contrast } from "./oklch.ts";

/** The faintest that an occupied block is drawn. Its state must still be recognised. */
const FAINTEST = 0.65;

export class StateShader implements Shader {
  readonly ink: Ink;

  readonly #levels: number;
  readonly #states: number;
  readonly #palette = new Uint32Array(256);
  /** By state × 256 + density. */
  readonly #shades = new Uint8Array(256 * 256);

  constructor(
    colours: Uint32Array,
    ground: Colour,
    readonly icons: Icons | null,
    room = 255,
  ) {
    const [background = 0] = colours;
    const levels = Math.max(1, Math.floor(room / (colours.length - 1)));
    this.#levels = levels;
    this.#states = colours.length;
    this.#palette.fill(background);
    // As in Life, most of the contrast goes to the low densities.
    const levelOf = (density: number): number => Math.round((levels - 1) * Math.min(1, Math.sqrt(density / 128)));
    for (let state = 1; state < colours.length; state += 1) {
      const first = 1 + (state - 1) * levels;
      for (let level = 0; level < levels; level += 1) {
        const strength = 1 - ((1 - FAINTEST) * (levels - 1 - level)) / Math.max(1, levels - 1);
        this.#palette[first + level] = blend(background, colours[state] as number, strength);
      }
      for (let density = 1; density < 256; density += 1) this.#shades[256 * state + density] = first + levelOf(density);
    }
    this.ink = this.#inkOn(ground);
  }

  shade(frame: Frame, shades: Uint8Array): void {
    if (frame.kind === "bits" || frame.kind === "density") {
      const table = this.#shades.subarray(256);
      unpackDensities(frame, shades);
      for (let index = 0; index < shades.length; index += 1) shades[index] = table[shades[index] as number] as number;
    } else unpackTints(frame, this.#shades, shades);
  }

  palette(): Uint32Array {
    return this.#palette;
  }

  /** 0 for a shade that is not a state's. */
  stateOf(shade: number): number {
    const state = Math.ceil(shade / this.#levels);
    return state < this.#states ? state : 0;
  }

  #inkOn(ground: Colour): Ink {
    const contrasts = Array.from(this.#palette, (pixel) =>
      pixel === this.#palette[0] ? 0 : contrast(colourOf(pixel), ground),
    );
    const most = Math.max(...contrasts);
    const table = Uint8Array.from(contrasts, (each) => (255 * each) / most);
    return {
      at: (frame, x, y) => table[this.#shades[256 * stateAt(frame, x, y) + densityAt(frame, x, y)] as number] as number,
      fill: (frame: DatedFrame, strengths: Uint8Array): void => {
        this.shade(frame, strengths);
        for (let index = 0; index < strengths.length; index += 1) {
          strengths[index] = table[strengths[index] as number] as number;
        }
      },
    };
  }
}
