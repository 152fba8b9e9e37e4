/**
 * A soup search: its report so far, and the workers that add to it. The workers share no memory, so a page needs no
 * special headers. The report is kept in Rust, which also hands out the soups.
 */

import init, { csv, Ledger, symmetries } from "#wasm/search/boundless.js";
import wasmUrl from "#wasm/search/boundless_bg.wasm?url";
import { nameObjects } from "../library/names.ts";
import { errorOf, isCancelled } from "../problems/problem.ts";
import { Hand } from "./hand.ts";
import type { Debut, Plan } from "./messages.ts";
import { node } from "./node.ts";
import type { SearchReport } from "./published.ts";

/** A worker has a second batch waiting, so that it is not idle while this thread is busy. */
const BATCHES_A_HAND = 2;

export const CORES = node?.cores ?? (navigator.hardwareConcurrency || 1);

export interface Shift {
  readonly first: number;
  readonly soups: number;
  readonly threads: number;
  /** What all the workers may take, and what the census may. */
  readonly workersMiB: number;
  readonly censusMiB: number;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((soups: number) => void) | undefined;
}

let loading: Promise<WebAssembly.Module> | undefined;

/** Nothing else here works until this has resolved. After a failure it tries again. */
export function loadModule(read: (url: string) => Promise<BufferSource>): Promise<WebAssembly.Module> {
  loading ??= read(wasmUrl)
    .then(async (bytes) => {
      const module = await WebAssembly.compile(bytes);
      await init({ module_or_path: module });
      return module;
    })
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

export { symmetries };

/** It does not end in a digit, so that a soup's number stands apart from it. */
export function randomSeed(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return `${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}_`;
}

/** The module's errors have their problems as their messages. */
function inRust<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw error instanceof Error && error.message.startsWith("{") ? errorOf(JSON.parse(error.message)) : error;
  }
}

export function csvOf(report: SearchReport): string {
  return inRust(() => csv(JSON.stringify(report)));
}

export class Search {
  readonly #ledger: Ledger;
  /** As Rust spells it. */
  readonly plan: Plan;

  /** `file` is the text of the rule's file, if it has one. The plan then has a rulestring that does the same. */
  constructor(
    private readonly module: WebAssembly.Module,
    wanted: Plan,
    file?: string | null,
  ) {
    this.#ledger = inRust(() => new Ledger(wanted.rule, wanted.symmetry, wanted.seed, file));
    const { rule, symmetry, seed }: SearchReport = JSON.parse(this.json());
    this.plan = { rule, symmetry, seed };
  }

  get soups(): number {
    return this.#ledger.soups();
  }

  /** Adds the report, as JSON, of other soups of this search. */
  add(json: string): void {
    inRust(() => this.#ledger.add(json));
  }

  json(): string {
    return this.#ledger.report();
  }

  async report(): Promise<SearchReport> {
    const report = JSON.parse(this.json());
    await nameObjects(report.census);
    return report;
  }

  /** The soup of this name, as RLE. */
  soup(name: string): string {
    return this.#ledger.soup(name);
  }

  /** Runs a soup again, to find when an object comes to be in it. */
  async debut(soup: string, apgcode: string): Promise<Debut> {
    const hand = new Hand(this.module, this.plan);
    return hand.debut(soup, apgcode).finally(() => hand.end());
  }

  /** Runs those of the soups that the report lacks. Whatever stops it, the report keeps every batch that has come. */
  async run({ first, soups, threads, workersMiB, censusMiB, signal, onProgress }: Shift): Promise<void> {
    const ledger = this.#ledger;
    inRust(() => ledger.aim(first, soups));
    const hands: Hand[] = [];
    const stop = (): void => {
      for (const hand of hands) hand.end();
    };
    let counted = performance.now();
    const feed = async (hand: Hand): Promise<void> => {
      for (let soups = ledger.take(1); soups; ) {
        const [first = 0, end = 0] = soups;
        const { report, appetite } = await hand.run(first, end, ledger.record());
        this.add(report);
        const now = performance.now();
        ledger.spend((now - counted) / 1000);
        counted = now;
        inRust(() => ledger.checkSize(censusMiB));
        onProgress?.(ledger.soups());
        soups = ledger.take(appetite);
      }
    };
    const fitting = inRust(() => ledger.fitting(workersMiB));
    const count = signal?.aborted ? 0 : Math.min(threads, fitting, ledger.backlog());
    signal?.addEventListener("abort", stop);
    try {
      while (hands.length < count) hands.push(new Hand(this.module, this.plan));
      await Promise.all(Array.from({ length: BATCHES_A_HAND }, () => hands.map(feed)).flat());
    } catch (error) {
      if (!isCancelled(error)) throw error;
    } finally {
      signal?.removeEventListener("abort", stop);
      stop();
    }
  }

  free(): void {
    this.#ledger.free();
  }
}
