/** The "Rule files" panel: the files that the page remembers, to use, download or remove. */

import "../files/lists.css";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { Download, FilePlus, FolderInput, Trash2 } from "lucide";
import type { App } from "../shell/app.ts";
import { language } from "../shell/i18n.ts";
import { joined } from "../shell/search.ts";
import { downloadAs } from "../shell/transfer.ts";
import { type Content, icon, iconButton, textOf } from "../shell/widgets.ts";
import { type Rulebook, rulebookOf } from "./rulebook.ts";
import { t } from "./shelf-strings.ts";
import { t as outer } from "./strings.ts";

const MOST_LISTED = 200;
/** A longer list gets a search field. */
const SHORT_LIST = 8;

export class Shelf {
  private readonly book: Rulebook;
  private query = "";

  constructor(private readonly app: App) {
    this.book = rulebookOf(app);
  }

  render(): Content {
    const { app } = this;
    const { names, isListed } = this.book;
    if (!isListed) return html`<progress aria-label=${outer("files")}></progress>`;
    if (names.length <= SHORT_LIST) this.query = "";
    const type = (event: Event): void => {
      this.query = textOf(event);
    };
    const label = t("filter", { count: names.length });
    const inForce = app.status?.ruleParts.body;
    return html`<p class="hint">${t(names.length ? "about" : "none")}</p>
      <div class="row">
        <button type="button" class="button grow" @click=${() => app.run("open")}>${icon(FilePlus)}${t("addFiles")}</button>
        <button type="button" class="button grow" @click=${() => app.run("open-folder")}>${icon(FolderInput)}${t("addFolder")}</button>
      </div>
      ${names.length > SHORT_LIST ? html`<input type="search" placeholder=${label} aria-label=${label} .value=${this.query} @input=${type} />` : nothing}
      ${guard([names, this.query, inForce, language()], () => this.renderList(inForce))}`;
  }

  private renderList(inForce: string | undefined): Content {
    const { app, book } = this;
    const found = book.names.filter((name) => joined(name).includes(joined(this.query)));
    if (found.length === 0) return nothing;
    const remove = (names: readonly string[]): void => {
      document.querySelector<HTMLElement>(".panel .sheet-body")?.focus({ preventScroll: true });
      void app.attempt(() => book.remove(names));
    };
    const save = async (name: string): Promise<void> => downloadAs((await book.find(name)) ?? "", `${name}.rule`);
    const row = (name: string): Content => html`<li>
      <button type="button" class="menu-row" title=${t("useNamed", { name })} aria-pressed=${name === inForce} @click=${() => app.attempt(() => book.use(name))}><span class="ellipsis">${name}</span></button>
      ${iconButton(Download, t("download", { name }), () => app.attempt(() => save(name)))}
      ${iconButton(Trash2, t("remove", { name }), () => remove([name]))}
    </li>`;
    return html`<ul class="file-list" aria-label=${outer("files")}>${repeat(found.slice(0, MOST_LISTED), (name) => name, row)}</ul>
      ${found.length > MOST_LISTED ? html`<p class="hint">${t("unlisted", { count: found.length - MOST_LISTED })}</p>` : nothing}
      ${found.length > 1 && !this.query ? html`<button type="button" class="button" @click=${() => remove(found)}>${t("removeAll")}</button>` : nothing}`;
  }
}
