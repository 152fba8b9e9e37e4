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

/** As in Life's own colours, most of the contrast goes to the low densities. */
const STRENGTH_OF = Uint8Array.from({ length: 256 }, (_, density) =>
  Math.min(STRENGTHS.length - 1, Math.floor(Math.sqrt(density / 8))),
);

const NO_STRENGTHS = new Uint8Array(256);

/** What lies between a frame and the one before. An edit leaves no trail, and its cells are old. */
type Change = "time" | "edit" | "view";

export class TrailShader implements Shader {
  /** While the pattern plays, an earlier generation is a loop's next round, and the trails carry on. */
  playing = false;

  readonly #palette = new Uint32Array(256);
  /** By memory: the shade, which for a live block is the faintest of its age, or 0 if its state gives it one. */
  readonly #shades = new Uint8Array(256);
  /** What a memory becomes: 256 entries for an empty block, 256 for one that has kept its density, and 256 for another. */
  readonly #next: Record<Change, Uint8Array>;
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
    for (let age = 0; age <= ageing && !states; age += 1) {
      this.#shades[NEWBORN + age] = 1 + STRENGTHS.length * eased(age, ageing, AGES);
    }
    for (let since = 0; since <= fading; since += 1) {
      this.#shades[1 + since] = 1 + LIVE_SHADES + eased(since, fading, TRAIL_SHADES);
    }

    const oldest = NEWBORN + ageing;
    const faded = (memory: number): number => (memory <= fading ? memory + 1 : lingers ? memory : 0);
    const table = (empty: (memory: number) => number, older: number, born: number): Uint8Array =>
      Uint8Array.from({ length: 3 * 256 }, (_, at) =>
        at < 256 ? empty(at) : at < 512 ? Math.min(oldest, at - 256 + older) : born,
      );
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

  #advance(next: Uint8Array, densities: Uint8Array, shades: Uint8Array): void {
    const [memory, before, table] = [this.#memory, this.#densities, this.#shades];
    const [densityWords, memoryWords] = [wordsOf(densities), wordsOf(memory)];
    const strengths = this.states ? NO_STRENGTHS : STRENGTH_OF;
    for (let word = 0; word < densityWords.length; word += 1) {
      if (densityWords[word] === 0 && memoryWords[word] === 0) continue;
      // In a soup no branch could be predicted, so there is none. Adding 255 carries any byte but 0 into bit 8.
      for (let at = 4 * word; at < 4 * word + 4; at += 1) {
        const density = densities[at] as number;
        const occupied = (density + 255) & 256;
        const changed = occupied & ((density ^ (before[at] as number)) + 255);
        const now = next[occupied + changed + (memory[at] as number)] as number;
        memory[at] = now;
        shades[at] = (shades[at] as number) + (table[now] as number) + (strengths[density] as number);
      }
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
