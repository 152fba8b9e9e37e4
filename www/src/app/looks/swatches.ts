/** The choice of colours in Settings, each with a picture of a glider and its trail. */

import "./swatches.css";
import { html, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { COLOURINGS, type ColouringName } from "../../view/colouring.ts";
import type { Theme } from "../../view/layer.ts";
import { cssOf } from "../../view/rich/colours.ts";
import { agesIn, along, paletteOf, pixelIn } from "../../view/rich/palettes.ts";
import type { App } from "../shell/app.ts";
import type { Content } from "../shell/widgets.ts";
import { t } from "./strings.ts";

/** Letters are live cells from the newborn on, and digits a trail from its fresh end. */
const PICTURE = ["8765......", "76543.....", ".54321....", "..321b0...", "...100a...", "....cba...", ".........."];

function renderPicture(name: ColouringName, theme: Theme): Content {
  const plain = { background: theme.background, alive: [theme.cell], trail: [] };
  const { background, alive, trail } = name === "plain" ? plain : (paletteOf(name) ?? agesIn(theme));
  const [living, dying] = [alive.map(pixelIn), [...trail, background].map(pixelIn)];
  const colourOf = (mark: string): number =>
    /\d/.test(mark) ? along(dying, Number(mark) / 9) : along(living, "abc".indexOf(mark) / 2);
  const cells = PICTURE.flatMap((row, y) =>
    Array.from(row, (mark, x) =>
      mark === "." ? null : svg`<rect x=${x + 1} y=${y} width="1" height="1" fill=${cssOf(colourOf(mark))} />`,
    ),
  );
  return html`<svg viewBox="0 0 10 7" preserveAspectRatio="xMidYMid slice" shape-rendering="crispEdges" aria-hidden="true">
    <rect width="10" height="7" fill=${background} />${cells}
  </svg>`;
}

export function renderSwatches(app: App, choose: (name: ColouringName) => void): Content {
  const { colouring } = app.stage.state.options;
  const { pageTheme } = app.stage.display;
  return html`<fieldset class="field">
    <legend class="unseen">${t("colours")}</legend>
    <div class="palettes">${COLOURINGS.map(
      (name) => html`<label class="choice">
        <input type="radio" name="colours" .checked=${live(name === colouring)} @change=${() => choose(name)} />
        ${guard([pageTheme], () => renderPicture(name, pageTheme))}<span>${t(name)}</span>
      </label>`,
    )}</div>
  </fieldset>`;
}
