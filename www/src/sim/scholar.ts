/**
 * The page's side of the second worker, which does analysis and pictures on a copy of the pattern.
 *
 * It borrows its memory from the one limit while it works. It ends when it has been idle for a while, which is the
 * only way to give WebAssembly's memory back.
 */

import type { Scope } from "#wasm/boundless.js";
import { failure } from "../problems/problem.ts";
import { Client, type Listener } from "./client.ts";
import type { RequestOptions } from "./protocol.ts";
import { DEFAULT_SETTINGS } from "./settings.ts";
import type { Study } from "./worker/requests/studies.ts";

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
  picture: "present",
};
const IDLE_MS = 10_000;
/** A study gets half of what is spare, and never less than this share of the limit. */
const LEAST_SHARE = 1 / 8;
const LISTENER: Listener = { hear() {}, failed: (fault) => failure(fault), crashed: () => failure("study-crashed") };

export function isStudy(kind: string): kind is Study {
  return kind in SCOPES;
}

export class Scholar {
  readonly #client = new Client(DEFAULT_SETTINGS, LISTENER, "scholar");
  #lentMiB = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly engine: Client) {}

  /** Studies the pattern as it is after the requests made so far. */
  async study(kind: Study, args: unknown, options: RequestOptions = {}): Promise<unknown> {
    const specimen = await this.engine.request("specimen", SCOPES[kind], options);
    const memoryMiB = Math.ceil(Math.max(specimen.spareMiB / 2, this.engine.settings.maxMemoryMiB * LEAST_SHARE));
    this.#borrow(memoryMiB);
    try {
      return await this.#client.request("study", { kind, args, specimen, memoryMiB }, options);
    } finally {
      this.#borrow(-memoryMiB);
    }
  }

  #borrow(mebibytes: number): void {
    this.#lentMiB += mebibytes;
    this.engine.configure({ lentMiB: this.#lentMiB });
    clearTimeout(this.#timer);
    if (this.#lentMiB === 0) this.#timer = setTimeout(() => this.#client.end(null), IDLE_MS);
  }
}
