/**
 * Play: chooses each next generation to go to, and when.
 *
 * At a set speed, one step is taken for each frame, while the page paints the one before. At full speed, steps follow
 * each other at once, and double while they are quick. Steps are multiples of a power of two,
 * because those are what HashLife remembers.
 */

import type { Session } from "#wasm/boundless.js";
import type { Settings } from "../types.ts";
import type { Lookout } from "./lookout.ts";
import type { Meter } from "./meter.ts";

const FRAMES_PER_SECOND = 60;
/** A step may start this early, so that it does not miss its frame by a hair. */
const EARLY_MS = 4;
/** Time lost to a stall is made up only this far. */
const CATCH_UP_MS = 250;
/** Catching up must not take longer than this a frame, or slow patterns would skip generations. */
const FRAME_BUDGET_SECONDS = 0.008;
/** At full speed: a step doubles when quicker than this, and no more often. */
const QUICK_MS = 50;
const SLOW_MS = 250;
const HOPELESS_MS = 1000;
/** Keeps full speed from using up the range of generations. */
const MAX_EXPONENT = 128;

export class Player {
  playing = false;

  private target: bigint | null = null;
  private stepMs = 0;
  /** The moment at which the present generation was due. */
  private clock = 0;
  private exponent = 0;
  private doubledAt = 0;

  constructor(
    private readonly session: Session,
    private readonly meter: Meter,
    private readonly lookout: Lookout,
    private readonly host: { readonly settings: Settings },
  ) {}

  /** Whether the engine is running flat out, so that drawing takes time from it. */
  get racing(): boolean {
    return this.host.settings.speed === "max" || this.target !== null;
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
    this.target = null;
    this.exponent = 0;
    this.clock = performance.now();
  }

  /** When the next slice should run. `shown` says that the last step has been drawn. */
  dueAt(shown: boolean): number {
    const { speed } = this.host.settings;
    if (!this.playing) return Infinity;
    if (speed === "max" || this.target !== null) return 0;
    return shown ? this.clock + (1000 * quantum(speed)) / speed - EARLY_MS : Infinity;
  }

  slice(): void {
    const startedAt = performance.now();
    if (this.target === null) {
      this.target = this.wrapped(this.session.generation() + this.nextStep(startedAt));
      this.stepMs = 0;
    }
    const { speed, settling, loop } = this.host.settings;
    const target = settling === "stop" || loop === "settled" ? this.lookout.limit(this.target) : this.target;
    if (target === null) return;
    const arrived = this.meter.advance(this.session, target);
    this.stepMs += performance.now() - startedAt;
    if (arrived) this.target = null;
    if (speed === "max") this.adapt(arrived, startedAt);
    if (arrived && settling === "stop" && target === this.lookout.settlesAt) this.stop();
  }

  private nextStep(now: number): bigint {
    const { speed } = this.host.settings;
    if (speed === "max") return 1n << BigInt(this.exponent);
    const size = quantum(speed);
    const interval = (1000 * size) / speed;
    this.clock = Math.max(this.clock, now - interval - CATCH_UP_MS);
    const owed = Math.floor((now - this.clock) / interval);
    const affordable = Math.floor(FRAME_BUDGET_SECONDS / (this.meter.secondsPerGeneration * size));
    const count = Math.max(1, Math.min(owed, affordable));
    this.clock += count * interval;
    return BigInt(count) * BigInt(size);
  }

  private adapt(arrived: boolean, now: number): void {
    if (!arrived) {
      if (this.stepMs < HOPELESS_MS || this.exponent === 0) return;
      this.target = null;
      this.exponent = Math.max(0, this.exponent - 2);
    } else if (this.stepMs > SLOW_MS) {
      this.exponent = Math.max(0, this.exponent - 1);
    } else if (this.stepMs < QUICK_MS && now >= this.doubledAt + QUICK_MS) {
      this.exponent = Math.min(MAX_EXPONENT, this.exponent + 1);
      this.doubledAt = now;
    }
  }

  private wrapped(generation: bigint): bigint {
    const { loop, home } = this.host.settings;
    if (loop === null) return generation;
    const start = home ?? this.session.history().timeline.start;
    const length = loop === "settled" ? (this.lookout.settlesAt ?? start) - start + 1n : loop;
    if (generation < start || (loop === "settled" && length <= 1n)) return generation;
    return start + ((generation - start) % length);
  }
}

/** The largest power of two of generations that fits in a frame at this speed. */
function quantum(speed: number): number {
  return 2 ** Math.max(0, Math.floor(Math.log2(speed / FRAMES_PER_SECOND)));
}
