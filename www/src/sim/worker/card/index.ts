/**
 * The graphics card, as a part of the worker. No device is opened until the GPU engine first runs.
 *
 * The card answers only between turns, and while the universe plays, all that comes back is a count and a picture. So
 * the worker sleeps while the card works, and a request that may read cells first waits for them to be fetched.
 */

import type { Program, Session } from "#wasm/boundless.js";
import { findAdapter } from "../../adapter.ts";
import type { Viewport } from "../../types.ts";
import { type Alarm, type Clock, systemAlarm } from "../clock.ts";
import { aside, atOnce, type Handler, SLICE_SECONDS } from "../handler.ts";
import type { Outbox } from "../outbox.ts";
import type { CardPart } from "./part.ts";
import { type Opened, WebProgram } from "./program.ts";

/** While the card works, other jobs get a turn this often. */
const DOZE_MS = 4;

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

  tend(still: boolean): boolean {
    const done = this.session.fetch(still, SLICE_SECONDS);
    const problem = this.session.takeWarning();
    if (problem) this.outbox.tell({ type: "warning", problem });
    return done;
  }

  insteadOf(sight: Viewport): Viewport | undefined {
    return this.session.setSight(sight);
  }

  takeMs(): number {
    const worked = this.#workedMs;
    this.#workedMs = 0;
    return worked;
  }

  readonly #track = async (work: Promise<unknown>, isCompiling: boolean): Promise<number> => {
    const startedAt = this.now();
    this.#underWay += 1;
    await work;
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
