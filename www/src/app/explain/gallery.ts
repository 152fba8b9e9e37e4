/** The library's gallery: find a pattern, then open it or stamp it into the universe. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { LibraryBig, Stamp } from "lucide";
import { type Category, type Entry, loadCatalog, patternText } from "../../library/index.ts";
import { failure, problem } from "../../problems/problem.ts";
import type { Thumbnail } from "../../sim/vault/records.ts";
import { editorOf } from "../editor/editor.ts";
import { isApgcode } from "../files/named.ts";
import type { App } from "../shell/app.ts";
import { isComposing } from "../shell/keyboard.ts";
import { exactCount } from "../shell/numbers.ts";
import { sentence } from "../shell/problems.ts";
import { joined, plain } from "../shell/search.ts";
import { BLANK, thumbnail } from "../shell/thumbnail.ts";
import { type Content, iconButton, textOf } from "../shell/widgets.ts";
import { categoryName, t } from "./strings.ts";
import { motion, tongue } from "./words.ts";

const CATEGORIES = Object.keys(categoryName.table) as Category[];
/** These are parts of "other-rule", and show only when that is chosen. */
const FAMILIES = CATEGORIES.slice(CATEGORIES.indexOf("other-rule") + 1);
/** With nothing searched for, these lead, since a shelf of still lifes is a dull welcome. */
const FAVOURITES = [
  "glider",
  "gosper-glider-gun",
  "pulsar",
  "r-pentomino",
  "spacefiller",
  "breeder",
  "wireworld-xor",
  "langtons-ant",
  "langtons-loop",
  "metapixel-galaxy",
];

function isIn(part: Category | null, whole: Category | null): boolean {
  return part === whole || (whole === "other-rule" && part !== null && FAMILIES.includes(part));
}

function factsOf(entry: Entry): string {
  const { lifespan, rule, discoverer, year } = entry;
  return [
    ...motion(entry),
    lifespan && t("lives", { count: exactCount(lifespan) }),
    rule !== "B3/S23" && !rule.startsWith("MAP") && rule,
    [discoverer, year].filter(Boolean).join(", "),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The generation at which a pattern is pictured. A seed of a few cells says nothing of what it grows into. */
function portraitAge({ category, kind, cells = "" }: Entry): bigint {
  if (category === "ant") return 11_000n;
  if (category === "marks") return 96n;
  return !kind && /x = [1-5], y = [1-5],/.test(cells) ? 20n : 0n;
}

/** The entries that match every word of the query, the closest names first. */
function search(entries: readonly Entry[], query: string): Entry[] {
  const wanted = plain(query).trimEnd();
  // Chinese has no spaces, so it matches anywhere. A number matches only whole.
  const pattern = (word: string): string =>
    /\p{Script=Han}/u.test(word) ? word : ` ${word}${/^p?\d+$/.test(word) ? " " : ""}`;
  const words = wanted.split(" ").filter(Boolean).map(pattern);
  const rank = (entry: Entry): number => {
    const { name, title, about, category, period } = entry;
    const names = [name, title.en, title.zh].map(plain);
    const rest = [...categoryName.table[category], period ? `p${period}` : "", factsOf(entry), about[tongue()]];
    const within = (text: string): boolean => words.every((word) => `${text} `.includes(word));
    if (names.some((each) => joined(each) === joined(wanted))) return 0;
    if (within(names.join(""))) return 1;
    if (names.some((each) => joined(each).startsWith(joined(wanted)))) return 2;
    return within(names.join("") + plain(rest.join(" "))) ? 3 : -1;
  };
  const ranks = entries.map(rank);
  return [0, 1, 2, 3].flatMap((level) => entries.filter((_, index) => ranks[index] === level));
}

/** Down and Up go from the search field through the results, and back. */
function moveFocus(event: KeyboardEvent): void {
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!move || isComposing(event)) return;
  event.preventDefault();
  const target = event.target as HTMLElement;
  const stops = [...document.querySelectorAll<HTMLElement>(".finder input, .shelf .specimen")];
  stops[stops.indexOf(target.closest("li")?.querySelector(".specimen") ?? target) + move]?.focus();
}

export function gallery(app: App): void {
  let entries: Entry[] | "failed" | undefined;
  /** By name. They come a moment after the entries. */
  let pictures = new Map<string, Thumbnail>();
  let query = "";
  let category: Category | null = null;

  /** The pattern that is being fetched. A later choice, or another work, takes its place. */
  let awaited: object | null = null;
  let opening: Promise<unknown> = Promise.resolve();

  const textFor = async (entry: Entry): Promise<string> => {
    const wish = {};
    awaited = wish;
    // A pattern that is already opening was chosen before this one, so it does not count as another work.
    await opening;
    const work = app.status?.work;
    const holds = (): boolean => awaited === wish && app.status?.work === work;
    if (entry.file) {
      const cancel = (): void => {
        awaited = null;
      };
      const offer = { title: t("cancel"), run: cancel };
      app.toast(t("fetching", { name: entry.title[tongue()] }), { sticky: true, offer, holds });
    }
    const text = await patternText(entry.name, tongue()).catch(() => undefined);
    if (!holds()) throw new DOMException("Another choice was made.", "AbortError");
    awaited = null;
    if (!text) throw failure("library-unreachable");
    return text;
  };
  const open = async (entry: Entry): Promise<void> => {
    const text = await textFor(entry);
    const { playing } = app.stage.state;
    // On a phone the gallery would hide what was opened.
    if (matchMedia("(max-width: 720px)").matches) app.closePanel();
    const opened = app.open(text, entry.title[tongue()]);
    opening = opened;
    if ((await opened) && playing) await app.life.play();
  };
  const stamp = async (entry: Entry): Promise<void> => {
    await editorOf(app).paste.start(await textFor(entry));
    app.closePanel();
    app.focusUniverse();
  };

  const renderEntry = (entry: Entry): Content => html`<li data-pattern=${entry.name}>
    <button type="button" class="menu-row specimen" @click=${() => app.attempt(() => open(entry))}>
      ${thumbnail(pictures.get(entry.name) ?? BLANK, app.stage.display.pageTheme)}
      <span class="grow"><b>${entry.title[tongue()]}</b><span>${entry.about[tongue()]}</span><span class="hint">${factsOf(entry)}</span></span>
    </button>
    ${iconButton(Stamp, t("stamp", { name: entry.title[tongue()] }), () => app.attempt(() => stamp(entry)))}
  </li>`;

  const matching = (all: Entry[]): Entry[] => {
    const favourites = FAVOURITES.flatMap((name) => all.filter((entry) => entry.name === name));
    const shelf = category
      ? all.filter((entry) => isIn(entry.category, category))
      : [...new Set([...favourites, ...all])];
    return search(shelf, query);
  };

  /** Enter in the search field takes the best match, and hands the keys back to the universe. */
  const openFirst = (event: Event): void => {
    event.preventDefault();
    void app.attempt(async () => {
      const [best] = query.trim() ? matching(await loadCatalog()) : [];
      if (!best && !isApgcode(query)) return;
      app.closePanel();
      app.focusUniverse();
      await (best ? open(best) : app.open(query));
    });
  };

  const renderShelf = (all: Entry[]): Content => {
    const found = matching(all);
    return html`<p class=${found.length ? "unseen" : "hint"} role="status">${found.length ? t("matches", { count: found.length }) : t(isApgcode(query) ? "openCode" : "noMatch")}</p>
      ${found.length ? html`<ul class="shelf" @keydown=${moveFocus}>${repeat(found, (entry) => entry.name, renderEntry)}</ul>` : nothing}
      <p class="hint">${t("credit")}</p>`;
  };

  const renderChip = (value: Category | null): Content => {
    const choose = (): void => {
      category = value;
      document.querySelector(".panel .sheet-body")?.scrollTo(0, 0);
    };
    return html`<button type="button" class="button" aria-pressed=${isIn(category, value)} @click=${choose}>${value ? categoryName(value) : t("all")}</button>`;
  };

  const render = (): Content => {
    const loaded = entries;
    const type = (event: Event): void => {
      // A search is of the whole library, until a category is chosen to narrow it.
      [query, category] = [textOf(event), null];
    };
    return html`<form class="stack finder" role="search" @submit=${openFirst}>
        <input type="search" placeholder=${t("search")} aria-label=${t("search")} .value=${query} @input=${type} @keydown=${moveFocus} @focus=${(event: Event) => (event.target as HTMLInputElement).select()} />
        <div class="row categories" role="group" aria-label=${t("categories")}>${[null, ...CATEGORIES.filter((each) => !FAMILIES.includes(each))].map(renderChip)}</div>
        ${isIn(category, "other-rule") ? html`<div class="row categories" role="group" aria-label=${categoryName("other-rule")}>${FAMILIES.map(renderChip)}</div>` : nothing}
      </form>
      ${Array.isArray(loaded) ? guard([query, category, tongue(), pictures, app.stage.display.pageTheme], () => renderShelf(loaded)) : html`<p class="hint">${loaded ? sentence(problem("library-unreachable")) : t("loading")}</p>`}`;
  };

  const drawAll = async (all: Entry[]): Promise<void> => {
    const isQuick = (entry: Entry): boolean => !FAMILIES.includes(entry.category);
    for (const batch of [all.filter(isQuick), all.filter((entry) => !isQuick(entry))]) {
      const wanted = batch.filter(({ name }) => !pictures.has(name));
      const sittings = wanted.map((entry) => ({
        text: entry.cells ?? entry.preview ?? "",
        generation: isQuick(entry) ? null : portraitAge(entry),
      }));
      // The gallery works without them, and asks again when it is next opened.
      const thumbnails = await app.stage.request("thumbnails", sittings).catch(() => null);
      if (!thumbnails) return;
      pictures = new Map([
        ...pictures,
        ...wanted.map(({ name }, index) => [name, thumbnails[index] ?? BLANK] as const),
      ]);
      app.refresh();
    }
  };

  app.addPanel({
    id: "library",
    group: "explore",
    title: () => t("library"),
    icon: LibraryBig,
    keys: ["L"],
    place: "top",
    wide: true,
    render,
    opened: async () => {
      // On a touch screen, the keyboard would cover the patterns.
      if (matchMedia("(pointer: fine)").matches) {
        queueMicrotask(() => document.querySelector<HTMLInputElement>(".finder input")?.focus());
      }
      const loaded = await loadCatalog().catch(() => "failed" as const);
      entries = loaded;
      app.refresh();
      if (loaded !== "failed" && pictures.size < loaded.length) await drawAll(loaded);
    },
  });
}
