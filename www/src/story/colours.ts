/** Reads any CSS colour that a tag may have. */

import { pixelFrom } from "../view/rich/oklch.ts";
import { contextOf } from "../view/sheet.ts";
import { pixelOf } from "../view/theme.ts";

/** A colour as a pixel, or null if it is none. A context reads colours, and keeps its old one at nonsense. */
export function readColour(colour: string, context: Pick<CanvasFillStrokeStyles, "fillStyle">): number | null {
  const [first, second] = ["#000", "#fff"].map((old) => {
    // The browser converts a colour of any other space, such as oklch(), by mixing it with itself.
    for (const style of [old, colour, `color-mix(in srgb, ${colour}, ${colour})`]) context.fillStyle = style;
    return context.fillStyle as string;
  });
  if (!first || first !== second) return null;
  if (!first.startsWith("#")) return pixelOf(first);
  const value = Number.parseInt(first.slice(1), 16);
  return pixelFrom(value >> 16, (value >> 8) & 255, value & 255);
}

export function channels(pixel: number): number[] {
  return [0, 8, 16].map((shift) => (pixel >>> shift) & 255);
}

/** The `#rrggbb` that palettes and dyes are made of, or null if the text is no colour. Its opacity is dropped. */
export function hexOf(colour: string | undefined): string | null {
  const pixel = colour ? readColour(colour, contextOf(document.createElement("canvas"))) : null;
  return pixel === null ? null : channels(pixel).reduce((hex, byte) => hex + byte.toString(16).padStart(2, "0"), "#");
}
