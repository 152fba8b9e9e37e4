/** The search that the panel shows: it starts and stops it, looks at its report now and then, and saves it. */

import type { Plan } from "../../search/messages.ts";
import type { SearchReport } from "../../search/published.ts";
import { Search } from "../../search/search.ts";
import type { App } from "../shell/app.ts";
import { t } from "./panel-strings.ts";
import { readSearch, writeSearch } from "./store.ts";

/** No search has more soups. */
const ENDLESS = 1e15;
/** The page's own thread writes the report out, so it is kept to what takes well under a tenth of a second. */
const CENSUS_MIB = 16;
const LOOK_MS = 500;
/** Looking at a large report takes at most about this share of the time. */
const LOOK_SHARE = 1 / 40;
const LOOKS_A_SAVE = 4;

/** A rule that came in a link is in force, but is not among the page's own files. */
async function ruleFileOf({ stage, status }: App, rule: string): Promise<string | null | undefined> {
  return rule === status?.ruleParts.body ? stage.request("ruleFile", null) : stage.client.findRule?.(rule.trim());
}

export class Expedition {
  /** Soups a second, lately. */
  rate = 0;
  /** Null while it is stopped. */
  #stopper: AbortController | null = null;
  #running = Promise.resolve();
  #isUnsaved = false;

  private constructor(
    private readonly app: App,
    readonly search: Search,
    /** As it was a moment ago. */
    public report: SearchReport,
    /** Where it is to stop, if anywhere. */
    public goal: number | null,
  ) {}

  /** Carries on from what is stored of this search, if anything is. */
  static async open(app: App, module: WebAssembly.Module, plan: Plan, goal: number | null): Promise<Expedition> {
    const search = new Search(module, plan, await ruleFileOf(app, plan.rule));
    const stored = await readSearch(search.plan);
    if (stored !== undefined) search.add(stored);
    return new Expedition(app, search, await search.report(), goal);
  }

  get isRunning(): boolean {
    return this.#stopper !== null;
  }

  /** Resolves when it has stopped, and what it found has been saved. */
  run(threads: number): Promise<void> {
    if (!this.#stopper) this.#running = this.#work(threads);
    return this.#running;
  }

  /** Resolves once what it found has been saved. */
  async stop(): Promise<void> {
    this.#stopper?.abort();
    await this.#running.catch(() => {});
  }

  async #work(threads: number): Promise<void> {
    const { app, search } = this;
    const [stopper, watching] = [new AbortController(), new AbortController()];
    this.#stopper = stopper;
    document.addEventListener("visibilitychange", () => void this.#save(), watching);
    void this.#watch(watching.signal);
    app.refresh();
    const memory = { workersMiB: app.stage.state.options.maxMemoryMiB, censusMiB: CENSUS_MIB };
    try {
      await search.run({ first: 0, soups: this.goal ?? ENDLESS, threads, ...memory, signal: stopper.signal });
    } finally {
      watching.abort();
      await Promise.all([this.#look(), this.#save()]);
      [this.#stopper, this.rate] = [null, 0];
      app.announce(t("finished", { count: search.soups }));
      app.refresh();
    }
  }

  async #watch(signal: AbortSignal): Promise<void> {
    const marks = [{ soups: this.search.soups, time: performance.now() }];
    for (let looks = 0, wait = LOOK_MS; ; looks += 1) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      if (signal.aborted) return;
      const now = { soups: this.search.soups, time: performance.now() };
      const then = (marks.push(now) > 8 ? marks.shift() : marks[0]) ?? now;
      this.rate = (1000 * (now.soups - then.soups)) / (now.time - then.time);
      const looked = this.#look();
      wait = Math.max(LOOK_MS, (performance.now() - now.time) / LOOK_SHARE);
      await Promise.all([looked, looks % LOOKS_A_SAVE === 0 && this.#save()]);
    }
  }

  async #look(): Promise<void> {
    const report = await this.search.report();
    // An earlier look may have had to wait for the names.
    if (report.soups >= this.report.soups) this.report = report;
    this.app.refresh();
  }

  async #save(): Promise<void> {
    const { search, goal } = this;
    try {
      await writeSearch({ ...search.plan, soups: search.soups, goal, time: Date.now() }, search.json());
      this.#isUnsaved = false;
    } catch {
      if (!this.#isUnsaved) this.app.toast(t("unsaved"), { level: "warning" });
      this.#isUnsaved = true;
    }
  }
}
