/** The gallery of named rules: a search, the families, and a moving picture of each. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { Pause } from "lucide";
import { prefersReducedMotion } from "../../view/watch.ts";
import { rulebookOf } from "../rulebook/rulebook.ts";
import type { App } from "../shell/app.ts";
import { language } from "../shell/i18n.ts";
import { isComposing } from "../shell/keyboard.ts";
import { preference } from "../shell/preferences.ts";
import { joined } from "../shell/search.ts";
import { type Content, icon, select, textOf } from "../shell/widgets.ts";
import { aboutOf, type Family, inFamily, NAMED, type Named, search, titleOf } from "./named.ts";
import { about, familyName, t } from "./picker-strings.ts";
import type { Previews } from "./previews.ts";

const TILES_AT_ONCE = 60;

export class RuleGallery {
  family: Family = "favourites";
  private query = "";
  private tiles = TILES_AT_ONCE;
  private readonly still = preference<boolean>("stillRules", false);

  constructor(
    private readonly app: App,
    private readonly previews: Previews,
    private readonly choose: (named: Named) => void,
  ) {}

  /** `body` is the rule in force, without its grid. */
  render(body: string): Content {
    const files = rulebookOf(this.app).names;
    const families = (Object.keys(familyName.table) as Family[]).filter((family) => family !== "yours" || files.length);
    if (!families.includes(this.family)) this.family = "favourites";
    const type = (event: Event): void => {
      [this.query, this.tiles] = [textOf(event), TILES_AT_ONCE];
    };
    const takeBest = (event: KeyboardEvent): void => {
      const [best] = event.key === "Enter" && !isComposing(event) && this.searches ? this.found() : [];
      if (best) this.choose(best);
    };
    const rest = (): void => {
      this.still.value = !this.still.value;
    };
    const label = t("search", { count: NAMED.length + files.length });
    this.previews.watch(this.still.value || prefersReducedMotion());
    const choices = families.map((family) => [family, familyName(family)] as const);
    const turnTo = (family: Family): void => {
      [this.family, this.query, this.tiles] = [family, "", TILES_AT_ONCE];
    };
    return html`<div class="row rule-finder" role="search">
        <input type="search" placeholder=${label} aria-label=${label} .value=${live(this.query)} @input=${type} @keydown=${takeBest} />
        <label><span class="unseen">${t("family")}</span>${keyed(families.length, select(choices, this.family, turnTo))}</label>
        ${prefersReducedMotion() ? nothing : html`<button type="button" class="icon-button" title=${t("still")} aria-label=${t("still")} aria-pressed=${this.still.value} @click=${rest}>${icon(Pause)}</button>`}
      </div>
      ${guard([this.query, this.family, this.tiles, files, body, language()], () => this.renderTiles(body))}`;
  }

  private get searches(): boolean {
    return joined(this.query) !== "";
  }

  private found(): Named[] {
    // A file such as Foo-shared holds only the colours of other rules.
    const files = rulebookOf(this.app).names.filter((name) => !name.endsWith("-shared"));
    const all = [...NAMED, ...files.map((name): Named => ({ name, rule: name, family: "yours" }))];
    return this.searches ? search(all, this.query) : inFamily(all, this.family);
  }

  private renderTiles(body: string): Content {
    const found = this.found();
    const showMore = (): void => {
      // The button may go, and the keyboard should carry on from the tiles that it had reached.
      document.querySelector<HTMLElement>(".rule-tiles > :last-child > button")?.focus({ preventScroll: true });
      this.tiles += TILES_AT_ONCE;
    };
    const tile = (named: Named): Content => {
      const favourite = aboutOf(named);
      const remark = named.rule === named.name ? nothing : html`<span class="hint mono ellipsis">${named.rule}</span>`;
      return html`<li>
        <button type="button" class="tile" title=${named.rule} aria-pressed=${named.rule === body} @click=${() => this.choose(named)}>
          <canvas class="picture" width="1" height="1" data-rule=${named.rule} aria-hidden="true"></canvas>
          <b>${named.family === "yours" ? named.name : titleOf(named.name)}</b>${favourite ? html`<span class="hint">${about(favourite)}</span>` : remark}
        </button>
      </li>`;
    };
    const tiles = repeat(found.slice(0, this.tiles), ({ family, name }) => `${family} ${name}`, tile);
    return html`<p class=${found.length ? "unseen" : "hint"} role="status">${found.length ? t("matches", { count: found.length }) : t("noMatch")}</p>
      ${found.length ? keyed(this.family + this.query, html`<ul class="tiles rule-tiles" aria-label=${t("gallery")}>${tiles}</ul>`) : nothing}
      ${found.length > this.tiles ? html`<button type="button" class="button" @click=${showMore}>${t("more")}</button>` : nothing}`;
  }
}
