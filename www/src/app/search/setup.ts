/** The form that starts a search, and the list of earlier ones. */

import { html, nothing } from "lit";
import { Trash2 } from "lucide";
import { failure } from "../../problems/problem.ts";
import type { Plan } from "../../search/messages.ts";
import { randomSeed, symmetries } from "../../search/search.ts";
import type { App } from "../shell/app.ts";
import { exactCount, parseCount } from "../shell/numbers.ts";
import { messageOf } from "../shell/problems.ts";
import { type Content, field, iconButton, select, textOf } from "../shell/widgets.ts";
import { t } from "./panel-strings.ts";
import { deleteSearch, type Entry, listSearches, readSearch, writeSearch } from "./store.ts";

export interface Ways {
  /** Shows a search, and runs it if `runs`. */
  open(plan: Plan, goal: number | null, runs: boolean): Promise<void>;
  renderCores(): Content;
}

export function nameOf({ rule, symmetry, seed }: Plan): string {
  return `${rule} · ${symmetry} · ${seed}`;
}

export class Setup {
  readonly #texts: { rule: string; symmetry: string; seed: string; soups: string };
  /** Whether the universe's rule cannot be searched, so that the form starts from Life. */
  readonly #isOtherRule: boolean;
  #entries: Entry[] = [];
  #error: unknown;

  constructor(
    private readonly app: App,
    private readonly ways: Ways,
  ) {
    const { look } = app.stage.state;
    const isSearchable = look && (look.states === 2 || ["history", "super"].includes(look.family));
    const rule = isSearchable ? look.parts.body : "B3/S23";
    this.#isOtherRule = !!look && !isSearchable;
    this.#texts = { rule, symmetry: "C1", seed: randomSeed(), soups: "" };
    void this.#list();
  }

  async #list(): Promise<void> {
    this.#entries = await listSearches();
    this.app.refresh();
  }

  async #start(event: Event): Promise<void> {
    event.preventDefault();
    const { soups, ...plan } = this.#texts;
    try {
      const goal = soups.trim() ? parseCount(soups) : null;
      if (goal === undefined || (goal ?? 0n) > 10n ** 15n) throw failure("invalid-soups");
      await this.ways.open(plan, goal === null ? null : Number(goal), true);
    } catch (error) {
      this.#error = error;
      this.app.refresh();
    }
  }

  async #forget(entry: Entry): Promise<void> {
    const report = await readSearch(entry);
    await deleteSearch(entry);
    await this.#list();
    const undo = async (): Promise<unknown> => report && writeSearch(entry, report).then(() => this.#list());
    this.app.toast(t("forgotten"), { offer: { title: t("undo"), run: () => void this.app.attempt(undo) } });
  }

  #input(name: "rule" | "seed" | "soups", placeholder = ""): Content {
    const type = (event: Event): void => {
      [this.#texts[name], this.#error] = [textOf(event), undefined];
    };
    return html`<input name=${name} .value=${this.#texts[name]} placeholder=${placeholder} autocomplete="off" autocapitalize="off" spellcheck="false" @input=${type} />`;
  }

  render(): Content {
    const choices = symmetries().map((name) => [name, name === "C1" ? t("noSymmetry") : name] as const);
    const symmetry = select(choices, this.#texts.symmetry, (name) => {
      this.#texts.symmetry = name;
    });
    return html`<form class="stack" @submit=${(event: Event) => this.#start(event)}>
        <p>${t("about")}</p>
        ${this.#isOtherRule ? html`<p class="hint">${t("otherRule")}</p>` : nothing}
        <div class="field">
          <div class="row">${field(t("rule"), this.#input("rule"))}${field(t("symmetry"), symmetry)}</div>
          <p class="hint">${t("symmetryHint")}</p>
        </div>
        ${field(t("seed"), this.#input("seed"), t("seedHint"))}
        <div class="row">${field(t("soups"), this.#input("soups", t("endless")))}${this.ways.renderCores()}</div>
        ${this.#error ? html`<p class="problem" role="alert">${messageOf(this.#error)}</p>` : nothing}
        <button class="button primary">${t("start")}</button>
      </form>
      ${this.#entries.length ? html`<section class="searches"><h3>${t("earlier")}</h3><ul>${this.#entries.map((entry) => this.#renderEntry(entry))}</ul></section>` : nothing}`;
  }

  #renderEntry(entry: Entry): Content {
    const { app } = this;
    return html`<li class="row">
      <button type="button" class="menu-row detailed grow" @click=${() => app.attempt(() => this.ways.open(entry, entry.goal, false))}>
        <b class="ellipsis">${nameOf(entry)}</b><span>${t("soupCount", { count: exactCount(entry.soups) })}</span>
      </button>
      ${iconButton(Trash2, t("forget", { name: nameOf(entry) }), () => app.attempt(() => this.#forget(entry)))}
    </li>`;
  }
}
