/** The figures of a pattern that repeats, and the map that colours each of its cells by its period. */

import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Beat, Identity } from "../../sim/findings.ts";
import type { Lattice } from "../../view/lattice.ts";
import { language } from "../shell/i18n.ts";
import { exactCount, shortCount } from "../shell/numbers.ts";
import { type Content, count, facts } from "../shell/widgets.ts";
import { figureMeaning, figureName, t } from "./identify-strings.ts";

type Figure = keyof typeof figureName.table;

/** A smaller oscillator is not magnified further. */
const FEWEST_ACROSS = 9;
/** Each hue is this far round from the last, which keeps any few of them well apart. */
const GOLDEN_ANGLE = 137.5;

function figuresOf({ kind, vitals }: Identity): [Figure, Content][] {
  if (!vitals) return [];
  const { minPopulation: least, maxPopulation: most, minRule, maxRule } = vitals;
  const range = least === most ? count(least ?? 0n) : `${shortCount(least ?? 0n)} – ${shortCount(most ?? 0n)}`;
  const rule = (text: string | null): Content => text && html`<span class="mono rule-bound">${text}</span>`;
  const whole = (value: bigint | null): Content => (value === null ? null : count(value));
  const decimal = (value: number | null, digits: number): Content =>
    value?.toLocaleString(language(), { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const ofChange: [Figure, Content][] = [
    ["mod", whole(vitals.mod)],
    ["heat", decimal(vitals.heat, 1)],
    ["temperature", decimal(vitals.temperature, 2)],
    ["volatility", decimal(vitals.volatility, 2)],
    ["strictVolatility", decimal(vitals.strictVolatility, 2)],
    ["rotor", whole(vitals.rotor)],
    ["stator", whole(vitals.stator)],
  ];
  const all: [Figure, Content][] = [
    ["population", range],
    ...(kind === "still-life" ? [] : ofChange),
    ["minRule", rule(minRule)],
    ["maxRule", rule(maxRule)],
  ];
  return all.filter(([, value]) => value);
}

function drawMap(beats: readonly Beat[], { name, skew, rise }: Lattice): Content {
  const colourOf = ({ period }: Beat, index: number): string =>
    period === 1n ? "var(--line-strong)" : `oklch(0.68 0.16 ${45 + GOLDEN_ANGLE * (beats.length - 1 - index)})`;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const paths = beats.map((beat, index) => {
    let path = "";
    for (let at = 0; at < beat.cells.length; at += 2) {
      const [column = 0, row = 0] = beat.cells.subarray(at, at + 2);
      const [x, y] = [column + skew * row, row * rise];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      path += `M${x} ${y.toFixed(2)}h0`;
    }
    return svg`<path d=${path} .style=${`stroke: ${colourOf(beat, index)}`} />`;
  });
  const [across, down] = [Math.max(FEWEST_ACROSS, right - left + 1), Math.max(FEWEST_ACROSS, bottom - top + 1)];
  const key = (beat: Beat, index: number): Content =>
    html`<li><span class="mark" .style=${`background: ${colourOf(beat, index)}`}></span>${t("ofPeriod", {
      period: beat.period,
      count: exactCount(beat.cells.length / 2),
    })}</li>`;
  return html`<figure class="period-map">
    <svg role="img" aria-label=${t("periodMap")} viewBox="${(left + right - across) / 2} ${(top + bottom - down) / 2} ${across} ${down}"
      stroke-width=${across > 100 ? 1 : 0.86} stroke-linecap=${name === "square" ? "square" : "round"}>${paths}</svg>
    <figcaption><ul class="hint">${beats.map(key)}</ul></figcaption>
  </figure>`;
}

export function renderVitals(identity: Identity, lattice: Lattice): Content {
  return guard([identity, language()], () => {
    const figures = figuresOf(identity);
    if (!figures.length) return nothing;
    const meaning = ([figure]: [Figure, Content]): Content =>
      html`<p class="hint"><b>${figureName(figure)}</b> ${figureMeaning(figure)}</p>`;
    return html`<section class="stack vitals">
      ${identity.kind === "oscillator" && identity.periodMap.length ? drawMap(identity.periodMap, lattice) : nothing}
      ${facts(figures.map(([figure, value]) => [figureName(figure), value]))}
      <details><summary class="hint">${t("meanings")}</summary>${figures.map(meaning)}</details>
    </section>`;
  });
}
