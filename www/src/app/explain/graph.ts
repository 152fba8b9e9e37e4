/** The population graph. It is also a slider, which moves the universe along its timeline. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { ChartSpline, Download, X } from "lucide";
import type { Sample } from "../../sim/findings.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { preference } from "../shell/preferences.ts";
import { Tied } from "../shell/tied.ts";
import { download } from "../shell/transfer.ts";
import { actionButton, type Content, iconButton, textOf } from "../shell/widgets.ts";
import { Scale } from "../timeline/scale.ts";
import { Traveller } from "../timeline/traveller.ts";
import { Series } from "./series.ts";
import { t } from "./strings.ts";

/** The plot's own units. */
const WIDTH = 1000;
const HEIGHT = 100;

/** The logarithm of one more than a count, which may be too big for a float. */
function magnitude(count: bigint): number {
  const size = Math.log2(Number(count) + 1);
  return Number.isFinite(size) ? size : 1000 + magnitude(count >> 1000n);
}

/** The line through the samples. Where several share a column it passes their least and greatest, so no peak is lost. */
function trace(samples: readonly Sample[], across: (sample: Sample) => number, up: (count: bigint) => number): string {
  const columns = new Map<number, Sample[]>();
  for (const sample of samples) {
    const x = Math.round(across(sample));
    const [low = sample, high = sample] = columns.get(x) ?? [];
    columns.set(x, [
      sample.population < low.population ? sample : low,
      sample.population > high.population ? sample : high,
    ]);
  }
  const points = [...columns].flatMap(([x, ends]) =>
    ends
      .sort((a, b) => Number(a.generation - b.generation))
      .map(({ population }) => `${x},${up(population).toFixed(1)}`),
  );
  return points.join(" ");
}

/** Gives the graph's card, for the page to place. */
export function graph(app: App): () => Content {
  const { stage } = app;
  const logarithmic = preference<boolean>("graphLogarithmic", false);
  const traveller = new Traveller(app);
  const series = new Tied(
    stage,
    ({ work }) => [work],
    () => new Series(),
  );
  let shown = false;
  let recorded = app.status;
  const isStill = (): boolean => !stage.state.playing && !stage.state.jump;

  /** A fast run or a jump skips generations. They are counted once the universe is still, and only if they are wanted. */
  const filled = new Tied(
    stage,
    ({ timeline }) => [timeline.id, timeline.end, isStill()],
    (signal) =>
      app.attempt(async () => {
        if (!series.value.hasGaps) return;
        const samples = await stage.request("populations", null, { signal });
        if (!signal.aborted) series.value.fill(samples);
      }),
  );

  stage.on("change", ({ status }) => {
    if (status && status !== recorded) series.value.record(status);
    recorded = status;
  });

  const downloadCsv = async (): Promise<void> => {
    if (isStill()) await filled.value;
    download(app, series.value.csv(), "csv");
  };

  const renderPlot = (samples: Sample[], first: bigint, last: bigint, now: bigint, reading: string): Content => {
    const span = last - first || 1n;
    const scale = new Scale(first, last);
    let highest = 1n;
    for (const { population } of samples) if (population > highest) highest = population;
    const top = magnitude(highest);
    const share = (count: bigint): number =>
      logarithmic.value ? magnitude(count) / top : Number((count * 1000n) / highest) / 1000;
    const across = ({ generation }: Pick<Sample, "generation">): number =>
      (Number(generation - first) / Number(span)) * WIDTH;
    const points = trace(samples, across, (count) => HEIGHT * (1 - share(count)));
    const cursor = Math.min(WIDTH, across({ generation: now }));
    const slide = (event: Event): void => traveller.scrub(scale.generationAt(Number(textOf(event))));
    return html`<div class="plot figures hint">
      <div class="levels" aria-hidden="true"><span>${shortCount(highest)}</span><span>0</span></div>
      <div class="area">
        <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
          <polygon points="0,${HEIGHT} ${points} ${across({ generation: last })},${HEIGHT}" />
          <polyline points=${points} />
          <line x1=${cursor} x2=${cursor} y1="0" y2=${HEIGHT} />
        </svg>
        <input type="range" min="0" .max=${String(scale.steps)} aria-label=${t("graphPosition")} aria-valuetext=${reading}
          .value=${live(String(scale.positionOf(traveller.destination ?? now)))} @input=${slide} @change=${() => traveller.release()} />
      </div>
      <div class="span" aria-hidden="true"><span>${shortCount(first)}</span><span>${shortCount(last)}</span></div>
    </div>`;
  };

  const render = (): Content => {
    const { status } = app;
    const samples = shown ? series.value.samples : [];
    const [first, last] = [samples[0], samples.at(-1)];
    if (!status || !first || !last) return nothing;
    if (isStill()) void filled.value;
    const reading = t("reading", {
      generation: shortCount(status.countedAt),
      population: shortCount(status.population),
    });
    const rescale = (): void => {
      logarithmic.value = !logarithmic.value;
    };
    return html`<section class="card lesson graph" aria-label=${t("graph")}>
      <div class="row">
        <h2 class="grow ellipsis">${t("graph")}</h2>
        <button type="button" class="icon-button" title=${t("scale")} aria-pressed=${logarithmic.value} @click=${rescale}>${t("log")}</button>
        ${actionButton(app, "stop-when-settled")}
        ${actionButton(app, "graph-csv")}
        ${iconButton(X, t("closeGraph"), () => app.run("graph"))}
      </div>
      ${renderPlot(samples, first.generation, last.generation, status.generation, reading)}
    </section>`;
  };

  app.addActions({
    id: "graph",
    group: "explore",
    title: () => t("graph"),
    icon: ChartSpline,
    keys: ["Shift+G"],
    place: "menu",
    active: () => shown,
    run: () => {
      shown = !shown;
      if (!shown) filled.drop();
    },
  });
  app.addActions({ id: "graph-csv", group: "explore", title: () => t("csv"), icon: Download, run: downloadCsv });
  return render;
}
