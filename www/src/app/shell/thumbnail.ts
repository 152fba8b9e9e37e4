/** A pattern's small picture, as SVG so that it takes the theme's colours. */

import { html, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import type { Thumbnail } from "../../sim/vault/records.ts";
import type { Theme } from "../../view/layer.ts";
import type { Content } from "./widgets.ts";

/** A smaller drawing is not magnified further. */
const FEWEST_ACROSS = 9;
/** Up to this size, cells are drawn with a gap between them. */
const MOST_SEPARATE = 32;
/** The least density of each shade, and its opacity. Life is sparse, so the low densities get most of the contrast. */
const SHADES = [
  [96, 1],
  [40, 0.75],
  [1, 0.5],
] as const;

export const BLANK: Thumbnail = { width: 0, densities: new Uint8Array() };

function drawPlain({ width, densities }: Thumbnail): Content {
  const height = densities.length / (width || 1);
  const shadeAt = (x: number, y: number): number =>
    SHADES.findIndex(([least]) => (densities[y * width + x] ?? 0) >= least);
  const paths = SHADES.map(() => "");
  for (let y = 0; y < height; y += 1) {
    for (let x = 0, end = 1; x < width; x = end++) {
      const shade = shadeAt(x, y);
      while (end < width && shadeAt(end, y) === shade) end += 1;
      if (shade >= 0) paths[shade] += `M${x} ${y + 0.5}h${end - x}`;
    }
  }
  const [across, down] = [Math.max(FEWEST_ACROSS, width), Math.max(FEWEST_ACROSS, height)];
  const separate = Math.max(width, height) <= MOST_SEPARATE;
  return html`<svg class="picture" viewBox="${(width - across) / 2} ${(height - down) / 2} ${across} ${down}" aria-hidden="true"
    stroke-width=${separate ? 0.86 : 1} stroke-dasharray=${separate ? "0.86 0.14" : "none"}
  >${SHADES.map(([, opacity], shade) => svg`<path d=${paths[shade]} opacity=${opacity} />`)}</svg>`;
}

/** One that has colours gets them once the code for those has come. */
export function thumbnail(picture: Thumbnail, theme: Theme, key: unknown = picture): Content {
  const { tint } = picture;
  return guard([key, tint && theme], () => {
    if (!tint) return drawPlain(picture);
    const coloured = import("./coloured.ts").then(
      ({ drawColoured }) => drawColoured(picture, tint, theme),
      () => drawPlain(picture),
    );
    return until(coloured, drawPlain(BLANK));
  });
}
