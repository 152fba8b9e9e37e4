/** Colours, palettes, icons, hexagons and triangles. Load this with `import()`, so that Life does not download it. */

import type { DatedFrame, Look } from "../../sim/types.ts";
import type { Camera } from "../camera.ts";
import type { Colouring, Palette } from "../colouring.ts";
import type { Preview, Theme } from "../layer.ts";
import { type Ink, plain, plainInk, type Shader } from "../shading.ts";
import { pixelOf } from "../theme.ts";
import { bytesOf, coloursOf, cssOf, groundOf, visibleOn } from "./colours.ts";
import { hasIcons, Icons } from "./icons.ts";
import { agesIn, along, paletteOf, pixelIn, themeOf } from "./palettes.ts";
import { Previewer } from "./preview.ts";
import { ShapePainter } from "./shapes.ts";
import { StateShader } from "./states.ts";
import { TintShader, UNTINTED } from "./tints.ts";
import { LIVE_SHADES, TrailShader } from "./trails.ts";

export * as swell from "../swell.ts";
export { bytesOf, coloursOf };

/** What the colours of cells depend on, besides the theme. */
export interface Wishes {
  /** Null in a worker that has only two-state rules. */
  readonly look: Look | null;
  readonly colouring: Colouring;
  readonly playing?: boolean;
}

/** How one rule's states are painted in one theme or palette. */
export interface Dress {
  /** A CSS colour for each state. */
  readonly colours: readonly string[] | null;
  /** A palette's theme, which takes the place of the page's. */
  readonly theme: Theme | null;
  readonly shader: Shader;
  readonly states: StateShader | null;
  readonly trails: TrailShader | null;
  readonly ink: Ink;
}

function isPlain(look: Look): boolean {
  return look.states === 2 && look.colouring !== "file" && !hasIcons(look);
}

function shaderOf(look: Look, colours: Uint32Array, theme: Theme, room?: number): StateShader {
  const ground = groundOf(theme);
  return new StateShader(colours, ground, hasIcons(look) ? new Icons(look, colours, ground) : null, room);
}

/** Each state as a square of `side` pixels: its icon if it has one, or else its colour. */
export function swatchesOf(look: Look, theme: Theme, side: number, palette: Palette | null): ImageData[] {
  const colours = palette ? coloursIn(look, palette) : coloursOf(look, theme);
  const icons = hasIcons(look) ? new Icons(look, colours, groundOf(theme)) : null;
  return Array.from(colours, (colour, state) => {
    const image = new ImageData(side, side);
    const pixels = new Uint32Array(image.data.buffer).fill(colour);
    if (icons) pixels.set(icons.tile(state, side));
    return image;
  });
}

/** A rule's states in a palette. Dying cells take the palette's own way from life to its trail. */
export function coloursIn(look: Look, palette: Palette): Uint32Array {
  const theme = themeOf(palette);
  const colours = coloursOf(look, theme);
  if (look.colouring !== "gradient") return colours;
  const stops = [...palette.alive, ...palette.trail.slice(0, -1)].map(pixelIn);
  const shown = (state: number): number => along(stops, ((state - 1) / (look.states - 1.5)) ** 0.8);
  return colours.map((pixel, state) => (state === 0 ? pixel : visibleOn(groundOf(theme), shown(state), 0.2, null)));
}

function dressOf({ look, colouring }: Wishes, pageTheme: Theme, dyes: string | undefined): Dress | null {
  const own = paletteOf(colouring);
  const theme = own ? themeOf(own) : pageTheme;
  const tints = dyes?.split(";").map((colour) => pixelIn(colour || theme.accent));
  const hasStates = (look?.states ?? 2) > 2;
  // With more states, the theme's colours for ages are needed for the states.
  const palette = own ?? (colouring === "age" && !hasStates ? agesIn(theme) : null);
  const stateful = look && (hasStates || !(palette || isPlain(look))) ? look : null;
  if (!stateful && !palette && !tints) return null;

  const colours = stateful && (own ? coloursIn(stateful, own) : coloursOf(stateful, theme));
  const trailing = (look?.states ?? 2) <= LIVE_SHADES ? palette : null;
  const room = trailing ? LIVE_SHADES : tints ? UNTINTED : 255;
  const states = stateful && colours && shaderOf(stateful, colours, theme, room);
  const trails = trailing && new TrailShader(trailing, states);
  const under = trails ?? states ?? plain;
  return {
    colours: colours && Array.from(colours, cssOf),
    theme: own && theme,
    shader: tints ? new TintShader(under, tints) : under,
    states,
    trails,
    ink: states?.ink ?? plainInk,
  };
}

export class Artist {
  readonly painter: ShapePainter;

  #made: { wishes: Wishes; causes: readonly unknown[]; dress: Dress | null } | null = null;
  #previewer: Previewer | null = null;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.painter = new ShapePainter(canvas);
  }

  /** Null for two states in the theme's own colours. It is the same object until something that it is made of changes. */
  dress(wishes: Wishes, theme: Theme, frame: DatedFrame | null): Dress | null {
    if (this.#made?.dress?.trails) this.#made.dress.trails.playing = !!wishes.playing;
    const dyes = frame?.dyeing?.colours;
    const causes = [wishes.look, wishes.colouring, dyes, paletteOf(wishes.colouring) ?? theme];
    if (this.#made?.causes.every((cause, index) => cause === causes[index])) return this.#made.dress;
    const dress = dressOf(wishes, theme, dyes);
    // The controls and the labels beside the canvas follow a palette too.
    for (const name of ["background", "grid", "accent", "text"] as const) {
      this.canvas.parentElement?.style.setProperty(`--${name}`, dress?.theme?.[name] ?? null);
    }
    this.#made = { wishes, causes, dress };
    this.#previewer = null;
    this.painter.dressed = dress;
    return dress;
  }

  /** For the look that was last dressed. */
  previewFor(camera: Camera, theme: Theme): Preview | null {
    const look = this.#made?.dress?.colours ? this.#made.wishes.look : null;
    if (!look && camera.lattice.name === "square") return null;
    return (context, frame, origin) => {
      this.#previewer ??= previewerOf(look, theme);
      this.#previewer.paint(context, camera, frame, origin);
    };
  }
}

function previewerOf(look: Look | null, theme: Theme): Previewer {
  const clear = pixelOf(theme.background) & 0xffffff;
  const shader = look ? shaderOf(look, coloursOf(look, theme).fill(clear, 0, 1), theme) : plain;
  return new Previewer(shader, { ...theme, background: cssOf(clear), cell: theme.accent });
}
