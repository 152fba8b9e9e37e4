/** Runs the engine a slice at a time, and measures how fast it goes. */

import type { Intent, Session } from "#wasm/boundless.js";
import type { CardPart } from "./card/part.ts";
import type { Clock } from "./clock.ts";
import { SLICE_SECONDS } from "./handler.ts";

/** Rates are averaged over at least this long, so that they can be read. */
const WINDOW_MS = 500;

export class Meter {
  secondsPerGeneration = 0;
  generationsPerSecond = 0;
  /** How long the graphics card worked for the last slice, outside it. */
  cardMs = 0;

  #openedAt: number | null = null;
  #generations = 0;
  #busyMs = 0;

  /** `spent` hears how many milliseconds each slice took. */
  constructor(
    private readonly now: Clock,
    private readonly session: Pick<Session, "generation" | "goTo">,
    private readonly spent: (milliseconds: number) => void,
    private readonly card?: Pick<CardPart, "takeMs">,
  ) {}

  /** Says whether `target` was reached. */
  advance(target: bigint, intent: Intent): boolean {
    const { session } = this;
    const startedAt = this.now();
    const from = session.generation();
    const arrived = session.goTo(target, SLICE_SECONDS, intent);
    this.cardMs = this.card?.takeMs() ?? 0;
    const took = this.now() - startedAt + this.cardMs;
    this.spent(took);
    const gained = (arrived ? target : session.generation()) - from;
    this.#openedAt ??= startedAt;
    // A window ends where a slice starts, so it holds as many waits as steps.
    if (startedAt - this.#openedAt >= WINDOW_MS && this.#generations > 0) {
      this.generationsPerSecond = (1000 * this.#generations) / (startedAt - this.#openedAt);
      this.#close();
      this.#openedAt = startedAt;
    }
    if (gained >= 0n) {
      this.#generations += Number(gained);
      this.#busyMs += took;
    }
    return arrived;
  }

  /** The run has ended. */
  rest(): void {
    this.#close();
    this.#openedAt = null;
    this.generationsPerSecond = 0;
  }

  #close(): void {
    if (this.#generations > 0) this.secondsPerGeneration = this.#busyMs / 1000 / this.#generations;
    this.#generations = 0;
    this.#busyMs = 0;
  }
}
