/**
 * The rule picker: free text that is checked as it is typed, toggles, the grid's shape and size, and the gallery.
 *
 * Each control stands for a part of one rule. Whichever is used, the rule that is set has all that the others show.
 */

import "./picker.css";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { Dices, FileCog, type IconNode, Play } from "lucide";
import type { RuleParts } from "#wasm/boundless.js";
import { problemOf } from "../../problems/problem.ts";
import { missingRule } from "../rulebook/missing.ts";
import { rulebookOf } from "../rulebook/rulebook.ts";
import type { App } from "../shell/app.ts";
import { parseCount } from "../shell/numbers.ts";
import { messageOf } from "../shell/problems.ts";
import { type Content, field, icon, select, textOf } from "../shell/widgets.ts";
import { type Counts, countsOf, spell } from "./counts.ts";
import { RuleGallery } from "./gallery.ts";
import { inEnglish, type Named, titleOf } from "./named.ts";
import { t } from "./picker-strings.ts";
import { Previews } from "./previews.ts";
import { randomKind, Samples } from "./samples.ts";
import { t as outer } from "./strings.ts";
import { renderStates, renderToggles } from "./toggles.ts";

const SHAPES = ["infinite", "plane", "torus", "kleinBottle", "crossSurface", "sphere"] as const;
const SMALLEST_FIRST_GRID = 64n;
const LARGEST_FIRST_GRID = 1n << 30n;

/** The engine's reading of a text. The error is kept rather than its words, so that they follow the language. */
type Verdict = { readonly parts: RuleParts } | { readonly error: unknown };

export class RulePicker {
  /** What is in the text field while it differs from the rule in force. */
  private text: string | null = null;
  private verdict: Verdict | null = null;
  /** What the other controls show that is not yet in force. */
  private wanted: Partial<RuleParts> = {};
  private applying: Promise<void> = Promise.resolve();
  private readonly small = matchMedia("(max-width: 720px), (max-height: 520px)");
  private readonly previews: Previews;
  private readonly gallery: RuleGallery;
  private readonly samples: Samples;

  constructor(private readonly app: App) {
    this.previews = new Previews(app);
    this.gallery = new RuleGallery(app, this.previews, (named) => this.chooseNamed(named));
    this.samples = new Samples(app);
    this.small.addEventListener("change", () => app.refresh());
    // The file that a typed name was waiting for may have come.
    rulebookOf(app).watch(() => this.text !== null && void this.check(this.text));
  }

  close(): void {
    [this.text, this.verdict, this.wanted] = [null, null, {}];
    this.previews.close();
  }

  render(): Content {
    const { app } = this;
    const parts = app.status?.ruleParts;
    if (!parts) return nothing;
    const chooseBody = (body: string): void => this.choose({ body }, this.samples.isShown);
    const button = (shape: IconNode, title: string, run: () => unknown, hint?: string): Content =>
      html`<button type="button" class="button grow" title=${hint ?? nothing} @click=${() => app.attempt(run)}>${icon(shape)}${title}</button>`;
    const buttons = html`<div class="row rule-buttons">
      ${button(Dices, outer("random"), () => this.chooseAtRandom())}
      ${button(Play, t("tryIt"), () => this.choose({}, true), t("tryHint"))}
      ${button(FileCog, t("files"), () => app.openPanel("rule-files"))}
    </div>`;
    const isSmall = this.small.matches;
    const controls = html`<div class="stack rule-controls">
      ${isSmall ? buttons : nothing}
      ${renderToggles(() => this.counts, chooseBody)}
      ${this.renderGrid({ ...parts, ...this.wanted }, renderStates(this.counts, app.status?.states ?? 2, chooseBody))}
      ${isSmall ? nothing : buttons}
    </div>`;
    const gallery = this.gallery.render(parts.body);
    // A phone's sheet has room for one of the two. There the gallery comes first, as one row that slides, and
    // "Try it" is in sight below it.
    return html`${this.renderText(parts.whole)}${isSmall ? [gallery, controls] : [controls, gallery]}`;
  }

  /** Takes a rule of the family that the gallery shows, or else of the kind that is in force. */
  async chooseAtRandom(): Promise<void> {
    const { app } = this;
    const found = await this.previews.randomRule(randomKind(this.gallery.family, app.stage.state.look));
    const counts = countsOf(found);
    const body = counts ? spell({ ...counts, marks: this.counts?.marks ?? "" }) : found;
    this.choose({ body }, app.work.pristine || this.samples.isShown);
    await this.applying;
    if (this.verdict && "error" in this.verdict && app.panel?.id !== "rule") throw this.verdict.error;
    app.announce(outer("ruleIs", { rule: app.status?.rule ?? body }));
  }

  /** What the toggles show: the rule that is on its way, or else the one that is typed or in force. */
  private get counts(): Counts | null {
    const typed = this.text !== null && this.verdict && "parts" in this.verdict ? this.verdict.parts : null;
    return countsOf(this.wanted.body ?? (typed ?? this.app.status?.ruleParts)?.body ?? "");
  }

  private chooseNamed({ rule, family }: Named): void {
    // The demo's cells would mean nothing in a machine's rule.
    this.choose({ body: rule }, this.samples.isShown || (family === "builtIn" && this.app.work.isDemo));
  }

  /** A text that names no grid keeps the one in force, unless taking the grid off is all that was done to it. */
  private async read(text: string): Promise<Verdict> {
    const { stage } = this.app;
    try {
      const { parts } = await stage.request("describeRule", inEnglish(text));
      const inForce = this.app.status?.ruleParts;
      if (parts.shape || !inForce?.shape || text.trim() === inForce.body) return { parts };
      const onGrid = { ...inForce, body: parts.body };
      return { parts: { ...onGrid, whole: await stage.request("joinRule", onGrid) } };
    } catch (error) {
      return { error };
    }
  }

  private async check(text: string): Promise<void> {
    // The last verdict stays until the next is in, so that the line under the field does not flicker.
    [this.text, this.wanted] = [text, {}];
    const verdict = await this.read(text);
    if (this.text === text) this.verdict = verdict;
    this.app.refresh();
  }

  /** Each change builds on the rule that the one before it left. With `withSample`, a new pattern shows the result. */
  private choose(change: Partial<RuleParts>, withSample = false): void {
    const { text } = this;
    const wanted = { ...this.wanted, ...change };
    this.wanted = wanted;
    this.applying = this.applying.then(() => this.apply(text, wanted, withSample)).finally(() => this.app.refresh());
  }

  private async apply(text: string | null, wanted: Partial<RuleParts>, withSample: boolean): Promise<void> {
    const { app } = this;
    const verdict = text === null ? null : await this.read(text);
    const typed = verdict && "parts" in verdict ? verdict.parts : null;
    // A text that is no rule stays in its field, with the reason, unless another takes its place.
    const keepsText = text !== null && !typed && !wanted.body;
    const parts = typed ?? app.status?.ruleParts;
    if (!parts) return;
    try {
      const rule = await app.stage.request("joinRule", this.changed(parts, wanted));
      await (withSample ? this.samples.show(rule) : app.stage.request("setRule", rule));
      if (this.wanted === wanted) this.wanted = {};
      if (this.text === text) [this.text, this.verdict] = keepsText ? [text, verdict] : [null, null];
    } catch (error) {
      this.verdict = { error };
      // On a phone the control that was refused may be far below the reason.
      document.querySelector(".rule-text")?.scrollIntoView({ block: "nearest" });
      // A side that was refused stays to be mended. A toggle or a tile has nothing to mend.
      const { body: _, ...grid } = wanted;
      if (this.wanted === wanted) this.wanted = grid;
    }
  }

  private renderVerdict(): Content {
    const { app, verdict } = this;
    if (verdict && "parts" in verdict) return t("means", { rule: verdict.parts.whole });
    if (verdict) {
      const name = missingRule(problemOf(verdict.error));
      if (name === undefined) return html`<span class="problem">${messageOf(verdict.error)}</span>`;
      return html`<span class="problem">${t("noFile", { name })}</span>
        <button type="button" class="inline" @click=${() => app.run("open")}>${t("addFile")}</button>`;
    }
    const { name, parts } = app.stage.state.look ?? {};
    return name && name !== parts?.body ? t("known", { name: titleOf(name) }) : t("notation");
  }

  private renderText(rule: string): Content {
    const text = this.text ?? rule;
    const isRefused = this.verdict !== null && "error" in this.verdict;
    const submit = (event: Event): void => {
      event.preventDefault();
      if (this.text !== null) this.choose({}, this.samples.isShown);
    };
    const input = html`<input
      class="mono"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      aria-describedby="rule-verdict"
      aria-invalid=${isRefused}
      .value=${live(text)}
      @input=${(event: Event) => this.check(textOf(event))}
    />`;
    return html`<form class="field rule-text" @submit=${submit}>
      <div class="row">
        ${field(t("text"), input)}
        <button class="button primary" aria-disabled=${this.text === null || isRefused}>${t("apply")}</button>
      </div>
      <p id="rule-verdict" class="hint" aria-live="polite">${this.renderVerdict()}</p>
    </form>`;
  }

  /** A side that holds the pattern, since a grid is centred on the origin. */
  private firstSide(): string {
    const { x = 0n, y = 0n, width = 0n, height = 0n } = this.app.status?.bounds ?? {};
    let side = SMALLEST_FIRST_GRID;
    while (side < LARGEST_FIRST_GRID && [-x, -y, x + width, y + height].some((reach) => reach > side / 2n)) side *= 2n;
    return String(side);
  }

  /** `parts` with the wanted changes. A new shape gets the sides that it lacks. */
  private changed(parts: RuleParts, wanted: Partial<RuleParts>): RuleParts {
    const side = (name: "width" | "height"): string => {
      const typed = wanted[name];
      if (typed !== undefined) return String(parseCount(typed) ?? typed);
      return wanted.shape && !Number(parts[name]) ? this.firstSide() : parts[name];
    };
    return { ...parts, ...wanted, width: side("width"), height: side("height") };
  }

  private renderGrid(parts: RuleParts, beside: Content): Content {
    const reshape = (shape: (typeof SHAPES)[number]): void =>
      this.choose({ shape: shape === "infinite" ? null : shape });
    const side = (name: "width" | "height", label: string): Content => {
      // On a phone, a tap on a tile need not take the focus from here, so no `change` would come before it.
      const type = (event: Event): void => {
        this.wanted = { ...this.wanted, [name]: textOf(event) };
      };
      return field(
        label,
        html`<input class="figures" inputmode="numeric" .value=${live(parts[name])} @input=${type} @change=${() => this.choose({})} />`,
      );
    };
    const shape = parts.shape ?? "infinite";
    const sides =
      shape === "sphere" ? side("width", t("side")) : [side("width", t("width")), side("height", t("height"))];
    const shapes = SHAPES.map((name) => [name, t(name)] as const);
    return html`<div class="row rule-grid">${beside}${field(t("shape"), select(shapes, shape, reshape))}</div>
      ${shape === "infinite" ? nothing : html`<div class="field"><div class="row">${sides}</div>${shape === "plane" || shape === "torus" ? html`<p class="hint">${t("endless")}</p>` : nothing}</div>`}`;
  }
}
