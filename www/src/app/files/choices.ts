/** The panel that offers the patterns of a folder, a zip or a post. It stays open, so that they can be browsed. */

import "./lists.css";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { Files, Folder, FolderOpen } from "lucide";
import type { Opening } from "../../sim/worker/requests/core.ts";
import type { App } from "../shell/app.ts";
import { language } from "../shell/i18n.ts";
import { joined, plain } from "../shell/search.ts";
import { type Content, icon, textOf } from "../shell/widgets.ts";
import type { Found } from "./folders.ts";
import { t } from "./receiver-strings.ts";

const MOST_LISTED = 200;
/** A longer list gets a search field, and folds into its folders. */
const SHORT_LIST = 8;

interface Choice extends Opening {
  /** Empty if it has none. */
  readonly title: string;
  /** The folder or the zip that it is in. */
  readonly place: string;
}

function titled(path: string): Pick<Choice, "title" | "place"> {
  const cut = path.lastIndexOf("/");
  return { title: path.slice(cut + 1), place: path.slice(0, Math.max(0, cut)) };
}

/** Those whose title or place has every word, starting with any whose title begins with them. */
function matches(choices: readonly Choice[], query: string): Choice[] {
  const [words, start] = [plain(query).trim().split(" "), joined(query)];
  const found = choices.filter(({ title, place }) => words.every((word) => plain(`${place} ${title}`).includes(word)));
  const isBest = ({ title }: Choice): boolean => joined(title).startsWith(start);
  return [...found.filter(isBest), ...found.filter((choice) => !isBest(choice))];
}

export class Choices {
  private choices: readonly Choice[] = [];
  private query = "";
  /** The places whose patterns are shown. */
  private unfolded: readonly string[] = [];
  /** The one that was last opened, and the work that it became. */
  private opened: { readonly choice: Choice; readonly work: string | undefined } | null = null;

  constructor(private readonly app: App) {}

  offerFiles(files: readonly Found[]): void {
    this.unfolded = [];
    this.offer(files.map(({ file, path }) => ({ source: file, fileName: file.name, ...titled(path) })));
  }

  /** The patterns in one file or text. If that is itself on offer, they take its place in the list. */
  offerParts(opening: Opening, titles: readonly string[], isFirstOpen: boolean): void {
    const at = this.choices.findIndex(({ source, choice }) => source === opening.source && choice === undefined);
    const whole = this.choices[at];
    const isZip = /\.zip$/i.test(opening.fileName ?? "");
    const parts = titles.map((name, choice): Choice => {
      const { title, place } = isZip ? titled(name) : { title: name, place: "" };
      const fileName = isZip && title ? title : opening.fileName;
      return {
        ...opening,
        choice,
        fileName,
        title,
        place: [whole?.place, whole?.title, place].filter(Boolean).join("/"),
      };
    });
    const { query } = this;
    this.unfolded = [...this.unfolded, ...parts.slice(0, 1).map(({ place }) => place)];
    this.offer(whole ? [...this.choices.slice(0, at), ...parts, ...this.choices.slice(at + 1)] : parts);
    if (whole) this.query = query;
    if (isFirstOpen && parts[0]) this.opened = { choice: parts[0], work: this.app.status?.work };
  }

  /** Opens one, and marks it in the list. */
  async open(choice: Choice | undefined = this.choices[0]): Promise<void> {
    const { app } = this;
    if (!choice || !(await app.open(choice.source, choice.fileName, choice.defaultRule, choice.choice))) return;
    if (this.choices.includes(choice)) this.opened = { choice, work: app.status?.work };
    app.refresh();
  }

  private offer(choices: readonly Choice[]): void {
    const { app } = this;
    [this.choices, this.query] = [choices, ""];
    if (!app.action("choices")) {
      const title = (): string => t("choices", { count: this.choices.length });
      app.addPanel({
        id: "choices",
        group: "file",
        title,
        icon: Files,
        keys: ["Shift+O"],
        place: "menu",
        render: () => this.render(),
        // Browsing goes on from the pattern that is open.
        opened: () =>
          queueMicrotask(() =>
            document.querySelector(".file-list [aria-pressed=true]")?.scrollIntoView({ block: "center" }),
          ),
      });
    }
    app.openPanel("choices");
    app.refresh();
  }

  private render(): Content {
    const { choices, opened } = this;
    const current = opened?.work === this.app.status?.work ? opened?.choice : undefined;
    const type = (event: Event): void => {
      this.query = textOf(event);
    };
    return html`${choices.length > SHORT_LIST ? html`<input type="search" placeholder=${t("search")} aria-label=${t("search")} .value=${this.query} @input=${type} />` : nothing}
      ${guard([choices, this.query, this.unfolded, current, language()], () => this.renderList(current))}`;
  }

  private renderList(current: Choice | undefined): Content {
    const found = matches(this.choices, this.query);
    if (found.length === 0) return html`<p class="hint" role="status">${t("noMatch")}</p>`;
    const places = new Map<string, Choice[]>();
    for (const choice of found)
      places
        .set(choice.place, places.get(choice.place) ?? [])
        .get(choice.place)
        ?.push(choice);
    const isFlat = joined(this.query) !== "" || found.length <= SHORT_LIST || places.size === 1;
    if (isFlat) return html`<ul class="file-list">${this.renderRows(found, current, places.size > 1)}</ul>`;

    // The folder that was given is the same in every path.
    const [top = ""] = found[0]?.place.split("/") ?? [];
    const hasOneTop = [...places.keys()].every((place) => `${place}/`.startsWith(`${top}/`));
    const folder = ([place, choices]: [string, Choice[]]): Content => {
      const isOpen = this.unfolded.includes(place);
      const toggle = (): void => {
        this.unfolded = isOpen ? this.unfolded.filter((other) => other !== place) : [...this.unfolded, place];
      };
      const name = hasOneTop && place !== top ? place.slice(top.length + 1) : place;
      const heading = html`<li><button type="button" class="menu-row" title=${place} aria-expanded=${isOpen} @click=${toggle}>
        ${icon(isOpen ? FolderOpen : Folder)}<b class="grow ellipsis">${name}</b><span class="hint figures">${choices.length}</span>
      </button></li>`;
      return html`${place ? heading : nothing}${isOpen || !place ? this.renderRows(choices, current, false) : nothing}`;
    };
    return html`<ul class="file-list folders">${[...places].map(folder)}</ul>`;
  }

  private renderRows(choices: readonly Choice[], current: Choice | undefined, withPlaces: boolean): Content {
    const choose = (choice: Choice): void => {
      // On a phone the list would hide what was opened.
      if (matchMedia("(max-width: 720px)").matches) this.app.closePanel();
      void this.open(choice);
    };
    const row = (choice: Choice): Content => html`<li>
      <button type="button" class="menu-row" title=${choice.title} aria-pressed=${choice === current} @click=${() => choose(choice)}>
        <span class="grow">
          <span class="ellipsis">${choice.title || t("numbered", { number: (choice.choice ?? 0) + 1 })}</span>
          ${withPlaces && choice.place ? html`<span class="hint ellipsis" title=${choice.place}>${choice.place}</span>` : nothing}
        </span>
      </button>
    </li>`;
    const more = choices.length - MOST_LISTED;
    return html`${choices.slice(0, MOST_LISTED).map(row)}${more > 0 ? html`<li class="hint">${t("unlisted", { count: more })}</li>` : nothing}`;
  }
}
