/** Work that is kept: the autosave, named saves in the browser, and snapshot files. */

import "./saves.css";
import { html, nothing } from "lit";
import { FileDown, Save, Trash2 } from "lucide";
import type { App } from "../shell/app.ts";
import { language } from "../shell/i18n.ts";
import { shortCount } from "../shell/numbers.ts";
import { t as shell } from "../shell/strings.ts";
import { download } from "../shell/transfer.ts";
import { actionButton, type Content, field, iconButton, textOf } from "../shell/widgets.ts";
import { Autosave } from "./autosave.ts";
import { entryFor, reportStorageFailure, restore, snapshot } from "./snapshots.ts";
import { deleteSave, type Entry, isAutosave, listSaves, readSave, writeSave } from "./store.ts";
import { t } from "./strings.ts";

class SavesPanel {
  private entries: Entry[] = [];
  private name = "";

  constructor(private readonly app: App) {}

  opened(): void {
    this.name = this.app.title;
    void this.update(async () => {});
  }

  /** Changes the store, then lists it again. */
  async update(change: () => Promise<void>): Promise<void> {
    try {
      await change();
      this.entries = await listSaves();
    } catch (error) {
      reportStorageFailure(this.app, error);
    }
    this.app.refresh();
  }

  render(): Content {
    const slots = this.entries.filter((entry) => !isAutosave(entry));
    const autosaves = this.entries.filter(isAutosave);
    const submit = (event: Event): void => {
      event.preventDefault();
      void this.app.attempt(() => this.save(this.name.trim() || shell("untitled")));
    };
    const rename = (event: Event): void => {
      this.name = textOf(event);
    };
    return html`<form class="row save-as" @submit=${submit}>
        ${field(t("saveAs"), html`<input .value=${this.name} @input=${rename} />`)}
        <button class="button primary">${t(slots.some(({ name }) => name === this.name.trim()) ? "replace" : "save")}</button>
      </form>
      ${actionButton(this.app, "save-file", "button")}
      ${slots.length ? this.renderList(t("slots"), slots) : nothing}
      ${autosaves.length ? this.renderList(t("recent"), autosaves) : html`<p class="hint">${t("nothingYet")}</p>`}`;
  }

  private async save(name: string): Promise<void> {
    const text = await snapshot(this.app);
    await this.update(async () => {
      await writeSave(entryFor(this.app, `slot/${name}`, name, true), text);
      this.app.toast(t("saved", { name }));
    });
  }

  private delete(entry: Entry, name: string): Promise<void> {
    return this.update(async () => {
      const text = await readSave(entry.id);
      await deleteSave(entry.id);
      if (text === undefined) return;
      this.app.toast(t("deleted", { name }), {
        offer: { title: t("undo"), run: () => void this.update(() => writeSave(entry, text)) },
      });
    });
  }

  private renderList(heading: string, entries: Entry[]): Content {
    const row = (entry: Entry): Content => {
      const name = entry.name || shell("untitled");
      const today = new Date(entry.savedAt).toDateString() === new Date().toDateString();
      const when = new Date(entry.savedAt).toLocaleString(
        language(),
        today ? { timeStyle: "short" } : { dateStyle: "medium" },
      );
      return html`<li class="row">
        <button type="button" class="menu-row detailed" @click=${() => this.app.attempt(() => restore(this.app, entry))}>
          <b class="ellipsis">${name}</b><span class="hint">${when}</span>
          <span class="hint">${t("summary", { generation: shortCount(entry.generation), population: shortCount(entry.population) })}</span>
        </button>
        ${iconButton(Trash2, t("delete", { name }), () => this.delete(entry, name))}
      </li>`;
    };
    return html`<section aria-label=${heading}><h3>${heading}</h3><ul class="menu saves">${entries.map(row)}</ul></section>`;
  }
}

/** Resolves once the page has opened its first pattern. */
export function saves(app: App, showDemo: () => Promise<void>): Promise<void> {
  const panel = new SavesPanel(app);
  const group = "file";
  app.addPanel({
    id: "saves",
    group,
    title: () => t("saves"),
    icon: Save,
    place: "menu",
    render: () => panel.render(),
    opened: () => panel.opened(),
  });
  app.addActions({
    id: "save-file",
    group,
    title: () => t("toFile"),
    icon: FileDown,
    run: async () => download(app, await snapshot(app), "json"),
  });
  return new Autosave(app, () => app.panel?.id === "saves" && panel.update(async () => {})).start(showDemo);
}
