/**
 * What a feature plugs into. A feature is a function that adds actions, panels and pieces of the bars, and keeps its
 * own state in its closure. The whole page is one Lit template, drawn again after every action and control change,
 * on `refresh()`, and about twelve times a second while the stage's state changes.
 */

import type { IconNode } from "lucide";
import type { BoundlessLife } from "../../element/element.ts";
import type { Stage } from "../../element/stage.ts";
import type { Loop } from "../../link/index.ts";
import { type Code, errorOf, isCancelled, kindOf, type Problem, problem, problemOf } from "../../problems/problem.ts";
import type { Source } from "../../sim/source.ts";
import type { Loaded, Status } from "../../sim/types.ts";
import type { Opening } from "../../sim/worker/requests/core.ts";
import { type Action, type Group, isEnabled } from "./actions.ts";
import { Dialog, type DialogOptions } from "./dialog.ts";
import { holdsOnlyRules, isOfSecondPattern, sentence } from "./problems.ts";
import { t } from "./strings.ts";
import { type ToastOptions, Toasts } from "./toasts.ts";
import type { Content } from "./widgets.ts";
import { Work } from "./work.ts";

export type Feature = (app: App) => void;

/** Opens beside the universe, or under it on a phone, one at a time. It is also an action with the same id. */
export interface Panel extends Pick<Action, "id" | "title" | "keys" | "place"> {
  readonly icon: IconNode;
  readonly group: Group;
  readonly wide?: boolean;
  readonly render: () => Content;
  readonly opened?: () => void;
  readonly closed?: () => void;
}

/**
 * - `title`, `readout`: the top left corner.
 * - `transport`, `tools`: the bar. On a phone `tools` has room for three buttons; class `wide-only` hides the others.
 * - `dock`: cards stacked above the bar, the first added lowest.
 * - `view`, `cursor`: the bottom corners.
 * - `cells`, `running`: the Settings panel's sections.
 */
type Slot = "title" | "readout" | "transport" | "tools" | "dock" | "view" | "cursor" | "cells" | "running";

/** Takes what a file or a text holds besides one pattern. */
export interface Sorter {
  /** It holds rules, and no pattern. */
  takeRules(source: Source, name?: string): Promise<void>;
  /** It is being pasted, and holds rules to be remembered. */
  adopt(text: string): Promise<void>;
  /** It has been opened, and holds rules beside its pattern, or other patterns. `loaded` is null if the first pattern was refused. */
  unpack(opening: Opening, loaded: Loaded | null): Promise<void>;
}

const STAGE_REFRESH_MS = 80;

export class App {
  readonly actions: Action[] = [];
  readonly work: Work;
  readonly toasts = new Toasts(() => this.refresh());
  /** Gets pasted text first. Returning false lets the text open as a new pattern. */
  takePaste: (text: string) => boolean = () => false;
  /** Asks how a picture that was opened, dropped or pasted is to become cells. */
  takePicture: (file: File) => Promise<void> = async () => {};
  /** Opens what the page's address holds, if anything, and says whether it did. Runs at start and on `hashchange`. */
  openLink: () => Promise<boolean> = async () => false;
  /** The button for an error or a warning that a setting can answer, or another way of showing it. */
  remedyFor: (code: Code) => Pick<ToastOptions, "offer" | "level" | "sticky"> = () => ({});
  /** Gets a failure first. If a rule file would mend it, asks for that, calls `retry` when it comes, and returns true. */
  askForRule: (told: Problem, retry: () => unknown) => boolean = () => false;
  /** Fetches what deals with rule files and choices. */
  sorter: (() => Promise<Sorter>) | undefined;

  /** Saved work, a link or the demo is being brought back, and the universe may not hold it yet. */
  resuming = false;

  private current: Panel | null = null;
  private focusBeforePanel: Element | null = null;
  private readonly panels = new Map<string, Panel>();
  private readonly slots: { slot: Slot; render: () => Content }[] = [];
  private readonly dialogs = new Set<Dialog>();
  private refreshDue = false;

  constructor(
    readonly life: BoundlessLife,
    readonly stage: Stage,
    private readonly draw: (app: App) => void,
  ) {
    this.work = new Work(stage);
    let timer: number | undefined;
    stage.on("change", () => {
      if (timer) return;
      timer = window.setTimeout(() => {
        timer = undefined;
        this.refresh();
      }, STAGE_REFRESH_MS);
    });
    stage.on("notice", ({ problem, level, outdated }) => this.tell(problem, level, outdated));
    for (const type of ["click", "change", "input", "submit"]) addEventListener(type, () => this.refresh());
  }

  /** Null until the worker has started. */
  get status(): Status | null {
    return this.stage.state.status;
  }

  /** Empty if the pattern has none. */
  get name(): string {
    return this.work.name;
  }

  /** The pattern's name, for showing. */
  get title(): string {
    return this.name || t("untitled");
  }

  /** What play repeats, if anything. */
  get loop(): Loop | undefined {
    const { home, loop } = this.stage.state.options;
    return loop === null ? undefined : { start: home ?? 0n, length: loop };
  }

  set loop(loop: Loop | undefined) {
    this.stage.set({ home: loop?.start ?? null, loop: loop?.length ?? null });
  }

  get panel(): Panel | null {
    return this.current;
  }

  addActions(...actions: Action[]): void {
    this.actions.push(...actions);
  }

  action(id: string): Action | undefined {
    return this.actions.find((action) => action.id === id);
  }

  run(id: string, key?: string): void {
    const action = this.action(id);
    if (action && isEnabled(action)) void this.attempt(() => action.run(key));
    this.refresh();
  }

  /** Does some work, and shows its failure, unless it was cancelled, as a message. Resolves to whether it succeeded. */
  async attempt(work: () => unknown): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      const told = problemOf(error);
      if (!isCancelled(error) && !this.askForRule(told, () => this.attempt(work))) this.tell(told, "error");
      return false;
    } finally {
      this.refresh();
    }
  }

  /**
   * Replaces the pattern. If it cannot be read, says why, changes nothing and resolves to false. `choice` is the place
   * of one among the patterns of a zip or a post.
   */
  open(source: Source, name?: string, defaultRule?: string, choice?: number): Promise<boolean> {
    const opening = { source, fileName: name, defaultRule, choice };
    return this.attempt(async () => {
      const loaded = await this.load(opening).catch(async (error: unknown) => {
        if (isCancelled(error)) throw error;
        const cause = problemOf(error);
        if (holdsOnlyRules(cause)) return (await this.sorter?.())?.takeRules(source, name);
        // A zip or a post may hold other patterns that can be read.
        if (choice === undefined && cause.code !== "cannot-unpack")
          this.sorter?.()
            .then((sorter) => sorter.unpack(opening, null))
            .catch(() => {});
        throw errorOf(name ? problem("cannot-open-file", { name, cause }) : problem("cannot-open", { cause }));
      });
      if (!loaded) return;
      // Patterns that are offered have not been left out.
      const warnings = loaded.warnings.filter((warning) => !(loaded.choices.length && isOfSecondPattern(warning)));
      // Nearly every script has commands that only suit LifeViewer, and the pattern is none the worse for that.
      const level = warnings.every(({ code }) => code === "commands-ignored") ? "info" : "warning";
      const work = this.status?.work;
      const holds = (): boolean => level === "warning" || this.status?.work === work;
      if (warnings.length) this.toast(warnings.map(sentence).join("\n"), { level, holds });
      if (loaded.choices.length || loaded.ruleFiles.length) await (await this.sorter?.())?.unpack(opening, loaded);
    });
  }

  private async load(opening: Opening): Promise<Loaded> {
    // The load would otherwise wait for a jump that may never end. A file that is refused must not end it.
    if (this.stage.state.jump) await this.stage.request("vet", opening).then(() => this.life.pause());
    this.work.settle();
    // At start there is no earlier pattern, and a message about a damaged link must stay.
    if (this.status?.canUndo) this.toasts.clearProblems();
    return this.stage.open(opening);
  }

  addTo(slot: Slot, render: () => Content): void {
    this.slots.push({ slot, render });
  }

  renderSlot(slot: Slot): Content[] {
    return this.slots.filter((entry) => entry.slot === slot).map((entry) => entry.render());
  }

  addPanel(panel: Panel): void {
    this.panels.set(panel.id, panel);
    const active = (): boolean => this.current === panel;
    this.addActions({ ...panel, active, run: () => (active() ? this.closePanel() : this.openPanel(panel.id)) });
  }

  openPanel(id: string): void {
    const panel = this.panels.get(id);
    if (!panel || panel === this.current) return;
    if (!document.activeElement?.closest(".panel")) this.focusBeforePanel = document.activeElement;
    this.current?.closed?.();
    this.current = panel;
    panel.opened?.();
    this.draw(this);
    document.querySelector<HTMLElement>(".panel .sheet-body")?.focus();
  }

  closePanel(): void {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused.closest(".panel")) {
      // Leaving a field first lets it commit what was typed, and keeps the next key out of it.
      focused.blur();
      (this.focusBeforePanel instanceof HTMLElement ? this.focusBeforePanel : this.life).focus();
    }
    this.current?.closed?.();
    this.current = null;
    this.refresh();
  }

  focusUniverse(): void {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.life.focus();
  }

  toast(text: string, options: ToastOptions = {}): void {
    this.toasts.show(text, options);
  }

  /** Shows a problem, with the button that answers it if there is one. */
  tell(told: Problem, level: "warning" | "error", outdated?: AbortSignal): void {
    // While there is no engine, the reason is all that the page has to show.
    const sticky = level === "error" && !this.status;
    this.toast(sentence(told), { level, sticky, holds: () => !outdated?.aborted, ...this.remedyFor(kindOf(told)) });
    outdated?.addEventListener("abort", () => this.refresh());
  }

  /** Reports the latest change, and offers to undo it with whatever has run since. After another, the message goes. */
  offerUndo(text: string, options: ToastOptions = {}): void {
    const standing = (): string => `${this.status?.work} ${this.status?.edit} ${this.status?.timeline.id}`;
    const reported = standing();
    const holds = (): boolean => standing() === reported;
    const undo = async (): Promise<void> => {
      while (holds() && this.status?.canUndo) await this.life.undo();
    };
    this.toast(text, { ...options, offer: { title: t("undo"), run: () => void this.attempt(undo) }, holds });
  }

  /** Resolves once the dialog has closed. */
  async dialog(options: DialogOptions): Promise<void> {
    const dialog = new Dialog(options);
    this.dialogs.add(dialog);
    await dialog.closed;
    this.dialogs.delete(dialog);
  }

  /** Tells a screen reader something that others can see. */
  announce(text: string): void {
    document.querySelector(".announcer")?.replaceChildren(text);
  }

  refresh(): void {
    if (this.refreshDue) return;
    this.refreshDue = true;
    // Not a microtask, which would redraw a checkbox between its click and its change.
    setTimeout(() => {
      this.refreshDue = false;
      this.draw(this);
      for (const dialog of this.dialogs) dialog.render();
    });
  }
}
