/**
 * The rule files that the page remembers, for every tab.
 *
 * A worker asks for a file when it meets a name that it does not know, and keeps it. So whenever a file changes, each
 * tab makes its worker forget it. A file that takes the place of a built-in rule would never be asked for, and is
 * handed over instead.
 */

import type { Problem } from "../../problems/problem.ts";
import type { Source } from "../../sim/source.ts";
import type { Candidate, RuleFile, Vetted } from "../../sim/worker/requests/rules.ts";
import type { App } from "../shell/app.ts";
import { sentence } from "../shell/problems.ts";
import { t as shell } from "../shell/strings.ts";
import { hasOverrides } from "./missing.ts";
import { restyled } from "./restyle.ts";
import { t } from "./shelf-strings.ts";
import { RuleStore } from "./store.ts";

const books = new WeakMap<App, Rulebook>();

export function rulebookOf(app: App): Rulebook {
  const book = books.get(app) ?? new Rulebook(app);
  books.set(app, book);
  return book;
}

/** The files that came at one time: those that were kept, and how many more only repeat a built-in rule. */
export interface Arrival {
  readonly names: readonly string[];
  readonly known: number;
}

/** What failed for want of a rule file. */
interface Wish {
  readonly name: string;
  readonly retry: () => unknown;
  /** False once the person has gone on to other work. */
  readonly holds: () => boolean;
  readonly ask: () => void;
}

export class Rulebook {
  /** In order. The array is replaced when they change. */
  names: readonly string[] = [];
  isListed = false;
  private readonly store = new RuleStore();
  private readonly tabs = new BroadcastChannel("boundless-rules");
  private readonly watchers: (() => void)[] = [];
  private wish: Wish | null = null;

  constructor(private readonly app: App) {
    this.tabs.onmessage = ({ data }: MessageEvent<string[]>) => app.attempt(() => this.changed(data));
    void this.list();
  }

  /** `watcher` is called after any file has come, changed or gone. */
  watch(watcher: () => void): void {
    this.watchers.push(watcher);
  }

  /** A file's text. People are careless of letter case in a pattern's header. */
  async find(name: string): Promise<string | null> {
    const names = await this.store.names();
    const known = names.includes(name) ? name : names.find((other) => other.toLowerCase() === name.toLowerCase());
    return (known && (await this.store.get(known))?.text) ?? null;
  }

  async handOver(): Promise<void> {
    await this.app.stage.request("replaceRules", { removed: [], added: await this.store.overrides() });
  }

  /** A worker learns the rule of a link or a save. The next pattern of that name must still get the person's own file. */
  async prefer(name: string): Promise<void> {
    const own = await this.store.get(name);
    if (own) await this.app.stage.request("replaceRules", { removed: [], added: [own] });
  }

  /** Keeps files that a person has given, in place of any of the same names. */
  async add(candidates: readonly Candidate[]): Promise<Arrival> {
    const { files, known, refusals } = await this.vet(candidates);
    const [first, ...others] = refusals;
    if (first) {
      const rest = others.length ? `\n${t("refusedOthers", { count: others.length })}` : "";
      this.app.toast(sentence(first) + rest, { level: "error" });
    }
    await this.keep(await Promise.all(files.map(async (file) => restyled(await this.store.get(file.name), file))));
    return { names: files.map(({ name }) => name), known };
  }

  /** A whole folder takes a few seconds, so a message stands for that long. */
  private async vet(candidates: readonly Candidate[]): Promise<Vetted> {
    const [{ app }, count] = [this, candidates.length];
    let isReading = true;
    if (count > 1) app.toast(t("reading", { count }), { sticky: true, holds: () => isReading });
    try {
      return await app.stage.request("vetRules", candidates);
    } finally {
      isReading = false;
    }
  }

  /** Keeps the files that came inside a pattern. Nobody chose those, so they replace nothing. */
  async adopt(sources: readonly Source[]): Promise<void> {
    const candidates = sources.map((source) => ({ source, path: "" }));
    const [{ files }, names] = await Promise.all([this.app.stage.request("vetRules", candidates), this.store.names()]);
    await this.keep(files.filter(({ name, overrides }) => !overrides && !names.includes(name)));
  }

  /** Follows files that have come: does what was waiting for one of them and resolves to true, or else says what came. */
  async follow(arrival: Arrival): Promise<boolean> {
    if (arrival.names.length + arrival.known === 0) return false;
    const wish = this.wish?.holds() ? this.wish : null;
    if (wish && (await this.find(wish.name)) !== null) {
      this.wish = null;
      await wish.retry();
      if (arrival.names.length > 1) await this.report(arrival);
      return true;
    }
    wish?.ask();
    await this.report(arrival);
    return false;
  }

  private async report({ names, known }: Arrival): Promise<void> {
    const [{ app }, [name]] = [this, names];
    const rest = known ? `\n${t("known", { count: known })}` : "";
    if (name === undefined) return app.toast(rest.trim());
    const inForce = app.status?.ruleParts;
    // Somebody who is writing a rule drops it again to see the change.
    const isInForce =
      inForce && names.length === 1 && name === inForce.body && app.stage.state.look?.family === "table";
    if (isInForce) {
      await app.stage.request("setRule", inForce.whole);
      app.toast(t("updated", { name }));
    } else if (names.length === 1) {
      app.toast(t("addedOne", { name }) + rest, {
        offer: { title: t("use"), run: () => void app.attempt(() => this.use(name)) },
      });
    } else {
      const offer = { title: t("list"), run: () => app.openPanel("rule-files") };
      app.toast(t("added", { count: names.length }) + rest, app.panel?.id === "rule-files" ? {} : { offer });
    }
  }

  /** Changes the universe's rule, and keeps its grid. */
  async use(body: string): Promise<void> {
    const { stage, status } = this.app;
    if (status) await stage.request("setRule", await stage.request("joinRule", { ...status.ruleParts, body }));
  }

  async remove(names: readonly string[]): Promise<void> {
    const { app } = this;
    const files = (await Promise.all(names.map((name) => this.store.get(name)))).filter((file) => file !== undefined);
    await this.store.remove(names);
    await this.announce(names);
    const text =
      names.length === 1 ? t("removedOne", { name: String(names[0]) }) : t("removed", { count: names.length });
    app.toast(text, { offer: { title: shell("undo"), run: () => void app.attempt(() => this.keep(files)) } });
  }

  /** Says how to supply a file, and calls `retry` once it has come. */
  askFor(name: string, { code, args }: Problem, retry: () => unknown): void {
    const { app } = this;
    let work = app.status?.work;
    // When a link fails as the page starts, the demo or saved work comes in its place.
    const isStarting = app.resuming;
    const stopListening = app.stage.on("change", ({ status }) => {
      if (isStarting && app.resuming) work = status?.work;
      else stopListening();
    });
    const holds = (): boolean => this.wish === wish && app.status?.work === work;
    const text =
      code === "cannot-open-file" ? t("neededBy", { name, pattern: String(args?.name) }) : t("needed", { name });
    const offer = { title: t("choose"), run: () => app.run("open") };
    const wish: Wish = {
      name,
      retry,
      holds,
      ask: () => app.toast(text, { level: "error", sticky: true, offer, holds }),
    };
    this.wish = wish;
    wish.ask();
  }

  private async keep(files: readonly RuleFile[]): Promise<void> {
    if (files.length === 0) return;
    if (files.some(({ overrides }) => overrides)) hasOverrides.value = true;
    if (!(await this.store.put(files))) this.app.toast(t("unsaved"), { level: "warning" });
    await this.announce(files.map(({ name }) => name));
  }

  private announce(names: readonly string[]): Promise<void> {
    this.tabs.postMessage(names);
    return this.changed(names);
  }

  private async changed(removed: readonly string[]): Promise<void> {
    const added = await this.store.overrides();
    await Promise.all([this.app.stage.request("replaceRules", { removed, added }), this.list()]);
    for (const watcher of this.watchers) watcher();
    this.app.refresh();
  }

  private async list(): Promise<void> {
    this.names = await this.store.names();
    this.isListed = true;
    this.app.refresh();
  }
}
