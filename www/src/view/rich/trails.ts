/**
 * Colours cells by age, and leaves fading trails where they have been.
 *
 * Ages are kept for the viewport alone and counted in frames shown, so they cost nothing in the engine. Zoomed out, a
 * block is young when its density has just changed, and fainter the emptier it is. In a rule with colours of its own,
 * the states keep those, and only the trails are added.
 *
 *     memory   0        1 ........... 127       128 ........ 255
 *              empty    frames since death      frames alive
 *
 *     shade    0        1 ... 176     177 ... 239     240 ... 255
 *              empty    alive         trail           left for `tints.ts`
 */

import { unpackDensities, wordsOf } from "../../sim/frame.ts";
import type { DatedFrame, Viewport } from "../../sim/types.ts";
import type { Palette } from "../colouring.ts";
import { type Shader, sameViewport } from "../shading.ts";
import { blend } from "../theme.ts";
import { along, pixelIn } from "./palettes.ts";
import type { StateShader } from "./states.ts";

export const LIVE_SHADES = 176;
const TRAIL_SHADES = 63;
/** The most frames that ageing or fading can take. */
export const LONGEST = 126;
const NEWBORN = 128;
/** How strongly a block is drawn, from the emptiest to a full one. */
const STRENGTHS = [0.7, 0.8, 0.9, 1];
const AGES = LIVE_SHADES / STRENGTHS.length;

/** Four bytes, each 1 where that of `bytes` is at least `least`, which is up to 128. The sum carries into its top bit. */
function atLeast(bytes: number, least: number): number {
  return ((((bytes & 0x7f7f7f7f) + Math.imul(128 - least, 0x01010101)) | bytes) >>> 7) & 0x01010101;
}

/** The places in `STRENGTHS` of four densities. As in Life's own colours, most of the contrast goes to the low ones. */
function strengthOf(densities: number): number {
  return atLeast(densities, 8) + atLeast(densities, 32) + atLeast(densities, 72);
}

/** What lies between a frame and the one before. An edit leaves no trail, and its cells are old. */
type Change = "time" | "edit" | "view";

export class TrailShader implements Shader {
  /** While the pattern plays, an earlier generation is a loop's next round, and the trails carry on. */
  playing = false;

  readonly #palette = new Uint32Array(256);
  /**
   * What a memory becomes, with its shade in the high byte. There are three parts of 256: for an empty block, for one
   * that has kept its density, and for another.
   */
  readonly #next: Record<Change, Uint16Array>;
  readonly #oldest: number;
  #last: Pick<DatedFrame, "generation" | "revision" | "viewport"> | null = null;
  #memory: Uint8Array = new Uint8Array(0);
  #densities: Uint8Array = new Uint8Array(0);
  #spare: Uint8Array = new Uint8Array(0);

  /** `states` must keep within `LIVE_SHADES`. */
  constructor(
    { background, alive, trail, ageing, fading, lingers }: Palette,
    private readonly states: StateShader | null,
  ) {
    const ground = pixelIn(background);
    const living = alive.map(pixelIn);
    const dying = [...trail.map(pixelIn), ...(lingers && trail.length > 0 ? [] : [ground])];
    this.#palette.fill(ground);
    for (let shade = 0; shade < LIVE_SHADES; shade += 1) {
      const colour = along(living, Math.floor(shade / STRENGTHS.length) / (AGES - 1));
      this.#palette[1 + shade] = blend(ground, colour, STRENGTHS[shade % STRENGTHS.length] as number);
    }
    if (states) this.#palette.set(states.palette());
    for (let shade = 0; shade < TRAIL_SHADES; shade += 1) {
      // A state may be as dim as a fresh trail, and must not be mistaken for one.
      const colour = blend(ground, along(dying, shade / (TRAIL_SHADES - 1)), states ? 0.45 : 1);
      this.#palette[1 + LIVE_SHADES + shade] = colour;
    }

    // Colours change quickly at first, which gives a spaceship a bright head and a long tail.
    const eased = (frames: number, all: number, steps: number): number =>
      Math.round((steps - 1) * Math.sqrt(frames / all));
    // By memory. A live block has the faintest shade of its age, or 0 if its state gives it one.
    const shades = new Uint8Array(256);
    for (let age = 0; age <= ageing && !states; age += 1) {
      shades[NEWBORN + age] = 1 + STRENGTHS.length * eased(age, ageing, AGES);
    }
    for (let since = 0; since <= fading; since += 1) {
      shades[1 + since] = 1 + LIVE_SHADES + eased(since, fading, TRAIL_SHADES);
    }

    const oldest = NEWBORN + ageing;
    const faded = (memory: number): number => (memory <= fading ? memory + 1 : lingers ? memory : 0);
    const table = (empty: (memory: number) => number, older: number, born: number): Uint16Array =>
      Uint16Array.from({ length: 3 * 256 }, (_, at) =>
        at < 256 ? empty(at) : at < 512 ? Math.min(oldest, at - 256 + older) : born,
      ).map((memory) => memory | ((shades[memory] as number) << 8));
    this.#oldest = oldest;
    this.#next = {
      time: table((memory) => (memory >= NEWBORN ? 1 : memory && faded(memory)), 1, NEWBORN),
      edit: table(() => 0, 0, oldest),
      view: table((memory) => (memory >= NEWBORN ? 0 : memory), 0, oldest),
    };
  }

  palette(): Uint32Array {
    return this.#palette;
  }

  shade(frame: DatedFrame, shades: Uint8Array): void {
    const last = this.#last;
    const { generation, revision, viewport } = frame;
    const blocks = shades.length;
    const densities = unpackDensities(frame, this.#spare.length === blocks ? this.#spare : new Uint8Array(blocks));
    const continues = last?.viewport.scale === viewport.scale && (this.playing || generation >= last.generation);
    if (!continues || !sameViewport(last.viewport, viewport)) {
      const [memory, before] = [new Uint8Array(blocks), densities.slice()];
      const oldest = this.#oldest;
      for (let at = 0; at < blocks; at += 1) if (densities[at] !== 0) memory[at] = oldest;
      if (continues) {
        carry(this.#memory, last.viewport, memory, viewport);
        carry(this.#densities, last.viewport, before, viewport);
      }
      [this.#memory, this.#densities] = [memory, before];
    }
    const change = continues && generation !== last.generation ? "time" : last?.revision === revision ? "view" : "edit";
    if (this.states) this.states.shade(frame, shades);
    else shades.fill(0);
    this.#advance(this.#next[change], densities, shades);
    [this.#spare, this.#densities] = [this.#densities, densities];
    this.#last = { generation, revision, viewport };
  }

  /** In a soup no branch could be predicted, so it takes four blocks at a time, with none. */
  #advance(next: Uint16Array, densities: Uint8Array, shades: Uint8Array): void {
    const [now, before] = [wordsOf(densities), wordsOf(this.#densities)];
    const [memories, shaded] = [wordsOf(this.#memory), wordsOf(shades)];
    const strengths = this.states ? 0 : -1;
    for (let word = 0; word < now.length; word += 1) {
      const density = (now[word] as number) | 0;
      const memory = (memories[word] as number) | 0;
      if ((density | memory) === 0) continue;
      const occupied = atLeast(density, 1);
      const parts = occupied + (occupied & atLeast(density ^ (before[word] as number), 1));
      // Each half of these is a place in `next`.
      const even = (memory & 0xff00ff) | ((parts & 0xff00ff) << 8);
      const odd = ((memory >> 8) & 0xff00ff) | (parts & 0xff00ff00);
      const evens = (next[even & 0xffff] as number) | ((next[even >> 16] as number) << 16);
      const odds = (next[odd & 0xffff] as number) | ((next[odd >> 16] as number) << 16);
      memories[word] = (evens & 0xff00ff) | ((odds & 0xff00ff) << 8);
      const shade = ((evens >> 8) & 0xff00ff) | (odds & 0xff00ff00);
      shaded[word] = (shaded[word] as number) | (shade + (strengths & strengthOf(density)));
    }
  }
}

/** Copies what two viewports of one scale share into `target`. */
function carry(source: Uint8Array, from: Viewport, target: Uint8Array, to: Viewport): void {
  const [dx, dy] = [Number(from.x - to.x), Number(from.y - to.y)];
  const left = Math.max(0, dx);
  const length = Math.min(to.width, dx + from.width) - left;
  for (let y = Math.max(0, dy); length > 0 && y < Math.min(to.height, dy + from.height); y += 1) {
    const start = (y - dy) * from.width + left - dx;
    target.set(source.subarray(start, start + length), y * to.width + left);
  }
}
