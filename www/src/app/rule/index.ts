/** The rule picker: free text that is checked as it is typed, the grid's shape and size, and presets. */

import "./rule.css";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { Atom } from "lucide";
import { type App, messageOf } from "../shell/app.ts";
import { parseCount } from "../shell/numbers.ts";
import { type Content, field, select, textOf } from "../shell/widgets.ts";
import { joinRule, PRESETS, type PresetName, type RuleParts, SHAPES, splitRule } from "./spelling.ts";
import { about, t } from "./strings.ts";

const SMALLEST_FIRST_GRID = 64n;
const LARGEST_FIRST_GRID = 1n << 30n;

/** What is in the text field while it differs from the rule in force. */
interface Draft {
  readonly text: string;
  readonly canonical?: string;
  readonly problem?: string;
}

class RulePicker {
  private draft: Draft | null = null;

  constructor(private readonly app: App) {}

  forget(): void {
    this.draft = null;
  }

  render(): Content {
    const rule = this.app.status?.rule;
    if (!rule) return nothing;
    const parts = splitRule(rule);
    return [this.renderText(rule), this.renderGrid(parts), this.renderPresets(parts)];
  }

  private async check(text: string): Promise<void> {
    // The last verdict stays until the next is in, so that the line under the field does not flicker.
    this.draft = { ...this.draft, text };
    const verdict = await this.app.stage.request("checkRule", text).then(
      (canonical) => ({ canonical }),
      (error: unknown) => ({ problem: messageOf(error) }),
    );
    if (this.draft?.text === text) this.draft = { text, ...verdict };
    this.app.refresh();
  }

  private async apply(text: string): Promise<void> {
    const { app } = this;
    try {
      // Asked for together, so that no generation passes between the two counts.
      const [before, , after] = await Promise.all([
        app.life.stats(),
        app.stage.request("setRule", text),
        app.life.stats(),
      ]);
      this.draft = null;
      if (before.generation === after.generation && after.population < before.population) {
        app.offerUndo(t("cropped"), { level: "warning" });
      }
    } catch (error) {
      this.draft = { text, problem: messageOf(error) };
    }
    app.refresh();
  }

  private renderText(rule: string): Content {
    const { text = rule, canonical, problem } = this.draft ?? {};
    const submit = (event: Event): void => {
      event.preventDefault();
      if (this.draft) void this.apply(this.draft.text);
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
        <button class="button primary" aria-disabled=${!this.draft || problem !== undefined}>${t("apply")}</button>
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

  private renderGrid(parts: RuleParts): Content {
    const reshape = (shape: RuleParts["shape"]): void => {
      const [width = "", height = ""] = [parts.width, parts.height].map((side) =>
        Number(side) ? side : this.firstSide(),
      );
      void this.apply(joinRule({ ...parts, shape, width, height, marks: [shape === "K" ? "*" : "", ""] }));
    };
    const side = (name: "width" | "height", label: string): Content => {
      const resize = (event: Event): unknown =>
        this.apply(joinRule({ ...parts, [name]: String(parseCount(textOf(event)) ?? textOf(event)) }));
      return field(label, html`<input class="figures" inputmode="numeric" .value=${parts[name]} @change=${resize} />`);
    };
    const { shape } = parts;
    const sides = shape === "S" ? side("width", t("side")) : [side("width", t("width")), side("height", t("height"))];
    return html`${field(
      t("shape"),
      select(
        SHAPES.map((name) => [name, t(name)] as const),
        shape,
        reshape,
      ),
    )}
      ${shape === "infinite" ? nothing : html`<div class="field"><div class="row">${sides}</div>${shape === "P" || shape === "T" ? html`<p class="hint">${t("endless")}</p>` : nothing}</div>`}`;
  }

  private renderPresets(parts: RuleParts): Content {
    const row = (name: PresetName): Content => html`<button
      type="button"
      class="menu-row detailed"
      aria-pressed=${PRESETS[name] === parts.body}
      @click=${() => this.apply(joinRule({ ...parts, body: PRESETS[name] }))}
    >
      <b>${name}</b><span class="mono hint">${PRESETS[name]}</span><span class="hint">${about(name)}</span>
    </button>`;
    return html`<div><h3>${t("presets")}</h3><div class="menu presets">${(Object.keys(PRESETS) as PresetName[]).map(row)}</div></div>`;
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
