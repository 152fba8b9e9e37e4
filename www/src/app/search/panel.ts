/** The soup search's panel: either the form for a new search, or one search with its controls and its finds. */

import "./search.css";
import { html, nothing } from "lit";
import { Download, Play, Square, Telescope } from "lucide";
import { CORES, csvOf, loadModule, type Search } from "../../search/search.ts";
import { download } from "../../sim/late.ts";
import { learnNames } from "../explain/words.ts";
import type { App } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { preference } from "../shell/preferences.ts";
import { downloadAs, downloadName } from "../shell/transfer.ts";
import { type Content, field, icon, iconButton, select } from "../shell/widgets.ts";
import { Expedition } from "./expedition.ts";
import { Gallery } from "./gallery.ts";
import { t } from "./panel-strings.ts";
import { nameOf, Setup, type Ways } from "./setup.ts";
import { listSearches } from "./store.ts";
import { Visitor } from "./visit.ts";

export interface SearchPanel {
  render(): Content;
  /** Says that a search is running while the panel is closed. */
  renderReminder(): Content;
}

export async function searchPanel(app: App): Promise<SearchPanel> {
  const [module, [latest]] = await Promise.all([loadModule(download), listSearches(), learnNames()]);
  const cores = preference("searchCores", CORES, (stored) => Number(stored) >= 1 && Number(stored) <= CORES);
  const visitor = new Visitor(app);
  let current: { readonly expedition: Expedition; readonly gallery: Gallery } | undefined;
  let setup: Setup | undefined;

  // The form starts from the universe's rule, so another rule gets a new form.
  let ruleOfForm = app.status?.rule;
  app.stage.on("change", ({ status }) => {
    if (status?.rule !== ruleOfForm) [ruleOfForm, setup] = [status?.rule, undefined];
  });

  /** The control that had the focus is gone with the other view, and so is the place that was scrolled to. */
  const beginAtTop = (): void => {
    const body = document.querySelector<HTMLElement>("[data-panel=search] .sheet-body");
    body?.focus();
    body?.scrollTo(0, 0);
  };

  const run = (expedition: Expedition): void => void app.attempt(() => expedition.run(cores.value));

  const ways: Ways = {
    async open(plan, goal, runs) {
      const expedition = await Expedition.open(app, module, plan, goal);
      // A second press of the button may have come first.
      if (current) return;
      [current, setup] = [{ expedition, gallery: new Gallery(app, visitor, expedition.search) }, undefined];
      if (runs) run(expedition);
      beginAtTop();
      app.refresh();
    },
    renderCores() {
      const choices = Array.from({ length: CORES }, (_, index) => [index + 1, `${index + 1}`] as const);
      const choose = (count: number): void => {
        cores.value = count;
      };
      return field(t("cores"), select(choices, cores.value, choose));
    },
  };

  const renderControls = (expedition: Expedition): Content => {
    const { isRunning, report } = expedition;
    const toggle = (): void => {
      if (isRunning) return void expedition.stop();
      if (report.soups >= (expedition.goal ?? Infinity)) expedition.goal = null;
      run(expedition);
    };
    const leave = async (): Promise<void> => {
      await expedition.stop();
      current = undefined;
      beginAtTop();
    };
    return html`<div class="row">
      <button type="button" class="button primary grow" data-action="toggle-search" @click=${toggle}>${icon(isRunning ? Square : Play)}${t(isRunning ? "stop" : "carryOn")}</button>
      <button type="button" class="button grow" @click=${() => app.attempt(leave)}>${t("another")}</button>
    </div>`;
  };

  const renderFigures = ({ report, search, rate, goal, isRunning }: Expedition): Content => {
    const figures = [
      ["soups", exactCount(report.soups)],
      ["rate", rate ? exactCount(Math.round(rate)) : "–"],
      ["kinds", exactCount(report.census.length)],
    ] as const;
    const [sample] = report.unsettledSamples;
    return html`<dl class="search-figures">${figures.map(([name, value]) => html`<div data-figure=${name}><dt>${t(name)}</dt><dd class="figures">${value}</dd></div>`)}</dl>
      ${goal && (isRunning || report.soups < goal) ? html`<progress aria-label=${t("progress")} max=${goal} value=${report.soups}></progress>` : nothing}
      ${
        sample === undefined
          ? nothing
          : html`<div class="row set-aside"><p class="hint grow">${t("setAside", { count: exactCount(report.unsettled) })}</p>
            <button type="button" class="button" @click=${() => app.attempt(() => visitor.watch(search, sample))}>${t("seeOne")}</button></div>`
      }`;
  };

  const renderExports = (search: Search): Content => {
    const save = async (format: "csv" | "json"): Promise<void> => {
      const report = await search.report();
      // Without the mark, Excel would misread a seed that is not ASCII.
      const text = format === "json" ? JSON.stringify(report) : csvOf(report).replace(/^(?=[\s\S]*[^\n -~])/, "\ufeff");
      downloadAs(text, downloadName(`census ${nameOf(search.plan)}`, format));
    };
    return html`<div class="row wrap">${(["csv", "json"] as const).map(
      (format) =>
        html`<button type="button" class="button grow" @click=${() => app.attempt(() => save(format))}>${icon(Download)}${t(format)}</button>`,
    )}</div>`;
  };

  if (latest) await app.attempt(() => ways.open(latest, latest.goal, false));

  return {
    render() {
      if (!current) {
        setup ??= new Setup(app, ways);
        return setup.render();
      }
      const { expedition, gallery } = current;
      return html`<p class="hint search-name">${nameOf(expedition.search.plan)}</p>
        ${renderControls(expedition)}${renderFigures(expedition)}
        ${gallery.render(expedition.report)}${renderExports(expedition.search)}`;
    },
    renderReminder() {
      const expedition = current?.expedition;
      if (!expedition?.isRunning || app.panel?.id === "search") return nothing;
      return html`<div class="card strip search-reminder">
        <button type="button" class="menu-row figures" @click=${() => app.openPanel("search")}>${icon(Telescope)}${t("searching", { count: exactCount(expedition.report.soups) })}</button>
        ${iconButton(Square, t("stopSearch"), () => void expedition.stop())}
      </div>`;
    },
  };
}
