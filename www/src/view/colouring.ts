/** The ways in which cells can be coloured. The colours themselves are in `rich/palettes.ts`, which is fetched on demand. */

/** `plain` and `age` use the theme's colours. The others are palettes, which bring their own. */
export const COLOURINGS = [
  "plain",
  "age",
  "ember",
  "aurora",
  "ocean",
  "neon",
  "prism",
  "phosphor",
  "ink",
  "blossom",
] as const;

export type ColouringName = (typeof COLOURINGS)[number];

/** Each colour is `#rrggbb`, or a computed `rgb()`. Time is counted in frames shown. */
export interface Palette {
  readonly background: string;
  readonly grid: string;
  readonly text: string;
  readonly accent: string;
  /** From a newborn cell to one that has lived for `ageing` frames. It has at least one colour. */
  readonly alive: readonly string[];
  /** From a cell that has just died, towards the background, which it reaches after `fading` frames. */
  readonly trail: readonly string[];
  readonly ageing: number;
  readonly fading: number;
  /** A trail ends in its last colour and keeps it, instead of fading into the background. */
  readonly lingers?: boolean;
}

export type Colouring = ColouringName | Palette;

/** What a link or the attribute `colors` should say. A work's own palette travels as a tag instead. */
export function sharedName(colouring: Colouring): ColouringName | undefined {
  return typeof colouring === "string" && colouring !== "plain" ? colouring : undefined;
}
