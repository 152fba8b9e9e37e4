/**
 * Play: chooses each next generation to go to, and when.
 *
 * At a set speed, one step is taken for each frame, while the page paints the one before. At full
 * speed, steps follow each other at once. Steps are multiples of a power of two, because those are
 * what HashLife remembers.
 */

import type { Session } from "#wasm/boundless.js";
import { FASTEST } from "../settings.ts";
import type { Settings, Speed } from "../types.ts";
import type { Clock } from "./clock.ts";
import type { Lookout } from "./lookout.ts";
import type { Meter } from "./meter.ts";
import { Stride } from "./stride.ts";

const FRAMES_PER_SECOND = 60;
/** A step may start this early, so that it does not miss its frame by a hair. */
const EARLY_MS = 4;
/** Time lost to a stall is made up only this far. */
const CATCH_UP_MS = 250;
/** Catching up must not take longer than this a frame, or slow patterns would skip generations. */
const FRAME_BUDGET_SECONDS = 0.008;

export class Player {
  playing = false;

  #target: bigint | null = null;
  /** The moment at which the present generation was due. */
  #presentDueAt = 0;
  #stride = new Stride();

  constructor(
    private readonly now: Clock,
    private readonly session: Pick<Session, "generation" | "history" | "finish">,
    private readonly meter: Pick<Meter, "advance" | "secondsPerGeneration" | "cardMs">,
    private readonly lookout: Pick<Lookout, "limit" | "settlesAt">,
  ) {}

  /** Whether the engine is running flat out, so that drawing takes time from it. */
  isRacing({ speed }: Settings): boolean {
    return speed === "max" || this.#target !== null;
  }

  start(): void {
    if (this.playing) return;
    this.playing = true;
    this.replan();
  }

  stop(): void {
    if (this.playing) this.session.finish();
    this.playing = false;
  }

  /** Forgets the step under way, after a change of pattern or of speed. */
  replan(): void {
    this.#target = null;
    this.#stride = new Stride();
    this.#presentDueAt = this.now();
  }

  /** When the next slice should run. `shown` says that the last step has been drawn. */
  dueAt(settings: Settings, shown: boolean): number {
    const speed = speedOf(settings);
    if (!this.playing) return Infinity;
    if (speed === "max" || this.#target !== null) return 0;
    return shown ? this.#presentDueAt + (1000 * quantum(speed)) / speed - EARLY_MS : Infinity;
  }

  slice(settings: Settings): void {
    const { settling, loop, leg, stop } = settings;
    const speed = speedOf(settings);
    const startedAt = this.now();
    const from = this.session.generation();
    this.#target ??= this.#wrapped(from + this.#nextStep(speed, startedAt), settings);
    if (stop && !leg && from < stop && stop < this.#target) this.#target = stop;
    const target =
      !leg && (settling === "stop" || loop === "settled") ? this.lookout.limit(this.#target) : this.#target;
    if (target === null) return;
    const arrived = this.meter.advance(target, "play");
    // A stride could be a multiple of a loop's length, and so never move.
    const strides = speed === "max" && typeof loop !== "bigint";
    const gained = Math.abs(Number(this.session.generation() - from));
    const aimsAfresh = strides && this.#stride.record(this.now() - startedAt + this.meter.cardMs, gained);
    if (arrived || aimsAfresh) this.#target = null;
    const isEnd = (target === stop && !leg) || (settling === "stop" && target === this.lookout.settlesAt);
    if (arrived && isEnd) this.stop();
  }

  #nextStep(speed: Speed, now: number): bigint {
    if (speed === "max") return this.#stride.generations;
    const size = quantum(speed);
    const interval = (1000 * size) / speed;
    this.#presentDueAt = Math.max(this.#presentDueAt, now - interval - CATCH_UP_MS);
    const owed = Math.floor((now - this.#presentDueAt) / interval);
    const affordable = Math.floor(FRAME_BUDGET_SECONDS / (this.meter.secondsPerGeneration * size));
    const count = Math.max(1, Math.min(owed, affordable));
    this.#presentDueAt += count * interval;
    return BigInt(count) * BigInt(size);
  }

  #wrapped(generation: bigint, { loop, home, leg }: Settings): bigint {
    if (leg) return generation < leg.until ? generation : leg.until;
    if (loop === null) return generation;
    const start = home ?? this.session.history().timeline.start;
    const length = loop === "settled" ? (this.lookout.settlesAt ?? start) - start + 1n : loop;
    if (generation < start || (loop === "settled" && length <= 1n)) return generation;
    return start + ((generation - start) % length);
  }
}

/** A link or an attribute can ask for any number. */
function speedOf(settings: Settings): Speed {
  const { speed } = settings.leg ?? settings;
  return speed === "max" ? speed : Math.min(speed, FASTEST);
}

/** The largest power of two of generations that fits in a frame at this speed. */
function quantum(speed: number): number {
  return 2 ** Math.max(0, Math.floor(Math.log2(speed / FRAMES_PER_SECOND)));
}
