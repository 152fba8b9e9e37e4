/**
 * Decides when to draw and when to count, and builds the page's updates.
 *
 * One frame is in flight at a time. Drawing and counting take time from the engine, so after each
 * the publisher waits for a multiple of what it cost. A moved camera is always drawn at once.
 */

import type { OwnStatus } from "#flavour/status.ts";
import type { Session } from "#wasm/boundless.js";
import { type Pursuit, pursued } from "../course.ts";
import type { FromWorker } from "../messages.ts";
import type { DatedFrame, Delay, Jump, Status, Viewport } from "../types.ts";
import type { CardPart } from "./card/part.ts";
import type { Clock } from "./clock.ts";
import type { Meter } from "./meter.ts";
import { reaching } from "./reaching.ts";
import { Routine } from "./routine.ts";

type Update = Extract<FromWorker, { type: "update" }>;

export type Activity = "still" | "paced" | "racing" | "jumping";

/** Where a jump began, and where it is going. */
export interface Span {
  readonly start: bigint;
  readonly target: bigint;
}

/** Works out dyes and envelopes, taking a bounded time for each frame. */
export interface Dyer {
  setDyes(tags: string): void;
  drawDyes(viewport: Viewport): DatedFrame["dyeing"];
}

/** The wait after drawing and after counting, in multiples of their cost, and the least wait. */
const PATIENCE: Record<Activity, { draw: number; count: number; leastMs: number }> = {
  still: { draw: 0, count: 0, leastMs: 0 },
  paced: { draw: 0, count: 15, leastMs: 0 },
  racing: { draw: 2, count: 15, leastMs: 0 },
  jumping: { draw: 60, count: 200, leastMs: 150 },
};
/** How often a run's status is sent when no frame carries it. */
const STATUS_INTERVAL_MS = 150;
const SLOW_COUNT_MS = 10;

export class Publisher {
  /** Whether something is left to send once enough time has passed. */
  behind = false;

  readonly #drawing: Routine;
  readonly #counting: Routine;
  readonly #reporting: Routine;
  #viewport: Viewport | null = null;
  #follow: boolean | Pursuit = false;
  #moved = false;
  /** The last frame went without its dyes, which are still being worked out. */
  #undyed: boolean | undefined;
  #touched = false;
  #frameAllowed = true;
  #spare: ArrayBuffer | null = null;
  #revision = 0;
  #jumpingSince = 0;
  #wasPlaying = false;
  #count: Pick<Status, "population" | "bounds" | "countedAt"> = { population: 0n, bounds: null, countedAt: 0n };
  #grown: Status | null = null;
  #notes: { revision: number; value: Status["notes"] } | null = null;

  constructor(
    private readonly now: Clock,
    private readonly session: Pick<Session, "generation" | "summary" | "history" | "count" | "grid" | "notes" | "draw">,
    private readonly meter: Pick<Meter, "rest" | "secondsPerGeneration" | "generationsPerSecond">,
    private readonly otherFigures: () => Pick<Status, "heldBytes" | keyof OwnStatus>,
    private readonly dyer?: Dyer,
    private readonly card?: Pick<CardPart, "insteadOf">,
  ) {
    this.#drawing = new Routine(now);
    this.#counting = new Routine(now);
    this.#reporting = new Routine(now);
  }

  get watched(): boolean {
    return this.#viewport !== null;
  }

  /** Whether the present generation has been drawn. */
  get caughtUp(): boolean {
    return !this.#drawing.isStale(this.#version());
  }

  look(viewport: Viewport | null, follow: boolean | Pursuit): void {
    this.#viewport = viewport;
    this.#follow = follow;
    this.#moved = true;
  }

  dye(tags: string): void {
    this.dyer?.setDyes(tags);
    this.#moved = true;
  }

  allowFrame(spare: ArrayBuffer | null): void {
    this.#frameAllowed = true;
    this.#spare = spare;
  }

  /** The universe was edited. */
  revise(): void {
    this.#revision += 1;
  }

  /** Something in the status has changed, though the cells have not. */
  touch(): void {
    this.#touched = true;
  }

  /** The latest status whose count was higher than the one before it, once. */
  takeGrowth(): Status | null {
    const grown = this.#grown;
    this.#grown = null;
    return grown;
  }

  /** With `urgent`, an exact status is sent whatever it costs. */
  update(activity: Activity, playing: boolean, jump: Span | null, delay: Delay | null, urgent: boolean): Update | null {
    if (activity !== "jumping") this.#jumpingSince = 0;
    else this.#jumpingSince ||= this.now();
    const since = this.#jumpingSince;
    const { draw, count, leastMs } = PATIENCE[activity];
    const version = this.#version();
    const report = `${version} ${activity === "still"} ${jump?.target} ${delay?.holdsUpOthers}`;
    const viewport = this.#frameAllowed ? this.#viewport : null;

    this.#moved ||= !!this.#undyed && activity === "still";
    const wantsFrame = viewport !== null && (this.#moved || this.#drawing.isDue(version, draw, leastMs, since));
    const needsBounds = wantsFrame && this.#follow === true && activity !== "jumping";
    const counts =
      urgent || needsBounds ? this.#counting.isStale(version) : this.#counting.isDue(version, count, leastMs, since);
    // A slow count and a slow frame each get a turn of their own, so that a pause is heard between them.
    const draws = wantsFrame && (needsBounds || !counts || this.#counting.costMs < SLOW_COUNT_MS);
    const reportVersion = counts ? `${report} counted` : report;
    const sends =
      urgent ||
      draws ||
      this.#touched ||
      playing !== this.#wasPlaying ||
      this.#reporting.isDue(reportVersion, 0, activity === "still" ? 0 : STATUS_INTERVAL_MS, since);

    let update: Update | null = null;
    if (sends) {
      if (activity === "still") this.meter.rest();
      const before = this.#count.population;
      if (counts) this.#recount(version);
      const status = this.#reporting.run(report, () => this.#status());
      if (status.population > before) this.#grown = status;
      const frame = draws ? this.#drawing.run(version, () => this.#draw(viewport, status)) : null;
      update = { type: "update", status, playing, frame, delay, jump: jump && progress(jump, status.generation) };
      this.#touched = false;
      this.#wasPlaying = playing;
    }
    const undrawn = this.#frameAllowed && this.watched && this.#drawing.isStale(version);
    this.behind = undrawn || this.#counting.isStale(version) || this.#reporting.isStale(report);
    return update;
  }

  #version(): string {
    return `${this.#revision} ${this.session.generation().toString(16)}`;
  }

  #recount(version: string): void {
    this.#count = this.#counting.run(version, () => ({
      ...this.session.count(),
      countedAt: this.session.generation(),
    }));
  }

  #status(): Status {
    const { session } = this;
    const revision = this.#revision;
    if (this.#notes?.revision !== revision) this.#notes = { revision, value: session.notes() };
    return {
      ...session.summary(),
      ...session.history(),
      ...this.#count,
      ...this.otherFigures(),
      revision,
      grid: session.grid() ?? null,
      notes: this.#notes.value,
      secondsPerGeneration: this.meter.secondsPerGeneration,
      generationsPerSecond: this.meter.generationsPerSecond,
    };
  }

  #draw(wanted: Viewport, { generation, revision, bounds, grid }: Status): DatedFrame {
    let viewport = this.#follow === true && bounds ? reaching(wanted, bounds) : wanted;
    if (__STUDIO__ && typeof this.#follow === "object") viewport = pursued(wanted, this.#follow, generation, grid);
    // The graphics card's picture may still be of an earlier viewport, and then another frame must follow.
    const earlier = this.card?.insteadOf(viewport);
    viewport = earlier ?? viewport;
    const frame = this.session.draw(viewport, this.#spare);
    this.#spare = null;
    this.#moved = !!earlier;
    this.#frameAllowed = false;
    const dyeing = this.dyer?.drawDyes(viewport);
    this.#undyed = dyeing?.pending;
    return { ...frame, generation, revision, dyeing };
  }
}

function progress({ start, target }: Span, generation: bigint): Jump {
  const fraction = target === start ? 0 : Number(((generation - start) * 1000n) / (target - start)) / 1000;
  return { target, fraction: Math.min(1, Math.max(0, fraction)) };
}
