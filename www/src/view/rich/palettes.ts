/** The palettes, whose colours are in a file that Rust reads too, and the themes and ramps that are made of them. */

import table from "../../../../src/studio/picture/palettes.json";
import type { Colouring, ColouringName, Palette } from "../colouring.ts";
import type { Theme } from "../layer.ts";
import { blend, pixelOf } from "../theme.ts";
import { cssOf } from "./colours.ts";

export const PALETTES: Readonly<Record<Exclude<ColouringName, "plain" | "age">, Palette>> = table;

/** Null for the colourings that follow the theme. */
export function paletteOf(colouring: Colouring): Palette | null {
  if (colouring === "plain" || colouring === "age") return null;
  return typeof colouring === "string" ? PALETTES[colouring] : colouring;
}

/** The palette that `age` makes of a theme. */
export function agesIn(theme: Theme): Palette {
  const trail = cssOf(blend(pixelOf(theme.background), pixelOf(theme.cell), 0.28));
  return { ...theme, alive: [theme.young, theme.cell], trail: [trail], ageing: 32, fading: 31 };
}

/** A palette's colour as an `ImageData` pixel. */
export function pixelIn(colour: string): number {
  if (!colour.startsWith("#")) return pixelOf(colour);
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return pixelOf(`rgb(${channels})`);
}

/** The pixel that is `share` of the way along some evenly spaced ones. */
export function along(stops: readonly number[], share: number): number {
  const place = share * (stops.length - 1);
  return blend(stops[Math.floor(place)] as number, stops[Math.ceil(place)] as number, place % 1);
}

export function themeOf({ background, grid, text, accent, alive, trail }: Palette): Theme {
  const computed = (colour = text): string => cssOf(pixelIn(colour));
  return {
    background: computed(background),
    cell: computed(alive[alive.length >> 1]),
    young: computed(trail[0]),
    grid: computed(grid),
    accent: computed(accent),
    text: computed(text),
  };
}
