/**
 * The colours of a rule's states in a theme. State 0 is always the theme's background.
 *
 * A file's colours are kept, apart from those that could not be seen. Defaults with a meaning keep their hues, and on a
 * light background what was bright turns dark, so the same states stand out. A fade is made from the theme's own colours.
 */

import type { Look } from "../../sim/types.ts";
import { clamp } from "../camera.ts";
import type { Theme } from "../layer.ts";
import { pixelOf } from "../theme.ts";
import { type Colour, colourOf, contrast, pixelFrom, toPixel } from "./oklch.ts";

/** The least contrast with the background: for a file's colours, and for defaults, of which some are meant to be dim. */
export const VISIBLE = { file: 0.24, defaults: 0.12 };
/** The least contrast with another state, for a colour that has to be changed. */
const DISTINCT = 0.07;
/** With more states than this, colours are shades of a whole and cannot all be told apart. */
const FEW_STATES = 32;
/** Less chroma than this is a kind of grey. */
const GREY = 0.08;
/** The lightness of the background that the defaults were chosen for. */
const DARK = 0.2;

type StateColours = Pick<Look, "states" | "colours" | "colouring">;

/** The colour behind the cells. One that lets the page through is taken to be the opposite of the cells' colour. */
export function groundOf(theme: Theme): Colour {
  const background = pixelOf(theme.background);
  return colourOf(background >>> 24 > 127 ? background : ~pixelOf(theme.cell));
}

/** `pixel` if it can be seen on `ground`, or else its hue in a lightness that can, and is unlike `others` if possible. */
export function visibleOn(ground: Colour, pixel: number, least: number, others: readonly Colour[] | null): number {
  const colour = colourOf(pixel);
  if (contrast(colour, ground) >= least) return pixel;
  const away = ground.lightness > 0.55 ? -1 : 1;
  const candidates = Array.from({ length: 36 }, (_, step) => {
    const lightness = clamp(ground.lightness + away * 0.02 * (step + 1), 0, 1);
    return toPixel({ ...colour, lightness });
  }).filter((candidate) => contrast(colourOf(candidate), ground) >= least);
  // White is a file's strongest colour, so on a light background it becomes the darkest.
  if (others && away < 0 && colour.chroma < GREY && least === VISIBLE.file) candidates.reverse();
  const isFree = (candidate: number): boolean =>
    (others ?? []).every((other) => contrast(colourOf(candidate), other) >= DISTINCT);
  return candidates.find(isFree) ?? candidates[0] ?? pixel;
}

function mirrored(pixel: number, ground: Colour): number {
  const colour = colourOf(pixel);
  const lightness = ground.lightness - 0.85 * (colour.lightness - DARK);
  // Much darker, a yellow would be brown and a green nearly black.
  const darkest = colour.chroma < GREY ? 0.2 : colour.lightness - 0.2;
  return toPixel({ ...colour, lightness: clamp(lightness, darkest, 1) });
}

/** From the colour of young cells towards the background, turning through red to violet. `age` is from 0 to 1. */
function faded(young: Colour, ground: Colour, age: number): number {
  const lightness = ground.lightness + (young.lightness - ground.lightness) * (1 - 0.58 * age);
  return toPixel({ lightness, chroma: young.chroma * (1 - 0.45 * age), hue: young.hue - 2 * age });
}

/** An `ImageData` pixel for each state. */
export function coloursOf({ states, colours, colouring }: StateColours, theme: Theme): Uint32Array {
  const ground = groundOf(theme);
  const followsTheme = colouring === "gradient" || (colouring === "distinct" && states === 2);
  const young = colourOf(pixelOf(theme.young));
  const pixels = Uint32Array.from({ length: states }, (_, state) => {
    if (state === 0) return pixelOf(theme.background);
    if (followsTheme) return state === 1 ? pixelOf(theme.cell) : faded(young, ground, (state - 2) / (states - 2.5));
    const [red = 0, green = 0, blue = 0] = colours.subarray(3 * state);
    const pixel = pixelFrom(red, green, blue);
    return colouring === "distinct" && ground.lightness > 0.55 ? mirrored(pixel, ground) : pixel;
  });
  if (followsTheme) return pixels;

  // States that share a colour go on sharing it.
  const changed = new Map<number, number>();
  const taken = states > FEW_STATES ? null : Array.from(pixels.subarray(1), colourOf);
  const least = colouring === "file" ? VISIBLE.file : VISIBLE.defaults;
  return pixels.map((pixel, state) => {
    if (state === 0) return pixel;
    const shown = changed.get(pixel) ?? visibleOn(ground, pixel, least, taken);
    changed.set(pixel, shown);
    if (shown !== pixel) taken?.push(colourOf(shown));
    return shown;
  });
}

/** Red, green and blue for each pixel. */
export function bytesOf(pixels: Uint32Array): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(
    { length: 3 * pixels.length },
    (_, at) => (pixels[Math.floor(at / 3)] ?? 0) >>> (8 * (at % 3)),
  );
}

export function cssOf(pixel: number): string {
  return `rgb(${pixel & 255} ${(pixel >>> 8) & 255} ${(pixel >>> 16) & 255} / ${(pixel >>> 24) / 255})`;
}
