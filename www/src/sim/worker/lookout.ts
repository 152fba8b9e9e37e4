/**
 * Finds the generation at which the pattern settles, and notices when a run gets there.
 *
 * The search runs on a copy taken at the last edit, and only as far as the run has come. To stop
 * there, play must wait for it. Merely to report it, it gets a small share of the engine's time.
 */

import type { Forecast, Session } from "#wasm/boundless.js";
import type { Clock } from "./clock.ts";
import { SLICE_SECONDS } from "./handler.ts";
import type { LatePart } from "./late.ts";

/** When play need not wait, the search gets this long, and then this share of the engine's time. */
const HEAD_START_MS = 1500;
const SHARE = 0.1;

/** A search that works on its own copy of the pattern. */
export type Search = Pick<Forecast, "run" | "clearUntil" | "free">;

export class Lookout {
  /** Null if the pattern does not settle, as far as can be told; undefined while that is not known. */
  settlesAt: bigint | null | undefined = null;

  #forecast: Search | null = null;
  #from = 0n;
  #branch = "";
  #allowanceMs = 0;
  #reported = false;
  #matters = false;

  /** `begin` starts a search from the present, unless the pattern is too large: see `Forecast.start`. */
  constructor(
    private readonly now: Clock,
    private readonly session: Pick<Session, "generation" | "history">,
    private readonly late: Pick<LatePart, "present">,
    private readonly begin: (insists: boolean) => Search | undefined,
  ) {}

  /** The pattern has changed. A large one that is running is copied only if the answer `matters`. */
  restart(matters: boolean): void {
    this.#matters = matters;
    this.#forecast?.free();
    this.#forecast = this.begin(matters) ?? null;
    this.#from = this.session.generation();
    this.#branch = this.session.history().branch;
    this.settlesAt = this.#forecast ? undefined : null;
    this.#allowanceMs = HEAD_START_MS;
    this.#reported = false;
  }

  /** The engine has run for this long. */
  earn(engineMs: number): void {
    this.#allowanceMs += SHARE * engineMs;
  }

  /** Whether the search has time left, and has not caught up with the run. */
  get lagging(): boolean {
    if (this.settlesAt !== undefined || this.#allowanceMs <= 0) return false;
    const generation = this.session.generation();
    return generation > this.#from && this.#clearUntil() <= generation;
  }

  search(): void {
    // Without its code, no end can be found.
    if (!this.late.present) {
      this.settlesAt = null;
      return;
    }
    if (!this.#forecast) return;
    const startedAt = this.now();
    this.settlesAt = this.#forecast.run(SLICE_SECONDS)?.settlesAt;
    this.#allowanceMs -= this.now() - startedAt;
    if (this.settlesAt === undefined) return;
    this.#forecast.free();
    this.#forecast = null;
  }

  /** `target`, or the settling generation if it comes first. Null if the search must go on before play may. */
  limit(target: bigint): bigint | null {
    if (this.settlesAt === undefined && this.#clearUntil() <= target) this.search();
    const { settlesAt } = this;
    if (settlesAt === undefined) return this.#clearUntil() > target ? target : null;
    return settlesAt !== null && settlesAt < target && settlesAt > this.session.generation() ? settlesAt : target;
  }

  /** The settling generation, once for each time that a run reaches it. */
  takeArrival(): bigint | null {
    const generation = this.session.generation();
    // A run that passes an edit on the timeline goes on with other cells than those that were studied.
    const isOutdated = generation < this.#from || this.session.history().branch !== this.#branch;
    if (isOutdated || (!this.#matters && this.settlesAt === null)) this.restart(true);
    const { settlesAt } = this;
    const reported = this.#reported;
    if (settlesAt === undefined || settlesAt === null) return null;
    this.#reported = generation >= settlesAt && generation > this.#from;
    return this.#reported && !reported ? settlesAt : null;
  }

  #clearUntil(): bigint {
    return this.#forecast?.clearUntil() ?? 0n;
  }
}
