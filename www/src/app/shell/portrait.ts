/** A small picture of the object with an apgcode, which goes through its phases. */

import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import type { Portrait } from "../../sim/worker/requests/thumbnails.ts";
import { HEXAGONS, SQUARES } from "../../view/lattice.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import type { App } from "./app.ts";
import { BLANK, thumbnail } from "./thumbnail.ts";
import type { Content } from "./widgets.ts";

/** A smaller object is not magnified further. */
const FEWEST_ACROSS = 7;
const MOST_KEPT = 2000;
/** How long a phase is shown in a short period, and how long a whole period takes at most. */
const PHASE_SECONDS = 0.3;
const PERIOD_SECONDS = 5;

const portraits = new Map<string, Promise<Portrait>>();

function portraitOf(app: App, apgcode: string, rule: string): Promise<Portrait> {
  const key = `${apgcode} ${rule}`;
  if (portraits.size > MOST_KEPT) portraits.clear();
  const portrait = portraits.get(key) ?? app.stage.request("portrait", { apgcode, rule });
  portraits.set(key, portrait);
  portrait.catch(() => portraits.delete(key));
  return portrait;
}

function draw(app: App, { still, phases, isHexagonal }: Portrait): Content {
  if (!phases.length) return thumbnail(still, app.stage.display.pageTheme);
  const { skew, rise } = isHexagonal ? HEXAGONS : SQUARES;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const dash = ([column, row]: readonly [number, number]): string => {
    const [x, y] = [column + skew * row, row * rise];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    return isHexagonal ? `M${x} ${y.toFixed(2)}h0` : `M${x - 0.43} ${y}h.86`;
  };
  const paths = phases.map((cells) => cells.map(dash).join(""));
  const [across, down] = [Math.max(FEWEST_ACROSS, right - left + 1), Math.max(FEWEST_ACROSS, bottom - top + 1)];
  const moves = paths.length > 1 && !prefersReducedMotion();
  const seconds = Math.min(PERIOD_SECONDS, PHASE_SECONDS * paths.length);
  return html`<svg class="picture" viewBox="${(left + right - across) / 2} ${(top + bottom - down) / 2} ${across} ${down}" aria-hidden="true"
    stroke-width="0.86" stroke-linecap=${isHexagonal ? "round" : "butt"}
  ><path d=${paths[0]}>${
    moves
      ? svg`<animate attributeName="d" calcMode="discrete" values=${paths.join(";")} dur="${seconds}s" repeatCount="indefinite" />`
      : nothing
  }</path></svg>`;
}

/** It is blank until the worker has drawn it. Its cells have the `stroke` that a style sheet gives it. */
export function objectPicture(app: App, apgcode: string, rule: string): Content {
  return guard([apgcode, rule], () => {
    const blank = thumbnail(BLANK, app.stage.display.pageTheme);
    const drawn = portraitOf(app, apgcode, rule).then(
      (portrait) => draw(app, portrait),
      () => blank,
    );
    return until(drawn, blank);
  });
}
