/**
 * Keeps the universe in the store, and decides what the page opens with.
 *
 * A tab writes only to a record whose Web Lock it holds, so two tabs never share one. It moves on to a new record
 * when another pattern replaces edited work, and when a link is opened. What can be had again without a record (the
 * demo, an untouched link) is not saved.
 */

import type { State } from "../../element/stage.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import type { App } from "../shell/app.ts";
import { preference } from "../shell/preferences.ts";
import { entryFor, reportStorageFailure, restore, snapshot } from "./snapshots.ts";
import { deleteSave, type Entry, isAutosave, listSaves, writeSave } from "./store.ts";
import { t } from "./strings.ts";

const AFTER_EDIT_MS = 150;
const AFTER_LOOKING_MS = 500;
const WHILE_PLAYING_MS = 5000;
/** Saving takes at most about one part in this many of a run's time. */
const COST_SHARE = 50;
const MOST_KEPT = 12;
const TAB_KEY = "boundless.1.autosave";

/** Resolves to a function that lets the record go, or to null if another tab has it or there is no way to tell. */
function claim(id: string): Promise<(() => void) | null> {
  return new Promise<(() => void) | null>((resolve, reject) => {
    const hold = (lock: Lock | null): unknown =>
      lock ? new Promise<void>((release) => resolve(release)) : resolve(null);
    navigator.locks.request(`boundless/${id}`, { ifAvailable: true }, hold).catch(reject);
  }).catch(() => null);
}

/** The record that this tab wrote before it was reloaded. */
function tabRecord(id?: string): string | null {
  try {
    if (id) sessionStorage.setItem(TAB_KEY, id);
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

async function prune(): Promise<void> {
  // Patterns that were only opened go before anybody's own work does.
  const autosaves = (await listSaves()).filter(isAutosave);
  const held = (await navigator.locks?.query().catch(() => undefined))?.held?.map((lock) => lock.name) ?? [];
  const surplus = autosaves.sort((a, b) => Number(b.edited) - Number(a.edited)).slice(MOST_KEPT);
  for (const { id } of surplus) if (!held.includes(`boundless/${id}`)) await deleteSave(id);
}

export class Autosave {
  /** Lets a first visit start its demo at once, without asking the store. */
  private readonly hasWork = preference<boolean>("hasWork", false);
  private record: { readonly id: string; readonly release: (() => void) | null } | null = null;
  private restoredEdits = false;
  /** Nothing is saved until the universe leaves this revision, or this generation if one is given. */
  private reproducible: { readonly revision?: number | null; readonly generation?: bigint } | null = null;
  /** The fragment that was last read. Any other is a link that is about to be opened. */
  private readHash = "";
  private opening = true;
  private dirty = false;
  private timer: number | undefined;
  private saving: Promise<void> = Promise.resolve();
  private costMs = 0;
  private failed = false;

  constructor(
    private readonly app: App,
    private readonly saved: () => void,
  ) {
    let previous = app.stage.state;
    app.stage.on("change", (state) => {
      this.notice(previous, state);
      previous = state;
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.flush());
    addEventListener("hashchange", () => this.whileOpening(() => this.openLink()));
    app.beforeOpen = async () => {
      await this.flush();
      if (this.edited) this.leaveRecord();
    };
    app.saveNow = async () => {
      if (app.stage.state.jump) await app.life.pause();
      this.dirty = true;
      await this.flush();
      return !this.failed;
    };
  }

  /** Opens the address's link, or else earlier work, or else the demo. */
  start(showDemo: () => Promise<void>): Promise<void> {
    return this.whileOpening(async () => {
      if (location.hash && (await this.openLink())) return;
      if (this.hasWork.value && (await this.resume().catch(() => false))) return;
      // Somebody was quicker than the store, and has drawn or loaded something.
      if (this.app.status?.revision) return;
      await showDemo();
      this.reproducible = { revision: this.app.demoRevision };
    });
  }

  private get edited(): boolean {
    const { status, openedRevision } = this.app;
    const blank = !status || (status.population === 0n && status.generation === 0n);
    return !blank && (this.restoredEdits || status.revision !== openedRevision);
  }

  private async whileOpening(open: () => Promise<unknown>): Promise<void> {
    if (!this.opening) await this.flush();
    this.opening = true;
    await this.app.attempt(open);
    this.opening = false;
    this.schedule(AFTER_EDIT_MS);
  }

  private async openLink(): Promise<boolean> {
    const { app } = this;
    this.readHash = location.hash;
    let opened = false;
    await app.attempt(async () => {
      opened = await app.openLink();
    });
    if (!opened) return false;
    this.leaveRecord();
    this.reproducible = { revision: app.status?.revision };
    if (this.hasWork.value)
      app.toast(t("keptWork"), { offer: { title: t("showIt"), run: () => app.openPanel("saves") } });
    return true;
  }

  private async resume(): Promise<boolean> {
    const autosaves = (await listSaves()).filter(isAutosave);
    const entry: Entry | undefined =
      autosaves.find(({ id }) => id === tabRecord()) ?? autosaves.find(({ population }) => population > 0n);
    if (!entry || this.app.status?.revision || !(await restore(this.app, entry))) return false;
    const release = await claim(entry.id);
    tabRecord(entry.id);
    this.restoredEdits = entry.edited;
    if (release) this.record = { id: entry.id, release };
    else this.reproducible = this.app.status;
    if (entry.playing && !prefersReducedMotion()) void this.app.attempt(() => this.app.life.play());
    return true;
  }

  private leaveRecord(): void {
    this.record?.release?.();
    this.record = null;
    this.restoredEdits = false;
  }

  private notice(before: State, now: State): void {
    const running = now.playing || now.jump !== null;
    const edited = before.status?.revision !== now.status?.revision;
    const moved =
      before.status?.generation !== now.status?.generation ||
      before.playing !== now.playing ||
      before.jump !== now.jump;
    const looked = before.camera !== now.camera || before.options !== now.options;
    if (!running) {
      if (edited || moved) this.schedule(AFTER_EDIT_MS);
      else if (looked) this.schedule(AFTER_LOOKING_MS);
    } else if (edited) this.schedule(AFTER_EDIT_MS + this.costMs * 4);
    else if (!this.dirty && (moved || looked)) this.schedule(Math.max(WHILE_PLAYING_MS, this.costMs * COST_SHARE));
  }

  private schedule(delay: number): void {
    this.dirty = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), delay);
  }

  private flush(): Promise<void> {
    // A snapshot would wait for the jump, which schedules one as it ends.
    if (this.app.stage.state.jump) return Promise.resolve();
    this.saving = this.saving
      .then(() => this.save())
      .catch((error: unknown) => {
        if (!this.failed) reportStorageFailure(this.app, error);
        this.failed = true;
      });
    return this.saving;
  }

  private async save(): Promise<void> {
    const { app } = this;
    if (!this.dirty || this.opening || !app.status) return;
    this.dirty = false;
    const { revision, generation = app.status.generation } = this.reproducible ?? {};
    if (revision === app.status.revision && generation === app.status.generation) return;
    this.reproducible = null;

    const started = performance.now();
    // A worker that has died has its own message, and its restart brings another save.
    const text = await snapshot(app).catch(() => null);
    if (text === null) return;
    const fresh = !this.record;
    if (!this.record) {
      const id = `auto/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
      this.record = { id, release: await claim(id) };
    }
    await writeSave(entryFor(app, this.record.id, app.name, this.edited), text);
    this.costMs = performance.now() - started;
    this.failed = false;
    this.hasWork.value = true;
    tabRecord(this.record.id);
    // The link no longer describes the universe, and a reload must not prefer it to the work.
    if (location.hash && location.hash === this.readHash) {
      history.replaceState(null, "", location.href.replace(/#.*/, ""));
      this.readHash = "";
    }
    if (fresh) await prune();
    this.saved();
  }
}
