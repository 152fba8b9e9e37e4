/**
 * The page's half of the desk. It decides what the page opens with, tells the worker how the work is being shown, and
 * gives a new worker what it needs to carry on. The worker does the saving.
 *
 * The root element has `data-saved` while a reload would bring back just what is on the screen.
 */

import { failedAt, problem } from "../../problems/problem.ts";
import type { Scene } from "../../sim/vault/records.ts";
import type { Luggage } from "../../sim/worker/requests/scripting.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import type { App } from "../shell/app.ts";
import { preference } from "../shell/preferences.ts";
import { type Journal, leftJournal } from "../welcome/journal.ts";
import type { Safety } from "./safety.ts";
import { openWork, sceneOf, showScene } from "./scene.ts";
import { t } from "./strings.ts";
import { claimDesk, recall, remember } from "./tab.ts";

const SCENE_INTERVAL_MS = 100;
/** A desk that has killed this many workers in a row would do so for ever. */
const MOST_RECOVERIES = 3;
const NO_LUGGAGE: Luggage = { steps: [], undone: 0, playing: false };

/** What the page does for somebody who has no work. */
export interface Welcome {
  beginPrelude(app: App): Journal | null;
  showDemo(app: App): Promise<void>;
}

function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type !== "navigate";
}

export class Desk {
  /** Lets a first visit start at once, without asking the store. */
  private readonly hasWork = preference<boolean>("hasWork", false);
  private readonly earlier = recall("desk");
  private readonly claimed = claimDesk(this.earlier);
  private id: string | null = null;
  /** The link in the address, and the work that it opened. */
  private link: { readonly hash: string; readonly work: string } | null = null;
  private opening = 0;
  private recoveries = 0;
  /** The last scene that the worker was sent, as text; empty if none. Null until there is more to save than the demo. */
  private sent: string | null = null;
  private sending = false;

  constructor(
    private readonly app: App,
    private readonly safety: Safety,
    private readonly welcome: Welcome,
  ) {
    app.stage.on("change", () => this.update());
    app.stage.on("keeping", ({ unsaved }) => {
      if (!unsaved) remember("journal", "");
      this.update();
    });
    app.stage.client.recover = () => (this.id === null ? null : this.whileOpening(() => this.recover()));
    addEventListener("hashchange", () => this.whileOpening(() => this.openLink()));
    // A hidden page may be ended without warning.
    document.addEventListener("visibilitychange", () => document.hidden && this.id && app.work.save().catch(() => {}));
    // WebKit freezes the worker of a page that it keeps for Back. A transaction that was open would then hold up the
    // store for every other page, so the worker ends, and a new one carries on from the desk.
    addEventListener("pagehide", ({ persisted }) => app.stage.client.shelve(persisted));
    addEventListener("pageshow", ({ persisted }) => {
      app.stage.client.shelve(false);
      if (persisted) void app.attempt(() => app.stage.request("wake", null));
    });
  }

  /** Opens the address's link, or else earlier work, or else the demo. */
  async start(): Promise<void> {
    const returning = this.hasWork.value || this.earlier !== null;
    const taken = this.claimed.then((desk) => this.take(desk));
    await this.whileOpening(async () => {
      const left = leftJournal();
      if (left) await Promise.all([this.redo(left), taken]);
      else await (returning ? taken.then(() => this.openFirst()) : Promise.all([this.greet(), taken]));
    });
    // If these fail they are tried again: at the next visit, and when the gallery opens.
    if (returning)
      void Promise.allSettled([this.app.stage.request("prune", null), this.app.stage.request("inherit", null)]);
  }

  private async greet(): Promise<void> {
    const { app } = this;
    this.safety.journal = this.welcome.beginPrelude(app);
    if (location.hash && (await this.openLink())) return;
    // Somebody may have drawn or loaded something before the link came, or failed.
    if (!app.status?.canUndo && !app.stage.client.awaits(["load"])) await this.demo();
  }

  private async redo(journal: Luggage): Promise<void> {
    await this.app.stage.request("takeOver", journal);
    this.app.stage.fit();
    if (wasReloaded()) this.noteLink(location.hash);
    else if (location.hash) await this.openLink();
  }

  private async openFirst(): Promise<void> {
    const { app } = this;
    const own = this.earlier === null ? null : await this.resume(this.earlier);
    if (own && location.hash && own.scene?.link === location.hash && wasReloaded()) this.noteLink(location.hash);
    else if (location.hash && (await this.openLink())) return;

    const resumed = own ?? (recall("demo") === "true" ? null : await this.resumeOther());
    // Somebody may have been quicker than the store, and have drawn or loaded something.
    if (!resumed && !app.status?.canUndo) await this.demo();
    if (resumed?.scene?.playing && !prefersReducedMotion()) void app.attempt(() => app.life.play());
  }

  private take(desk: string): Promise<void> {
    const taken = this.app.stage.request("takeDesk", { desk, backlog: this.safety.backlog });
    this.id = desk;
    return taken;
  }

  private async demo(): Promise<void> {
    if (this.sent === null) remember("demo", "true");
    await this.welcome.showDemo(this.app);
  }

  /** Starts from a copy of a desk, or with null of the latest. */
  private async resume(desk: string | null): Promise<{ scene: Scene | null } | null> {
    const { app } = this;
    let resumed: { scene: Scene | null } | null = null;
    await app.attempt(async () => {
      resumed = await app.stage.request("resume", desk).catch(failedAt((cause) => problem("cannot-resume", { cause })));
      if (!resumed) return;
      this.sent = "";
      showScene(app, resumed.scene);
    });
    return resumed;
  }

  /** For a tab with no desk: what it had in the first release, or else what was last open in any tab. */
  private async resumeOther(): Promise<{ scene: Scene | null } | null> {
    const { app } = this;
    const record = recall("autosave");
    const latest = record === null && (await this.resume(null));
    if (latest) return latest;
    const work = await app.stage.request("inheritAutosave", record);
    if (work === null || app.status?.canUndo) return record === null ? null : this.resume(null);
    return { scene: await openWork(app, work) };
  }

  private async recover(): Promise<void> {
    const { app, id } = this;
    if (id === null) return;
    const wasDemo = this.sent === null;
    this.recoveries += 1;
    if (!wasDemo) this.sent = "";
    const { loop } = app;
    const journal = app.work.isDemo && !this.safety.journal?.hasStrokes ? null : this.safety.journal?.pack();
    // All are asked for at once, so that they come before any other request.
    const taken = this.take(id);
    const resuming = this.recoveries > MOST_RECOVERIES ? null : app.stage.request("resume", id);
    // Until the first save, a first visit's work is only in its journal.
    const luggage = journal && resuming?.then((found) => (found ? NO_LUGGAGE : journal));
    const redone = luggage && app.stage.client.request("takeOver", luggage);
    const [, resumed] = await Promise.all([taken, resuming, redone]);
    this.recoveries = 0;
    if (resumed) app.loop = loop;
    else if (wasDemo && !app.status?.canUndo) await this.demo();
  }

  private async openLink(): Promise<boolean> {
    const { app } = this;
    const { hash } = location;
    const edited = !!app.status?.edit;
    app.work.settle();
    let opened = false;
    await app.attempt(async () => {
      opened = await app.openLink();
    });
    if (!opened) return false;
    this.noteLink(hash);
    if (edited || (this.hasWork.value && (await app.stage.request("listWorks", null)).length > 0)) {
      app.toast(t("keptWork"), { offer: { title: t("showIt"), run: () => app.openPanel("saves") } });
    }
    return true;
  }

  private noteLink(hash: string): void {
    this.link = { hash, work: this.app.status?.work ?? "" };
  }

  private async whileOpening(open: () => Promise<unknown>): Promise<void> {
    this.opening += 1;
    this.update();
    await this.app.attempt(open);
    this.opening -= 1;
    this.update();
    this.app.refresh();
    // A reload, or the death of a worker, may have come in the middle of typing.
    this.app.work.settle();
  }

  private update(): void {
    this.app.resuming = this.opening > 0;
    const shown = this.opening === 0 && this.sendScene();
    document.documentElement.toggleAttribute("data-saved", shown && this.safety.settled);
  }

  /** Returns whether the worker has the scene as it is. */
  private sendScene(): boolean {
    const { app, id } = this;
    const { status } = app;
    if (!status || id === null) return false;
    if (this.sent === null && app.work.isDemo) return true;
    if (this.link && (status.work !== this.link.work || status.edit)) {
      // The link no longer describes the universe, and a reload must not prefer it to the work.
      if (location.hash === this.link.hash) history.replaceState(history.state, "", location.href.replace(/#.*/, ""));
      this.link = null;
    }
    if (this.sending) return false;

    const shown = { work: status.work, scene: sceneOf(app, this.link?.hash ?? "") };
    const text = JSON.stringify(shown, (_, value) => (typeof value === "bigint" ? value.toString(16) : value));
    if (text === this.sent) return true;
    if (!this.sent) {
      this.hasWork.value = true;
      remember("desk", id);
      remember("demo", "false");
    }
    this.sent = text;
    this.sending = true;
    const done = (): void => {
      this.sending = false;
      this.update();
    };
    const rest = new Promise((resolve) => setTimeout(resolve, SCENE_INTERVAL_MS));
    Promise.allSettled([app.stage.request("showScene", shown), rest]).then(done);
    return false;
  }
}
