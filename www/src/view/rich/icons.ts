/** A rule's icons as pixels, at whatever size its cells have. Each is made when it is first drawn. */

import type { Look } from "../../sim/types.ts";
import { blend } from "../theme.ts";
import { VISIBLE, visibleOn } from "./colours.ts";
import { type Colour, pixelFrom } from "./oklch.ts";

/** Icons are drawn from this many device pixels a cell. */
export const ICONS_FROM = 7;
/** Each pixel is the mean of this many points across, and as many down. */
const SAMPLES = 3;

/** The pixel at a point of an icon, where both x and y go from 0 to 1. */
type Picture = (x: number, y: number) => number;

const SHAPES: Record<NonNullable<Look["iconShape"]>, (x: number, y: number, state: number) => boolean> = {
  circles: (x, y) => Math.hypot(x - 0.5, y - 0.5) < 0.47,
  diamonds: (x, y) => Math.abs(x - 0.5) + Math.abs(y - 0.5) < 0.53,
  hexagons: (x, y) => Math.abs(x - y) < 0.55,
  triangles: (x, y, state) => (x < y - 0.05 && (state & 1) !== 0) || (x > y + 0.05 && (state & 2) !== 0),
};

/** A named shape stands in for what a square cannot show, so hexagons and triangles need none. */
export function hasIcons({ icons, iconShape, lattice }: Look): boolean {
  return lattice === "square" ? icons.length > 0 || iconShape !== null : lattice === "hexagonal" && icons.length > 0;
}

export class Icons {
  #side = 0;
  #tiles: Uint32Array[] = [];
  readonly #shown = new Map<number, number>();

  constructor(
    private readonly look: Look,
    private readonly colours: Uint32Array,
    private readonly ground: Colour,
  ) {}

  /** A state's icon in reading order. Its first row and column are left for the grid lines. */
  tile(state: number, side: number): Uint32Array {
    if (side !== this.#side) [this.#side, this.#tiles] = [side, []];
    this.#tiles[state] ??= this.#draw(state, side);
    return this.#tiles[state];
  }

  #draw(state: number, side: number): Uint32Array {
    const tile = new Uint32Array(side * side).fill(this.colours[0] as number);
    if (state === 0 || state >= this.colours.length) return tile;
    const inner = side - 1;
    const picture = this.#picture(state, inner);
    for (let y = 0; y < inner; y += 1) {
      for (let x = 0; x < inner; x += 1) {
        let mean = 0;
        for (let sample = 0; sample < SAMPLES ** 2; sample += 1) {
          const [across, down] = [((sample % SAMPLES) + 0.5) / SAMPLES, (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES];
          const pixel = picture((x + across) / inner, (y + down) / inner) >>> 0;
          if (pixel !== mean) mean = blend(mean, pixel, 1 / (sample + 1)) >>> 0;
        }
        tile[(y + 1) * side + x + 1] = mean;
      }
    }
    return tile;
  }

  #picture(state: number, side: number): Picture {
    const { icons, iconShape } = this.look;
    const [background, colour] = [this.colours[0] as number, this.colours[state] as number];
    const set = icons.find(({ size }) => size >= side) ?? icons.at(-1);
    if (!set) return (x, y) => (!iconShape || SHAPES[iconShape](x, y, state) ? colour : background);
    const { size, isGrey, pixels } = set;
    const bitmap = Uint32Array.from({ length: size * size }, (_, at) => {
      const [red = 0, green = 0, blue = 0] = pixels.subarray(3 * ((state - 1) * size * size + at));
      if (isGrey) return blend(background, colour, red / 255);
      return red + green + blue === 0 ? background : this.#visible(pixelFrom(red, green, blue));
    });
    return (x, y) => bitmap[Math.floor(y * size) * size + Math.floor(x * size)] as number;
  }

  #visible(pixel: number): number {
    const shown = this.#shown.get(pixel) ?? visibleOn(this.ground, pixel, VISIBLE.file, []);
    this.#shown.set(pixel, shown);
    return shown;
  }
}
