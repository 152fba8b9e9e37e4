/** What a search has found, as cards: its objects, the rarest first, or its longest-lived soups. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { until } from "lit/directives/until.js";
import { Copy, Expand, TrendingUp } from "lucide";
import type { SearchFind, SearchReport } from "../../search/published.ts";
import type { Search } from "../../search/search.ts";
import { speciesName } from "../explain/words.ts";
import type { App } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { objectPicture } from "../shell/portrait.ts";
import { BLANK, thumbnail } from "../shell/thumbnail.ts";
import { copyText } from "../shell/transfer.ts";
import { type Content, icon, segmented } from "../shell/widgets.ts";
import { t } from "./panel-strings.ts";
import type { Visitor } from "./visit.ts";

const PAGE = 60;
/** Of objects that are equally rare, the more remarkable kinds come first. */
const KINDS = ["yl", "xq", "xp", "xs"] as const;

/** The kind that a code starts with, and its period or population. `ov_p7` is an `xp7` too large to spell out. */
function kindOf(apgcode: string): { kind: (typeof KINDS)[number]; number: number } {
  const [, letters, digits] = /^(..)(\d+)/.exec(apgcode.replace("ov_", "x")) ?? [];
  return { kind: KINDS.find((kind) => kind === letters) ?? "xs", number: Number(digits) };
}

function titleOf({ apgcode, name }: SearchFind): string {
  const { kind, number } = kindOf(apgcode);
  return name ? speciesName({ name, speed: null, period: 1n }) : t(kind, { number });
}

function byRarity(census: readonly SearchFind[]): SearchFind[] {
  const rows = census.map((find) => ({ find, ...kindOf(find.apgcode) }));
  rows.sort(
    (a, b) => a.find.count - b.find.count || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.number - a.number,
  );
  return rows.map(({ find }) => find);
}

export class Gallery {
  #tab: "objects" | "longest" = "objects";
  #most = PAGE;
  #shown: SearchFind[] = [];
  #sorted: { readonly report: SearchReport; readonly finds: SearchFind[] } | undefined;

  constructor(
    private readonly app: App,
    private readonly visitor: Visitor,
    private readonly search: Search,
  ) {}

  render(report: SearchReport): Content {
    const tabs = (["objects", "longest"] as const).map((tab) => [tab, t(tab)] as const);
    const isEmpty = !(this.#tab === "objects" ? report.census : report.longestLived).length;
    const list = (): Content => (this.#tab === "objects" ? this.#renderObjects(report) : this.#renderLives(report));
    return html`${segmented(t("show"), tabs, this.#tab, (tab) => {
      this.#tab = tab;
    })}${isEmpty ? html`<p class="hint">${t("nothingYet")}</p>` : list()}`;
  }

  /** The cards stay in their places while the keyboard is among them, since one that moved would lose the focus. */
  #arrange(report: SearchReport): SearchFind[] {
    if (this.#sorted?.report !== report) this.#sorted = { report, finds: byRarity(report.census) };
    const { finds } = this.#sorted;
    if (!document.querySelector(".finds :focus-visible")) return finds.slice(0, this.#most);
    const latest = new Map(finds.map((find) => [find.apgcode, find]));
    return this.#shown.map((find) => latest.get(find.apgcode) ?? find);
  }

  #renderObjects(report: SearchReport): Content {
    this.#shown = this.#arrange(report);
    const showMore = (): void => {
      this.#most += PAGE;
    };
    return html`<p class="hint">${t("chooseHint")}</p>
      <ul class="tiles finds">${repeat(
        this.#shown,
        (find) => find.apgcode,
        (find) => this.#renderFind(find),
      )}</ul>
      ${report.census.length > this.#most ? html`<button type="button" class="button" @click=${showMore}>${t("more")}</button>` : nothing}`;
  }

  #renderFind(find: SearchFind): Content {
    const { app, search } = this;
    const { apgcode, count, samples } = find;
    const picture = apgcode.startsWith("x")
      ? objectPicture(app, apgcode, search.plan.rule)
      : html`<span class="picture">${icon(apgcode.startsWith("y") ? TrendingUp : Expand)}</span>`;
    const meet = (): unknown => app.attempt(() => this.visitor.meet(search, samples[0] ?? "", apgcode, titleOf(find)));
    const copy = t("copyCode", { code: apgcode });
    return html`<li data-apgcode=${apgcode}>
      <button type="button" class="tile" @click=${meet}>
        ${picture}<b>${titleOf(find)}</b>
        <span class="hint figures">${count === 1 ? t("once") : t("times", { count: exactCount(count) })}</span>
      </button>
      <button type="button" class="code" aria-label=${copy} title=${copy} @click=${() => app.attempt(() => copyText(app, apgcode))}>
        <span class="mono ellipsis">${apgcode}</span>${icon(Copy)}
      </button>
    </li>`;
  }

  #renderLives({ longestLived }: SearchReport): Content {
    const { app, search } = this;
    const picture = (soup: string): Content => {
      const blank = thumbnail(BLANK, app.stage.display.pageTheme);
      const drawn = app.stage.request("thumbnails", [{ text: search.soup(soup), generation: null }]).then(
        ([first = BLANK]) => thumbnail(first, app.stage.display.pageTheme),
        () => blank,
      );
      return until(drawn, blank);
    };
    return html`<ul class="tiles lives">${repeat(
      longestLived,
      ({ seed }) => seed,
      ({ seed, lifespan }) => html`<li data-soup=${seed}>
        <button type="button" class="tile" @click=${() => app.attempt(() => this.visitor.watch(search, seed))}>
          ${guard([seed], () => picture(seed))}<b class="figures">${t("generations", { count: exactCount(BigInt(lifespan)) })}</b>
          <span class="hint mono">${seed}</span>
        </button>
      </li>`,
    )}</ul>`;
  }
}
