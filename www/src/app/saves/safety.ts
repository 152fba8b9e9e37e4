/**
 * Whether the work is safe: the question before leaving, the warning when storage fails, and a copy of what could not
 * be written, which a new worker gets if this one dies.
 */

import { problem } from "../../problems/problem.ts";
import type { RequestKind } from "../../sim/protocol.ts";
import type { Keeping } from "../../sim/vault/keeping.ts";
import { EMPTY, type Parcel, parcelOf } from "../../sim/vault/parcel.ts";
import type { App } from "../shell/app.ts";
import { sentence } from "../shell/problems.ts";
import type { Journal } from "../welcome/journal.ts";
import { t } from "./strings.ts";

/** The requests that make something. Until one is answered, only the page knows of it. */
const MAKING: readonly RequestKind[] = [
  "stroke",
  "endStroke",
  "shape",
  "moveSelection",
  "editSelection",
  "fillSelection",
  "advanceSelection",
  "stamp",
  "setRule",
  "amendNotes",
  "saveAs",
];

export class Safety {
  backlog: Parcel = EMPTY;
  /** What was done on a first visit, before anything could be saved. */
  journal: Journal | null = null;
  private news: Keeping | null = null;
  private askedToPersist = false;

  constructor(private readonly app: App) {
    app.stage.on("keeping", (news) => this.hear(news));
    addEventListener("beforeunload", (event) => {
      if (!this.unsaved) return;
      event.preventDefault();
      // Browsers before 2024 look only at this.
      event.returnValue = true;
    });
  }

  /** Something that was made would be lost with the page. */
  get unsaved(): boolean {
    const { news, app } = this;
    const edit = app.status?.edit;
    // The keeper hears of an undo, or of a work that is opened, only once its jump is over.
    const inMidStroke = !!edit && edit !== news?.edit && !app.stage.state.jump;
    const waiting = (news ? news.unsaved : this.journal?.hasStrokes) || this.backlog.versions.length > 0;
    return waiting || inMidStroke || app.work.drafts.unsaved || app.stage.client.awaits(MAKING);
  }

  /** The worker has nothing left to save, or has handed it to the page. */
  get settled(): boolean {
    return this.news?.settled ?? true;
  }

  /** Why saving does not work, in words. */
  get problem(): string | null {
    const fault = this.news?.fault;
    if (!fault) return null;
    return sentence(typeof fault === "string" ? problem(`storage-${fault}`) : problem("cannot-save", { cause: fault }));
  }

  private hear(news: Keeping): void {
    const { app } = this;
    const before = this.news?.fault;
    this.news = news;
    if (news.backlog) this.backlog = parcelOf(news.backlog, news.backlog.blocks, this.backlog.blocks);
    if (news.unsaved && !this.askedToPersist) {
      this.askedToPersist = true;
      // Otherwise the browser may clear this site's storage when the disk fills, without asking.
      navigator.storage?.persist?.().catch(() => {});
    }

    const fault = JSON.stringify(news.fault);
    if (!this.problem || fault === JSON.stringify(before)) return;
    app.toast(this.problem, {
      level: "warning",
      sticky: news.fault !== "cramped",
      offer: { title: t("toFileShort"), run: () => app.run("save-file") },
      holds: () => JSON.stringify(this.news?.fault) === fault,
    });
  }
}
