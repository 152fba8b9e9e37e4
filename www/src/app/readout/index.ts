/** The generation and population, for the eye and for a screen reader. */

import "./readout.css";
import { html } from "lit";
import { Volume2 } from "lucide";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { type Content, count } from "../shell/widgets.ts";
import { renderDelay, showSlowStart } from "./delay.ts";
import { performancePanel } from "./performance.ts";
import { t } from "./strings.ts";

/** How long things must be still before they are spoken, so that a held key is not read out step by step. */
const QUIET_MS = 700;

function renderReadout({ status, life, resuming }: App): Content {
  if (life.getAttribute("alt") !== t("universe")) life.setAttribute("alt", t("universe"));
  // The empty universe of a new worker is not the work that is on its way. The card stays, since others stand on it.
  const known = resuming && status?.revision === 0 ? null : status;
  const reading = (name: "generation" | "population"): Content =>
    html`<div><dt>${t(name)}</dt>${known ? html`<dd data-reading=${name}>${count(known[name])}</dd>` : html`<dd>–</dd>`}</div>`;
  return html`<dl class="card readout figures">${reading("generation")}${reading("population")}</dl>`;
}

function describe({ status, title }: App): string {
  return status
    ? t("still", { name: title, generation: shortCount(status.generation), population: shortCount(status.population) })
    : "";
}

/** A run is announced once, however long it lasts. The figures follow when it stops. */
function narrate(app: App): void {
  let latest = "";
  let timer: number | undefined;
  app.stage.on("change", ({ playing, jump }) => {
    const text = playing || jump ? t("running", { name: app.title }) : describe(app);
    if (text === latest) return;
    latest = text;
    clearTimeout(timer);
    timer = window.setTimeout(() => app.announce(text), QUIET_MS);
  });
}

export function readout(app: App): void {
  app.addTo("readout", () => renderReadout(app));
  app.addTo("dock", () => renderDelay(app));
  showSlowStart(app);
  app.addActions({
    id: "speak",
    group: "explore",
    title: () => t("speak"),
    icon: Volume2,
    keys: ["."],
    run: () => app.toast(describe(app)),
  });
  narrate(app);
  performancePanel(app);
}
