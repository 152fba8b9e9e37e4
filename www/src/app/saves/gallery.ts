/** The "Saved work" panel: every work as a card, and a page for one work with its name, actions and versions. */

import "./saves.css";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { ArrowLeft, Copy, Ellipsis, FileDown, type IconNode, Trash2, Undo2 } from "lucide";
import { problem } from "../../problems/problem.ts";
import type { Parcel } from "../../sim/vault/parcel.ts";
import type { Unread } from "../../sim/vault/release.ts";
import type { Listed } from "../../sim/vault/vault.ts";
import type { App } from "../shell/app.ts";
import { sentence } from "../shell/problems.ts";
import { t as shell } from "../shell/strings.ts";
import { thumbnail } from "../shell/thumbnail.ts";
import { download } from "../shell/transfer.ts";
import { actionButton, type Content, field, icon, iconButton, textOf } from "../shell/widgets.ts";
import { t } from "./gallery-strings.ts";
import type { Safety } from "./safety.ts";
import { openWork } from "./scene.ts";
import { t as outer } from "./strings.ts";
import { VersionList } from "./versions.ts";
import { countVersions, summaryOf, titleOf, when } from "./words.ts";

const CARDS_AT_ONCE = 40;
const DOUBLE_TAP_MS = 400;

interface Deleted {
  readonly name: string;
  readonly parcel: Parcel;
}

export class Gallery {
  /** Null until they have been listed. */
  private works: Listed[] | null = null;
  private cards = CARDS_AT_ONCE;
  private unread: Unread[] = [];
  /** The work whose page is shown. */
  private page: VersionList | null = null;
  private deleted: Deleted[] = [];
  private deletedAt = -Infinity;
  private listing: "idle" | "busy" | "again" = "idle";

  constructor(
    private readonly app: App,
    private readonly safety: Safety,
  ) {
    let changes = 0;
    app.stage.on("keeping", (news) => {
      if (news.changes !== changes) void this.list();
      changes = news.changes;
      if (this.shown) app.refresh();
    });
    // Another tab may have been saving meanwhile.
    addEventListener("focus", () => void this.list());
    this.opened();
  }

  opened(): void {
    this.page = null;
    this.works = null;
    this.cards = CARDS_AT_ONCE;
    void this.list();
    // A tab of the first release may have saved something since this one started.
    void this.app.attempt(async () => {
      this.unread = await this.app.stage.request("inherit", null);
    });
  }

  render(): Content {
    const { page } = this;
    const work = this.works?.find((each) => each.work === page?.work);
    // The first click of a double click moves things, so the second would land on something else.
    const ignoreSecondClick = (event: PointerEvent): void => {
      const doubleTap = event.pointerType === "touch" && event.timeStamp < this.deletedAt + DOUBLE_TAP_MS;
      if (!(event.detail > 1 || doubleTap) || !(event.target as Element).closest("button")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    return html`<div class="stack saves" aria-busy=${this.listing !== "idle"} @click=${{ handleEvent: ignoreSecondClick, capture: true }}>
      ${page && work ? keyed(page, this.renderPage(work, page)) : this.renderShelf()}
    </div>`;
  }

  private get shown(): boolean {
    return this.app.panel?.id === "saves";
  }

  private async list(): Promise<void> {
    if (!this.shown) return;
    const busy = this.listing !== "idle";
    this.listing = busy ? "again" : "busy";
    if (busy) return;
    const { page, app } = this;
    // A worker that has died has its own message, and its successor's news brings another listing.
    await Promise.all([
      app.stage.request("listWorks", null),
      page && app.stage.request("listVersions", page.work),
    ]).then(
      ([works, versions]) => {
        this.works = works;
        page?.show(versions ?? []);
      },
      () => {},
    );
    const again = this.listing === "again";
    this.listing = "idle";
    if (again) await this.list();
    app.refresh();
  }

  private renderShelf(): Content {
    const { app, works } = this;
    const { drafts } = app.work;
    const name = drafts.get("save-as") ?? app.name;
    const submit = (event: Event): void => {
      event.preventDefault();
      void app.attempt(() => this.saveAs((drafts.get("save-as") ?? app.name).trim() || shell("untitled")));
    };
    const showMore = (): void => {
      this.focus(`[data-work="${CSS.escape(works?.[this.cards]?.work ?? "")}"] .tile`);
      this.cards += CARDS_AT_ONCE;
    };
    const input = html`<input .value=${name} placeholder=${shell("untitled")} autocomplete="off"
      @input=${(event: Event) => drafts.set("save-as", textOf(event))} />`;
    const cards = repeat(works?.slice(0, this.cards) ?? [], ({ work }) => work, this.renderCard);
    return html`<form class="row naming" @submit=${submit}>
        ${keyed(app.status?.work, field(t("saveAs"), input))}
        <button class="button primary">${t("save")}</button>
        ${actionButton(app, "save-file")}
      </form>
      ${this.safety.problem ? html`<p class="problem">${this.safety.problem}</p>` : nothing}
      ${works?.length ? html`<ul class="tiles works" aria-label=${t("works")}>${cards}</ul>` : nothing}
      ${works && works.length > this.cards ? html`<button type="button" class="button" @click=${showMore}>${t("showMore")}</button>` : nothing}
      ${works ? html`<p class="hint">${t(works.length ? "keptHere" : "nothingYet")}</p>` : nothing}
      ${this.unread.map((unread) => this.renderUnread(unread))}
      ${this.deleted.length ? this.renderDeleted() : nothing}`;
  }

  private readonly renderCard = (work: Listed): Content => {
    const name = titleOf(work);
    return html`<li data-work=${work.work}>
      <button type="button" class="tile" aria-current=${work.work === this.app.status?.work ? "true" : nothing} @click=${() => this.open(work.work)}>
        ${thumbnail(work.thumbnail, this.app.stage.display.pageTheme, work.root)}
        <b class="ellipsis" title=${name}>${name}</b>
        ${summaryOf(work)}
        <span class="badge ${work.unsaved ? "problem" : "hint"}">${work.unsaved ? t("unsaved") : countVersions(work.versions)}</span>
      </button>
      <div class="row">
        <span class="grow hint">${when(work.savedAt)}</span>
        ${iconButton(Ellipsis, t("more", { name }), () => this.turnTo(work.work))}
        ${iconButton(Trash2, t("deleteNamed", { name }), () => this.delete(work))}
      </div>
    </li>`;
  };

  private renderUnread(unread: Unread): Content {
    const { app } = this;
    const name = unread.name || shell("untitled");
    const save = (): void => download(app, unread.file, "json", name);
    const remove = async (): Promise<void> => {
      this.deletedAt = performance.now();
      await app.stage.request("deleteWork", unread.work);
      this.unread = this.unread.filter((other) => other !== unread);
      app.toast(t("deleted", { name }), { offer: { title: outer("toFileShort"), run: save } });
    };
    return html`<div class="row">
      <p class="problem grow">${sentence(problem("cannot-migrate", { name, cause: unread.problem }))}</p>
      ${iconButton(FileDown, t("export"), save)}${iconButton(Trash2, t("deleteNamed", { name }), () => app.attempt(remove))}
    </div>`;
  }

  private renderDeleted(): Content {
    const row = (deleted: Deleted): Content => html`<li class="row">
      <span class="grow ellipsis">${deleted.name}</span>
      ${iconButton(Undo2, t("restore", { name: deleted.name }), () => this.restore(deleted))}
    </li>`;
    return html`<section class="deleted" aria-label=${t("justDeleted")}>
      <h3>${t("justDeleted")}</h3><ul>${repeat(this.deleted, (each) => each, row)}</ul>
    </section>`;
  }

  private renderPage(work: Listed, versions: VersionList): Content {
    const { app } = this;
    const name = titleOf(work);
    const draft = `rename ${work.work}`;
    const type = (event: Event): void => app.work.drafts.set(draft, textOf(event));
    const rename = (event: Event): void => {
      event.preventDefault();
      const input = (event.currentTarget as Element).querySelector("input") as HTMLInputElement;
      app.work.drafts.drop(draft);
      if (!input.value.trim()) input.value = name;
      if (input.value.trim() !== name) void app.attempt(() => this.rename(work.work, input.value.trim()));
    };
    const action = (shape: IconNode, title: string, run: () => unknown): Content =>
      html`<button type="button" class="button grow" @click=${() => app.attempt(run)}>${icon(shape)}${title}</button>`;
    const current = app.status?.work === work.work ? app.status.edit : null;
    return html`<form class="row naming" @submit=${rename} @change=${rename}>
        ${iconButton(ArrowLeft, t("back"), () => this.turnTo(null))}
        ${field(t("name"), html`<input .value=${app.work.drafts.get(draft) ?? name} autocomplete="off" @input=${type} />`)}
        <button class="button">${t("rename")}</button>
      </form>
      <div class="row wrap">
        ${action(Copy, t("duplicate"), () => this.duplicate(work))}
        ${action(FileDown, t("export"), async () => download(app, await app.stage.request("exportWork", work.work), "json", name))}
        ${action(Trash2, t("delete"), () => this.delete(work))}
      </div>
      <section class="stack" aria-label=${t("versions")}><h3>${t("versions")}</h3>${versions.render(current)}</section>`;
  }

  /** Moves the focus once the page has been drawn again. */
  private focus(selector: string): void {
    this.app.refresh();
    setTimeout(() =>
      (
        document.querySelector<HTMLElement>(`.saves ${selector}`) ??
        document.querySelector<HTMLElement>(".panel .sheet-body")
      )?.focus(),
    );
  }

  private turnTo(work: string | null): void {
    const left = this.page?.work ?? "";
    const open = ({ work, edit }: { work: string; edit: string }): void => this.open(work, edit);
    this.page = work === null ? null : new VersionList(work, open, this.app);
    this.focus(work === null ? `[data-work="${CSS.escape(left)}"] .icon-button` : ".icon-button");
    void this.list();
  }

  private open(work: string, edit?: string): void {
    // On a phone the gallery would hide what was opened.
    if (matchMedia("(max-width: 720px)").matches) this.app.closePanel();
    void this.app.attempt(() => openWork(this.app, work, edit));
  }

  private async saveAs(name: string): Promise<void> {
    const { app } = this;
    if (await app.stage.request("saveAs", name)) app.toast(t("saved", { name }));
    if (app.work.drafts.get("save-as")?.trim() === name) app.work.drafts.drop("save-as");
  }

  private async rename(work: string, name: string): Promise<void> {
    const { stage, status } = this.app;
    await Promise.all([
      stage.request("renameWork", { work, name }),
      status?.work === work && stage.request("amendNotes", { work, notes: { name } }),
    ]);
  }

  private async duplicate(work: Listed): Promise<void> {
    const name = t("copyOf", { name: titleOf(work) });
    await this.app.stage.request("duplicateWork", { work: work.work, name });
    this.turnTo(null);
    this.app.announce(t("saved", { name }));
  }

  private delete(work: Listed): void {
    const { app } = this;
    this.deletedAt = performance.now();
    void app.attempt(async () => {
      const deleted = { name: titleOf(work), parcel: await app.stage.request("deleteWork", work.work) };
      if (deleted.parcel.heads.length === 0) return;
      this.deleted = [deleted, ...this.deleted];
      this.page = null;
      if (document.activeElement?.closest(".saves"))
        document.querySelector<HTMLElement>(".panel .sheet-body")?.focus({ preventScroll: true });
      app.toast(t("deleted", { name: deleted.name }), {
        offer: { title: shell("undo"), run: () => this.restore(deleted) },
        holds: () => this.deleted.includes(deleted),
      });
    });
  }

  private restore(deleted: Deleted): void {
    void this.app.attempt(async () => {
      await this.app.stage.request("restoreWork", deleted.parcel);
      this.deleted = this.deleted.filter((other) => other !== deleted);
      if (document.activeElement?.closest(".deleted")) this.focus(".works .tile");
    });
  }
}
