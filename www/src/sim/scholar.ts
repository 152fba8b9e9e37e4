/**
 * The page's side of the second worker, which does analysis on a copy of the pattern.
 *
 * It borrows its memory from the one limit while it works. It ends when it has been idle for a while, which is the
 * only way to give WebAssembly's memory back. A picture gets a worker of its own in the same way.
 */

import type { Scope } from "#wasm/boundless.js";
import { failure } from "../problems/problem.ts";
import { Client, type Listener } from "./client.ts";
import type { RequestOptions } from "./protocol.ts";
import { DEFAULT_SETTINGS } from "./settings.ts";
import type { Specimen, Study } from "./worker/requests/studies.ts";

/** How much of the work each study needs. */
const SCOPES: Record<Study, Scope> = {
  identify: "present",
  identifyFrom: "work",
  census: "present",
  foresee: "present",
  collide: "present",
  countStates: "present",
  populations: "work",
  comesFrom: "present",
  exportFrom: "work",
  storyOf: "present",
};
const IDLE_MS = 10_000;
/** A study gets half of what is spare, and never less than this share of the limit. */
const LEAST_SHARE = 1 / 8;
const LISTENER: Listener = { hear() {}, failed: (fault) => failure(fault), crashed: () => failure("study-crashed") };

export function isStudy(kind: string): kind is Study {
  return kind in SCOPES;
}

const scholars = new WeakMap<object, Scholar>();

/** The one that borrows from this engine. */
export function scholarOf(engine: object): Scholar {
  const scholar = scholars.get(engine) ?? new Scholar(engine as Client);
  scholars.set(engine, scholar);
  return scholar;
}

class Scholar {
  readonly #client = new Client(DEFAULT_SETTINGS, LISTENER, "scholar");
  #lentMiB = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly engine: Client) {}

  /** Studies the pattern as it is after the requests made so far. */
  async study(kind: Study, args: unknown, options: RequestOptions = {}): Promise<unknown> {
    const scope = SCOPES[kind];
    const specimen = await this.engine.request("specimen", { scope, withPresent: scope === "present" }, options);
    const memoryMiB = this.#shareOf(specimen);
    this.#borrow(memoryMiB);
    try {
      return await this.#client.request("study", { kind, args, specimen, memoryMiB }, options);
    } finally {
      this.#borrow(-memoryMiB);
    }
  }

  /** Lends `use` a worker with a copy of the work and its timeline, which ends with it, or when `signal` aborts. */
  async withCopy<Result>(
    signal: AbortSignal,
    use: (copy: Pick<Client, "request">) => Promise<Result>,
  ): Promise<Result> {
    const specimen = await this.engine.request("specimen", { scope: "work", withPresent: true }, { signal });
    const maxMemoryMiB = this.#shareOf(specimen);
    const copy = new Client(
      { ...this.engine.settings, lentMiB: 0, populationCap: null, settling: "ignore" },
      LISTENER,
      "scholar",
    );
    const end = (): void => copy.shelve(true);
    signal.addEventListener("abort", end);
    this.#borrow(maxMemoryMiB);
    try {
      await copy.request("adopt", specimen, { signal });
      copy.configure({ maxMemoryMiB });
      return await use(copy);
    } finally {
      signal.removeEventListener("abort", end);
      end();
      this.#borrow(-maxMemoryMiB);
    }
  }

  #shareOf({ spareMiB }: Specimen): number {
    return Math.ceil(Math.max(spareMiB / 2, this.engine.settings.maxMemoryMiB * LEAST_SHARE));
  }

  #borrow(mebibytes: number): void {
    this.#lentMiB += mebibytes;
    this.engine.configure({ lentMiB: this.#lentMiB });
    clearTimeout(this.#timer);
    if (this.#lentMiB === 0) this.#timer = setTimeout(() => this.#client.end(null), IDLE_MS);
  }
}
