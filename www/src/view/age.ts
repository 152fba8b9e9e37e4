/**
 * Colour by age, with fading trails.
 *
 * Ages are kept for the viewport alone and counted in frames shown, so they cost nothing in the
 * engine. Zoomed out, a block is young when its density has just changed.
 *
 *     shade   0        1 ... 63      64 ........... 255
 *             empty    trail         newborn ... oldest
 */

import type { DatedFrame, Viewport } from "../sim/types.ts";
import type { Theme } from "./layer.ts";
import { plain, type Shader, sameViewport } from "./shading.ts";
import { blend, pixelOf } from "./theme.ts";

const FRESH_TRAIL = 63;
const NEWBORN = 64;
const OLDEST = 255;
const FADE = 2;
const AGEING = 6;
const TRAIL_STRENGTH = 0.3;

export class AgeShader implements Shader {
  #last: Pick<DatedFrame, "generation" | "revision" | "viewport"> | null = null;
  #ages: Uint8Array = new Uint8Array(0);
  #densities: Uint8Array = new Uint8Array(0);

  shade(frame: DatedFrame, shades: Uint8Array): void {
    plain.shade(frame, shades);
    const last = this.#last;
    const { generation, revision, viewport } = frame;
    const continues = last !== null && last.viewport.scale === viewport.scale && generation >= last.generation;
    if (!continues) {
      this.#ages = shades.map((density) => density && OLDEST);
      this.#densities = shades.slice();
    } else if (!sameViewport(last.viewport, viewport)) {
      const fresh = shades.map((density) => density && OLDEST);
      this.#ages = carried(this.#ages, last.viewport, fresh, viewport);
      this.#densities = carried(this.#densities, last.viewport, shades.slice(), viewport);
    }
    const timePassed = continues && generation > last.generation;
    const fade = timePassed ? FADE : last?.revision === revision ? 0 : FRESH_TRAIL;
    const ages = this.#ages;
    const densities = this.#densities;
    for (let index = 0; index < shades.length; index += 1) {
      const density = shades[index] as number;
      const age = ages[index] as number;
      if (density === 0) ages[index] = age === 0 ? 0 : Math.max(0, Math.min(age, FRESH_TRAIL) - fade);
      else if (density !== densities[index]) ages[index] = timePassed ? NEWBORN : OLDEST;
      else if (timePassed) ages[index] = Math.min(OLDEST, age + AGEING);
    }
    densities.set(shades);
    shades.set(ages);
    this.#last = { generation, revision, viewport };
  }

  palette(theme: Theme): Uint32Array {
    const [dead, old, young] = [pixelOf(theme.background), pixelOf(theme.cell), pixelOf(theme.young)];
    return Uint32Array.from({ length: 256 }, (_, shade) =>
      shade < NEWBORN
        ? blend(dead, old, TRAIL_STRENGTH * (shade / FRESH_TRAIL) ** 2)
        : blend(young, old, Math.sqrt((shade - NEWBORN) / (OLDEST - NEWBORN))),
    );
  }
}

/** Copies what two viewports of one scale share into `target`, and returns it. */
function carried(source: Uint8Array, from: Viewport, target: Uint8Array, to: Viewport): Uint8Array {
  const [dx, dy] = [Number(from.x - to.x), Number(from.y - to.y)];
  const left = Math.max(0, dx);
  const length = Math.min(to.width, dx + from.width) - left;
  for (let y = Math.max(0, dy); length > 0 && y < Math.min(to.height, dy + from.height); y += 1) {
    const start = (y - dy) * from.width + left - dx;
    target.set(source.subarray(start, start + length), y * to.width + left);
  }
  return target;
}
