/** The tag `life-palette`: the colours that a work comes with. They last until it is gone, or others are chosen. */

import { clamp } from "../view/camera.ts";
import type { Colouring, Palette } from "../view/colouring.ts";
import type { Theme } from "../view/layer.ts";
import { cssOf } from "../view/rich/colours.ts";
import { colourOf } from "../view/rich/oklch.ts";
import { agesIn, along, PALETTES, pixelIn } from "../view/rich/palettes.ts";
import { LONGEST } from "../view/rich/trails.ts";
import { hexOf } from "./colours.ts";
import type { Part, Setting } from "./part.ts";
import { isOn, type Tag } from "./tags.ts";

const MOST_STOPS = 16;

/** A theme that suits a background which was chosen with no regard to the page's. */
function themeOn(background: string): Theme {
  const ground = pixelIn(background);
  const ink = pixelIn(colourOf(ground).lightness > 0.6 ? "#14181c" : "#f4f6f8");
  const [text, grid] = [cssOf(ink), cssOf(along([ground, ink], 0.12))];
  return { background: cssOf(ground), text, grid, cell: text, young: text, accent: text };
}

/** What the tag leaves out comes from the palette that it names, or else from `theme`, with no trail. */
function paletteIn(tag: Tag, theme: Theme): Colouring {
  const [name, named] = Object.entries(PALETTES).find(([name]) => name === tag.name?.toLowerCase()) ?? [];
  const { background, grid, alive, trail, ageing, fading, lingers } = tag;
  if (name && [background, grid, alive, trail, ageing, fading, lingers].every((value) => value === undefined)) {
    return name as Colouring;
  }
  const ground = hexOf(background);
  const plain = ground ? themeOn(ground) : theme;
  const base: Palette = named ?? { ...agesIn(plain), alive: [plain.cell], trail: [] };
  const stops = (text = ""): string[] =>
    (text.match(/[^\s(]+(\([^)]*\))?/g) ?? []).slice(0, MOST_STOPS).flatMap((colour) => hexOf(colour) ?? []);
  const frames = (text: string | undefined, usual: number): number =>
    clamp(Math.round(Number(text)) || usual, 1, LONGEST);
  const living = stops(alive);
  return {
    ...base,
    ...(ground && { background: ground, text: plain.text, grid: plain.grid }),
    ...(hexOf(grid) && { grid: hexOf(grid) as string }),
    alive: living.length > 0 ? living : base.alive,
    trail: trail === undefined ? base.trail : stops(trail),
    ageing: frames(ageing, base.ageing),
    fading: frames(fading, base.fading),
    lingers: isOn(lingers),
  };
}

export class OwnPalette implements Part {
  #tag = "";
  /** What was put on, and what it took the place of. */
  #worn: { own: Colouring; before: Colouring } | null = null;

  constructor(private readonly setting: Setting) {}

  take(tags: readonly Tag[]): void {
    const { element, stage } = this.setting;
    // A script's theme gives way to the element's, as all its commands do. The app's is no author's choice.
    const yields = !stage.state.options.hosted && tags.some(({ kind }) => kind === "script");
    const isOverruled = element.matches(yields ? "[colors], [theme]" : "[colors]");
    const tag = isOverruled ? undefined : tags.findLast(({ kind }) => kind === "palette");
    const written = JSON.stringify(tag) ?? "";
    if (written === this.#tag) return;
    this.#tag = written;
    const { colouring } = stage.state.options;
    const before = colouring === this.#worn?.own ? this.#worn.before : colouring;
    this.#worn = tag ? { own: paletteIn(tag, stage.display.pageTheme), before } : null;
    stage.set({ colouring: this.#worn?.own ?? before });
  }
}
