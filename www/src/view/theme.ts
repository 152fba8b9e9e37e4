/** Reads the canvas's colours from CSS, and turns them into pixels. */

import type { Theme } from "./layer.ts";

/**
 * The style sheet gives each `--life-*` colour to one property of a hidden probe. The browser then
 * resolves them, and a transition on the probe tells of every change, whatever caused it.
 */
export function readTheme(probe: HTMLElement): Theme {
  for (const transition of probe.getAnimations()) transition.finish();
  const style = getComputedStyle(probe);
  // The browser converts a colour of any other space, such as oklch(), by mixing it with itself.
  const inSrgb = (colour: string): string => {
    if (colour.startsWith("rgb")) return colour;
    probe.style.outlineColor = `color-mix(in srgb, ${colour}, ${colour})`;
    return style.outlineColor;
  };
  return {
    background: inSrgb(style.backgroundColor),
    text: style.color,
    cell: inSrgb(style.borderTopColor),
    young: inSrgb(style.borderRightColor),
    grid: inSrgb(style.borderBottomColor),
    accent: inSrgb(style.borderLeftColor),
  };
}

/**
 * A computed `rgb()`, `rgba()` or `color(srgb)` as an `ImageData` pixel, read as a little-endian word. Painting it and
 * reading it back would not do: a browser that resists fingerprinting answers with noise.
 */
export function pixelOf(colour: string): number {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/none|-?\d[\d.e-]*/g)?.map(Number) ?? [];
  const unit = colour.startsWith("rgb") ? 1 : 255;
  const bytes = Uint8ClampedArray.of(red * unit, green * unit, blue * unit, alpha * 255);
  return new Uint32Array(bytes.buffer)[0] ?? 0;
}

/** The pixel that is `share` of the way from one to another. */
export function blend(from: number, to: number, share: number): number {
  let pixel = 0;
  for (const shift of [0, 8, 16, 24]) {
    const [a, b] = [(from >>> shift) & 255, (to >>> shift) & 255];
    pixel |= Math.round(a + (b - a) * share) << shift;
  }
  return pixel;
}
