/** A small picture of a library pattern. */

import { html } from "lit";
import type { Entry } from "../../library/index.ts";
import type { Content } from "../shell/widgets.ts";

/** A smaller pattern is not magnified further, so that sizes can be compared. */
const FEWEST_CELLS_ACROSS = 7;
/** Up to this size, cells are drawn with a gap between them. */
const MOST_SEPARATE_CELLS = 16;

export function thumbnail({ cells, preview }: Entry): Content {
  const runs: { x: number; y: number; length: number }[] = [];
  let [x, y] = [0, 0];
  for (const [, digits, tag] of (cells ?? preview ?? "").matchAll(/(\d*)([bo$])/g)) {
    const length = Number(digits || 1);
    if (tag === "o") runs.push({ x, y, length });
    [x, y] = tag === "$" ? [0, y + length] : [x + length, y];
  }
  const width = Math.max(...runs.map((run) => run.x + run.length));
  const side = Math.max(FEWEST_CELLS_ACROSS, width, y + 1);
  const box = [(width - side) / 2, (y + 1 - side) / 2, side, side].join(" ");
  const path = runs.map((run) => `M${run.x} ${run.y + 0.5}h${run.length}`).join("");
  const separate = side <= MOST_SEPARATE_CELLS;
  return html`<svg class="thumbnail" viewBox=${box} aria-hidden="true">
    <path d=${path} stroke-width=${separate ? 0.86 : Math.max(1, side / 80)} stroke-dasharray=${separate ? "0.86 0.14" : "none"} />
  </svg>`;
}
