/**
 * The rule picker: free text that is checked as it is typed, the grid's shape and size, and presets.
 *
 * Each control stands for a part of one rule. Whichever is used, the rule that is set has all that the others show.
 */

import "./rule.css";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { Atom } from "lucide";
import type { RuleParts } from "#wasm/boundless.js";
import PRESETS from "../../../../src/model/rule/presets.json";
import type { App } from "../shell/app.ts";
import { parseCount } from "../shell/numbers.ts";
import { messageOf } from "../shell/problems.ts";
import { type Content, field, select, textOf } from "../shell/widgets.ts";
import { about, OFFERED, t } from "./strings.ts";

const SHAPES = ["infinite", "plane", "torus", "kleinBottle", "crossSurface", "sphere"] as const;
const SMALLEST_FIRST_GRID = 64n;
const LARGEST_FIRST_GRID = 1n << 30n;

type PresetName = keyof typeof OFFERED;

/** The engine's reading of a text. The error is kept rather than its words, so that they follow the language. */
type Verdict = { readonly parts: RuleParts } | { readonly error: unknown };

class RulePicker {
  /** What is in the text field while it differs from the rule in force. */
  private text: string | null = null;
  private verdict: Verdict | null = null;
  /** What the other controls show that is not yet in force. */
  private wanted: Partial<RuleParts> = {};
  private applying: Promise<void> = Promise.resolve();

  constructor(private readonly app: App) {}

  forget(): void {
    [this.text, this.verdict, this.wanted] = [null, null, {}];
  }

  render(): Content {
    const parts = this.app.status?.ruleParts;
    if (!parts) return nothing;
    return [this.renderText(parts.whole), this.renderGrid({ ...parts, ...this.wanted }), this.renderPresets(parts)];
  }

  /** A text that names no grid keeps the one in force, unless taking the grid off is all that was done to it. */
  private async read(text: string): Promise<Verdict> {
    const { stage } = this.app;
    try {
      const parts = await stage.request("splitRule", text);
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

  /** Each change builds on the rule that the one before it left. */
  private choose(change: Partial<RuleParts>): void {
    const { text } = this;
    const wanted = { ...this.wanted, ...change };
    this.wanted = wanted;
    this.applying = this.applying.then(() => this.apply(text, wanted)).finally(() => this.app.refresh());
  }

  private async apply(text: string | null, wanted: Partial<RuleParts>): Promise<void> {
    const { app } = this;
    const verdict = text === null ? null : await this.read(text);
    const typed = verdict && "parts" in verdict ? verdict.parts : null;
    // A text that is no rule stays in its field, with the reason, unless a preset takes its place.
    const keepsText = text !== null && !typed && !wanted.body;
    const parts = typed ?? app.status?.ruleParts;
    if (!parts) return;
    try {
      await app.stage.request("setRule", await app.stage.request("joinRule", this.changed(parts, wanted)));
      if (this.wanted === wanted) this.wanted = {};
      if (this.text === text) [this.text, this.verdict] = keepsText ? [text, verdict] : [null, null];
    } catch (error) {
      this.verdict = { error };
    }
  }

  private renderText(rule: string): Content {
    const { verdict } = this;
    const text = this.text ?? rule;
    const problem = verdict && "error" in verdict ? messageOf(verdict.error) : undefined;
    const canonical = verdict && "parts" in verdict ? verdict.parts.whole : undefined;
    const submit = (event: Event): void => {
      event.preventDefault();
      if (this.text !== null) this.choose({});
    };
    const input = html`<input
      class="mono"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      aria-describedby="rule-verdict"
      aria-invalid=${problem !== undefined}
      .value=${live(text)}
      @input=${(event: Event) => this.check(textOf(event))}
    />`;
    return html`<form class="field rule-text" @submit=${submit}>
      <div class="row">
        ${field(t("text"), input)}
        <button class="button primary" aria-disabled=${this.text === null || problem !== undefined}>${t("apply")}</button>
      </div>
      <p id="rule-verdict" class="hint" aria-live="polite">
        ${problem ? html`<span class="problem">${problem}</span>` : canonical ? t("means", { rule: canonical }) : t("notation")}
      </p>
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

  private renderGrid(parts: RuleParts): Content {
    const reshape = (shape: (typeof SHAPES)[number]): void =>
      this.choose({ shape: shape === "infinite" ? null : shape });
    const side = (name: "width" | "height", label: string): Content => {
      // On a phone, a tap on a preset need not take the focus from here, so no `change` would come before it.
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
    return html`${field(
      t("shape"),
      select(
        SHAPES.map((name) => [name, t(name)] as const),
        shape,
        reshape,
      ),
    )}
      ${shape === "infinite" ? nothing : html`<div class="field"><div class="row">${sides}</div>${shape === "plane" || shape === "torus" ? html`<p class="hint">${t("endless")}</p>` : nothing}</div>`}`;
  }

  private renderPresets(parts: RuleParts): Content {
    const row = (name: PresetName): Content => html`<button
      type="button"
      class="menu-row detailed"
      aria-pressed=${PRESETS[name] === parts.body}
      @click=${() => this.choose({ body: PRESETS[name] })}
    >
      <b>${name}</b><span class="mono hint">${PRESETS[name]}</span><span class="hint">${about(name)}</span>
    </button>`;
    return html`<div><h3>${t("presets")}</h3><div class="menu presets">${(Object.keys(OFFERED) as PresetName[]).map(row)}</div></div>`;
  }
}

export function rule(app: App): void {
  const picker = new RulePicker(app);
  app.addPanel({
    id: "rule",
    group: "play",
    title: () => t("rule"),
    icon: Atom,
    keys: ["U"],
    place: "menu",
    render: () => picker.render(),
    closed: () => picker.forget(),
  });
  app.addTo("title", () => {
    const rule = app.status?.rule ?? PRESETS.Life;
    const label = t("ruleIs", { rule });
    return html`<button type="button" class="icon-button rule-name mono wide-only" title=${label} aria-label=${label} aria-pressed=${app.panel?.id === "rule"} @click=${() => app.run("rule")}>
      <span class="ellipsis">${rule}</span>
    </button>`;
  });
}
