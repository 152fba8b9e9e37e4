/** Turns any CSS colour into the `#rrggbb` that palettes and dyes are made of. */

import { contextOf } from "../view/sheet.ts";
import { pixelOf } from "../view/theme.ts";

/** Null if the text is no colour. Its opacity is dropped. */
export function hexOf(colour: string | undefined): string | null {
  if (!colour || !CSS.supports("color", colour)) return null;
  const context = contextOf(document.createElement("canvas"));
  // The browser converts a colour of any other space, such as oklch(), by mixing it with itself.
  for (const spelling of [colour, `color-mix(in srgb, ${colour}, ${colour})`]) context.fillStyle = spelling;
  const computed = String(context.fillStyle);
  if (computed.startsWith("#")) return computed;
  const pixel = pixelOf(computed);
  return `#${[0, 8, 16].map((shift) => ((pixel >>> shift) & 255).toString(16).padStart(2, "0")).join("")}`;
}
