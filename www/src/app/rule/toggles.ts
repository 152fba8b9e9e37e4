/** The rows of toggles for birth and survival, and the number of states. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { clamp } from "../../view/camera.ts";
import { type Content, field } from "../shell/widgets.ts";
import { type Counts, type Half, spell, toggled } from "./counts.ts";
import { t } from "./picker-strings.ts";

const MOST_STATES = 256;
const NO_COUNTS: Pick<Counts, Half> = { birth: Array(9).fill(null), survival: Array(9).fill(null) };

/** `now` gives the counts as they are at the click, which may come before the last one has been drawn. */
export function renderToggles(now: () => Counts | null, choose: (body: string) => void): Content {
  // In a rule that has no counts they stay, switched off, so that the gallery keeps still under the pointer.
  const counts = now() ?? NO_COUNTS;
  const press = (half: Half, count: number): void => {
    const latest = now();
    if (latest) choose(spell(toggled(latest, half, count)));
  };
  const row = (half: Half): Content => html`<div class="row" role="group" aria-label=${t(half)}>
    <span class="hint ellipsis" aria-hidden="true"><b>${t(half)}</b> ${t(counts === NO_COUNTS ? "noCounts" : `${half}Hint`)}</span>
    ${counts[half].map(
      (letters, count) => html`<button type="button" class="button figures" aria-label=${t(`${half}With`, { count })}
        title=${letters ? count + letters : nothing} aria-pressed=${letters ? "mixed" : letters === ""}
        ?disabled=${counts === NO_COUNTS} @click=${() => press(half, count)}>${count}</button>`,
    )}
  </div>`;
  return html`<div class="rule-toggles">${row("birth")}${row("survival")}</div>`;
}

/** `inForce` is the number to show where it cannot be changed. */
export function renderStates(counts: Counts | null, inForce: number, choose: (body: string) => void): Content {
  const isFixed = counts?.marks !== "";
  const change = ({ target }: Event): void => {
    if (!counts) return;
    const input = target as HTMLInputElement;
    const states = clamp(Math.round(input.valueAsNumber) || counts.states, 2, MOST_STATES);
    input.value = String(states);
    choose(spell({ ...counts, states }));
  };
  // While it has the focus, the field keeps what is being typed.
  const isTyped = document.activeElement?.matches(".rule-states");
  const value = String(counts && !isFixed ? counts.states : inForce);
  return field(
    t("states"),
    html`<input class="figures rule-states" type="number" min="2" max=${MOST_STATES} title=${t("statesHint")} ?disabled=${isFixed} .value=${isTyped ? value : live(value)} @change=${change} />`,
  );
}
