/** A state's small picture: its icon if it has one, or else its colour, as the universe paints them. */

import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Look } from "../../sim/types.ts";
import type { Theme } from "../../view/layer.ts";
import { swatchesOf } from "../../view/rich/index.ts";
import { paletteOf } from "../../view/rich/palettes.ts";
import type { App } from "../shell/app.ts";
import type { Content } from "../shell/widgets.ts";

/** Twice the size at which it is shown, for dense screens. */
const SIDE = 44;

let made: { readonly look: Look; readonly theme: Theme; readonly images: ImageData[] } | undefined;

function canvasOf(image: ImageData | undefined): Content {
  if (!image) return html`<span class="swatch"></span>`;
  const canvas = Object.assign(document.createElement("canvas"), { className: "swatch", width: SIDE, height: SIDE });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export function swatch({ stage }: App, state: number): Content {
  const [{ look }, { theme }] = [stage.state, stage];
  if (look && (made?.look !== look || made.theme !== theme))
    made = { look, theme, images: swatchesOf(look, theme, SIDE, paletteOf(stage.state.options.colouring)) };
  const image = made?.images[state];
  return guard([image], () => canvasOf(image));
}
