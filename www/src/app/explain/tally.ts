/** How many cells are in each state, which Identify shows where it cannot count objects. */

import { html, nothing } from "lit";
import type { ResultOf } from "../../sim/protocol.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { type Content, count } from "../shell/widgets.ts";
import { stateName } from "../states/words.ts";
import { t } from "./identify-strings.ts";

export function renderTally(app: App, { generation, counts }: ResultOf<"countStates">): Content {
  if (counts.length === 0) return nothing;
  const row = ({ state, count: cells }: (typeof counts)[number]): Content => html`<div>
    <dt class="row"><span class="mark" .style=${`background: ${app.stage.state.colours?.[state]}`}></span>${state} ${stateName(app, state)}</dt>
    <dd>${count(cells)}</dd>
  </div>`;
  return html`<section class="tally">
    <h3>${t("tally", { generation: shortCount(generation) })}</h3><dl class="facts">${counts.map(row)}</dl>
  </section>`;
}
