/** Turns a figure's colour into colours that can be read on a theme's background. */

import type { Theme } from "../../view/layer.ts";
import { colourOf, pixelFrom, toPixel } from "../../view/rich/oklch.ts";
import { channels } from "../colours.ts";

/** Ratios of contrast, as WCAG counts them. A line has a halo to help it, so most colours can stay as they were asked. */
const LINE_CONTRAST = 2.5;
const MENDED_CONTRAST = 3.5;
const TEXT_CONTRAST = 4.5;
const [BLACK, WHITE] = [pixelFrom(0, 0, 0), pixelFrom(255, 255, 255)];

/** CSS colours. */
export interface Ink {
  readonly line: string;
  /** For letters that stand on the background. */
  readonly letters: string;
  readonly plate: string;
  readonly onPlate: string;
}

function css(pixel: number): string {
  return `rgb(${channels(pixel).join(", ")})`;
}

function luminance(pixel: number): number {
  const light = (byte: number): number => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const [red = 0, green = 0, blue = 0] = channels(pixel).map(light);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrastRatio(a: number, b: number): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function blackOrWhiteOn(pixel: number): number {
  return contrastRatio(BLACK, pixel) > contrastRatio(WHITE, pixel) ? BLACK : WHITE;
}

/** The nearest colour of the same hue that has enough contrast. */
function standingOut(pixel: number, background: number, least: number): number {
  const colour = colourOf(pixel);
  const extreme = blackOrWhiteOn(background);
  const step = extreme === WHITE ? 0.02 : -0.02;
  let found = pixel;
  for (let lightness = colour.lightness + step; contrastRatio(found, background) < least; lightness += step) {
    if (lightness < 0 || lightness > 1) return extreme;
    found = toPixel({ ...colour, lightness });
  }
  return found;
}

/** `pixel` is null for a figure with no colour of its own. */
export function inkFor(pixel: number | null, theme: Theme, background: number): Ink {
  if (pixel === null) return { line: theme.accent, letters: theme.text, plate: theme.text, onPlate: theme.background };
  return {
    line: css(
      contrastRatio(pixel, background) < LINE_CONTRAST ? standingOut(pixel, background, MENDED_CONTRAST) : pixel,
    ),
    letters: css(standingOut(pixel, background, TEXT_CONTRAST)),
    plate: css(pixel),
    onPlate: css(blackOrWhiteOn(pixel)),
  };
}
