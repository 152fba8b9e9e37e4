/**
 * The graphics card, as a part of the worker. No device is opened until the GPU engine first runs.
 *
 * The card answers only between turns, and while the universe plays, all that comes back is a count and a picture. So
 * the worker sleeps while the card works, and a request that may read cells first waits for them to be fetched.
 */

import type { Program, Session } from "#wasm/boundless.js";
import { type Problem, problem } from "../../../problems/problem.ts";
import { findAdapter } from "../../adapter.ts";
import type { Settings, Viewport } from "../../types.ts";
import { type Alarm, type Clock, systemAlarm } from "../clock.ts";
import { aside, atOnce, type Handler, SLICE_SECONDS } from "../handler.ts";
import type { Outbox } from "../outbox.ts";
import type { CardPart } from "./part.ts";
import { type Opened, WebProgram } from "./program.ts";

/** While the card works, other jobs get a turn this often. */
const DOZE_MS = 4;
/** A shader that compiles sooner is not worth a message. */
const NOTICEABLE_MS = 500;
const COMPILING = problem("gpu-compiling");

export const cardRequests = {
  /** Whether the GPU engine could run this rule on these cells. */
  suitsCard: aside(atOnce((session, _: null): boolean => session.suitsCard())),
};

export class Card implements CardPart {
  readonly alarm: Alarm;

  readonly #alarm = systemAlarm();
  #ring: (() => void) | undefined;
  #opening: Promise<Opened | null> | undefined;
  #underWay = 0;
  #workedMs = 0;
  #refusal: Problem | undefined;
  #toldRefusal: Problem | undefined;
  /** What the page is showing. */
  #warning: Problem | null = null;

  constructor(
    private readonly now: Clock,
    private readonly session: Session,
    private readonly outbox: Pick<Outbox, "tell">,
  ) {
    session.setCard({
      compile: (code, entries, passBytes, mostPasses): Program =>
        new WebProgram(this.#open(), { code, entries, passBytes, mostPasses }, this.#track),
    });
    const alarm = this.#alarm;
    this.alarm = {
      get imminent() {
        return alarm.imminent;
      },
      set: (waitMs, ring) => {
        this.#ring = ring;
        alarm.set(this.busy ? Math.max(waitMs, DOZE_MS) : waitMs, ring);
      },
    };
  }

  get busy(): boolean {
    return this.#underWay > 0;
  }

  /** The same handlers, but those that wait in line and do more than travel start with the cells at hand. */
  around<All extends Record<string, Handler<never, unknown>>>(handlers: All): All {
    const landing = (handler: Handler<never, unknown>): Handler<never, unknown> => ({
      ...handler,
      *start(session, args, host) {
        while (!session.fetch(true, SLICE_SECONDS)) yield;
        return yield* handler.start(session, args, host);
      },
    });
    const entries = Object.entries(handlers).map(([kind, handler]) => {
      return [kind, handler.role === "travel" || handler.role === "aside" ? handler : landing(handler)];
    });
    return Object.fromEntries(entries);
  }

  tend(still: boolean, { engine }: Pick<Settings, "engine">): boolean {
    const done = this.session.fetch(still, SLICE_SECONDS);
    if (engine !== "gpu") this.#refusal = undefined;
    const refusal = this.refusal();
    if (refusal && refusal !== this.#toldRefusal) {
      this.#toldRefusal = refusal;
      this.#warn(refusal);
    } else if (!refusal && this.#warning === this.#toldRefusal) this.#warn(null);
    return done;
  }

  refusal(): Problem | undefined {
    // The engine gives a reason only once, though it tries the card again after each edit.
    this.#refusal = this.session.takeWarning() ?? this.#refusal;
    return this.#refusal && this.session.summary().engine !== "gpu" ? this.#refusal : undefined;
  }

  insteadOf(sight: Viewport): Viewport | undefined {
    return this.session.setSight(sight);
  }

  takeMs(): number {
    const worked = this.#workedMs;
    this.#workedMs = 0;
    return worked;
  }

  #warn(problem: Problem | null): void {
    this.#warning = problem;
    this.outbox.tell({ type: "warning", problem });
  }

  readonly #track = async (work: Promise<unknown>, isCompiling: boolean): Promise<number> => {
    const startedAt = this.now();
    this.#underWay += 1;
    const timer = isCompiling ? setTimeout(() => this.#warn(COMPILING), NOTICEABLE_MS) : undefined;
    await work;
    clearTimeout(timer);
    if (isCompiling && this.#warning === COMPILING) this.#warn(null);
    const took = this.now() - startedAt;
    this.#underWay -= 1;
    if (!isCompiling) this.#workedMs += took;
    if (this.#ring) this.#alarm.set(0, this.#ring);
    return took / 1000;
  };

  /** After a failure or a loss, this tries again. */
  #open(): Promise<Opened | null> {
    const before = this.#opening?.catch(() => null) ?? Promise.resolve(null);
    this.#opening = before.then((opened) => (opened && opened.loss === undefined ? opened : open()));
    return this.#opening;
  }
}

async function open(): Promise<Opened | null> {
  const adapter = await findAdapter();
  if (!adapter) return null;
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  const opened: Opened = { device };
  void device.lost.then(({ message, reason }) => {
    opened.loss = message || reason;
  });
  return opened;
}
