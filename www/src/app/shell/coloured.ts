/** The small picture of a pattern whose cells have colours, or are not squares. */

import { html, svg } from "lit";
import type { Thumbnail, Tint } from "../../sim/vault/records.ts";
import { latticeOf } from "../../view/lattice.ts";
import type { Theme } from "../../view/layer.ts";
import { coloursOf, cssOf } from "../../view/rich/colours.ts";
import type { Content } from "./widgets.ts";

/** A smaller drawing is not magnified further. */
const FEWEST_ACROSS = 9;
/** Up to this size, each cell has its own shape, with a gap round it. */
const MOST_SEPARATE = 40;
/** A block with less than this density is drawn faint. */
const DENSE = 64;

/** Each from the middle of its cell. */
const SHAPES = {
  square: "m-.43-.43h.86v.86h-.86z",
  hexagonal: "m0-.52l.45.26v.52l-.45.26l-.45-.26v-.52z",
  up: "m0-.74l.88 1.53h-1.76z",
  down: "m0 .74l.88-1.53h-1.76z",
};

export function drawColoured({ width, densities }: Thumbnail, tint: Tint, theme: Theme): Content {
  const { name, skew, rise } = latticeOf(tint);
  const height = densities.length / width;
  const isSeparate = tint.scale === 0 && Math.max(width, height) <= MOST_SEPARATE;
  const colours = coloursOf(tint.palette, theme);
  const paths = new Map<string, string>();
  let [left, right] = [Infinity, -Infinity];
  densities.forEach((density, at) => {
    if (density === 0) return;
    const [column, row] = [at % width, Math.floor(at / width)];
    const x = column + skew * row;
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    const triangle = ((column + row) % 2 === 1) !== tint.originPointsUp ? "up" : "down";
    const shape = isSeparate ? SHAPES[name === "triangular" ? triangle : name] : `m-.5 ${-rise / 2}h1v${rise}h-1z`;
    const pixel = colours[tint.states[at] ?? 1] ?? 0;
    const fill = cssOf(density < DENSE ? pixel & 0xb0ffffff : pixel);
    paths.set(fill, `${paths.get(fill) ?? ""}M${x} ${(row * rise).toFixed(2)}${shape}`);
  });
  const across = Math.max(FEWEST_ACROSS, right - left + (name === "triangular" ? 2 : 1));
  const down = Math.max(FEWEST_ACROSS, height * rise + 0.3);
  const box = [(left + right - across) / 2, ((height - 1) * rise - down) / 2, across, down];
  return html`<svg class="picture" viewBox=${box.join(" ")} aria-hidden="true"
  >${[...paths].map(([fill, path]) => svg`<path d=${path} fill=${fill} stroke="none" />`)}</svg>`;
}
