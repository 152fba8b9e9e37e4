/** Colours, icons, hexagons and triangles. Load this with `import()`, so that Life does not download it. */

import type { Look } from "../../sim/types.ts";
import type { Camera } from "../camera.ts";
import type { Preview, Theme } from "../layer.ts";
import { type Ink, plain } from "../shading.ts";
import { pixelOf } from "../theme.ts";
import { bytesOf, coloursOf, cssOf, groundOf } from "./colours.ts";
import { hasIcons, Icons } from "./icons.ts";
import { Previewer } from "./preview.ts";
import { ShapePainter } from "./shapes.ts";
import { StateShader } from "./states.ts";

export { bytesOf, coloursOf };

/** How one rule's states are painted in one theme. */
export interface Dress {
  /** A CSS colour for each state. */
  readonly colours: readonly string[] | null;
  readonly shader: StateShader;
  readonly ink: Ink;
}

function isPlain(look: Look): boolean {
  return look.states === 2 && look.colouring !== "file" && !hasIcons(look);
}

function shaderOf(look: Look, colours: Uint32Array, theme: Theme): StateShader {
  const ground = groundOf(theme);
  return new StateShader(colours, ground, hasIcons(look) ? new Icons(look, colours, ground) : null);
}

/** Each state as a square of `side` pixels: its icon if it has one, or else its colour. */
export function swatchesOf(look: Look, theme: Theme, side: number): ImageData[] {
  const colours = coloursOf(look, theme);
  const icons = hasIcons(look) ? new Icons(look, colours, groundOf(theme)) : null;
  return Array.from(colours, (colour, state) => {
    const image = new ImageData(side, side);
    const pixels = new Uint32Array(image.data.buffer).fill(colour);
    if (icons) pixels.set(icons.tile(state, side));
    return image;
  });
}

export class Artist {
  readonly painter: ShapePainter;

  #made: { look: Look | null; theme: Theme; dress: Dress | null } | null = null;
  #previewer: Previewer | null = null;

  constructor(canvas: HTMLCanvasElement) {
    this.painter = new ShapePainter(canvas);
  }

  /** Null for two states in the theme's own colours. It is the same object until the look or the theme changes. */
  dress(look: Look | null, theme: Theme): Dress | null {
    if (this.#made?.look === look && this.#made.theme === theme) return this.#made.dress;
    let dress: Dress | null = null;
    if (look && !isPlain(look)) {
      const colours = coloursOf(look, theme);
      const shader = shaderOf(look, colours, theme);
      dress = { colours: Array.from(colours, cssOf), shader, ink: shader.ink };
    }
    this.#made = { look, theme, dress };
    this.#previewer = null;
    return dress;
  }

  /** For the look that was last dressed. */
  previewFor(camera: Camera, theme: Theme): Preview | null {
    const look = this.#made?.dress ? this.#made.look : null;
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
