/**
 * The worker's loop. Each turn gives a slice of time to the requests in order, or else to play,
 * then to one of the jobs beside them, and then tells the page what changed.
 *
 * A busy worker hears nothing, so turns are short. With nothing to do, no turn is scheduled.
 */

import type { Intent, Session } from "#wasm/boundless.js";
import { kindOf, problem } from "../../problems/problem.ts";
import type { FromWorker, Stop, ToWorker } from "../messages.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";
import type { Source } from "../source.ts";
import type { Delay, Settings, Status } from "../types.ts";
import { Agenda, type Ticket } from "./agenda.ts";
import type { CardPart } from "./card/part.ts";
import type { Alarm, Clock } from "./clock.ts";
import { explain, type Handler, type Host, type Job, SLICE_SECONDS } from "./handler.ts";
import type { Keeper } from "./keeper.ts";
import type { LatePart } from "./late.ts";
import type { Lookout } from "./lookout.ts";
import type { Meter } from "./meter.ts";
import type { Outbox } from "./outbox.ts";
import type { Player } from "./player.ts";
import type { Activity, Dyer, Publisher, Span } from "./publisher.ts";

const PROGRESS_INTERVAL_MS = 100;
/** Steps that follow each other this closely count as one jump, and are not drawn one by one. */
const LINGER_MS = 4;
/** A request that has taken this long is shown, and gives way to what the person does next. */
const LONG_MS = 300;
/** The tile engine needs about a gigabyte for this many cells of settled soup. */
const AUTOMATIC_CAP = 100_000_000n;

/** All that the runner works with. */
export interface Parts {
  readonly now: Clock;
  readonly alarm: Alarm;
  readonly outbox: Outbox;
  readonly session: Session;
  readonly handlers: Readonly<Record<string, Handler<never, unknown>>>;
  readonly late: Pick<LatePart, "present" | "fetching" | "fetch">;
  readonly keeper: Keeper;
  /** Sets aside part of the memory limit for another worker. An embed has no other. */
  readonly lend?: (mebibytes: number) => void;
  /** Hears of each status before the page does. */
  readonly announce?: (status: Status) => void;
  /** An embed's first worker has none. */
  readonly dyer?: Dyer;
  /** Nor has it this. */
  readonly card?: CardPart;
  readonly meter: Meter;
  readonly lookout: Lookout;
  readonly player: Player;
  readonly publisher: Publisher;
}

export class Runner implements Host {
  ink: number | null = null;
  pausedThrough = 0;
  settings: Settings = DEFAULT_SETTINGS;

  readonly now: Clock;

  readonly #alarm: Alarm;
  readonly #outbox: Outbox;
  readonly #session: Session;
  readonly #handlers: Parts["handlers"];
  readonly #late: Parts["late"];
  readonly #keeper: Keeper;
  readonly #lend: Parts["lend"];
  readonly #announce: Parts["announce"];
  readonly #card: Parts["card"];
  readonly #meter: Meter;
  readonly #lookout: Lookout;
  readonly #player: Player;
  readonly #publisher: Publisher;
  readonly #agenda = new Agenda(() => this.receive([]));
  #currentId = 0;
  #detaches = false;
  #outgrown = false;
  #swept = true;
  #owesUpdate = false;
  /** Tells whether an edit that is not over has changed the work yet. */
  #standing = "";
  #jump: Span | null = null;
  #travelledAt = -Infinity;

  constructor(parts: Parts) {
    this.now = parts.now;
    this.#alarm = parts.card?.alarm ?? parts.alarm;
    this.#outbox = parts.outbox;
    this.#session = parts.session;
    this.#handlers = parts.handlers;
    this.#late = parts.late;
    this.#keeper = parts.keeper;
    this.#lend = parts.lend;
    this.#announce = parts.announce;
    this.#card = parts.card;
    this.#meter = parts.meter;
    this.#lookout = parts.lookout;
    this.#player = parts.player;
    this.#publisher = parts.publisher;
    this.#restand();
  }

  get paused(): boolean {
    return this.#currentId <= this.pausedThrough;
  }

  get playing(): boolean {
    return this.#player.playing;
  }

  play(): void {
    if (!this.paused) this.#player.start();
  }

  stop(): void {
    this.#player.stop();
  }

  advance(target: bigint, intent: Intent): boolean {
    const arrived = this.#meter.advance(target, intent);
    if (!arrived) this.#jump ??= { start: this.#session.generation(), target };
    this.#keeper.changed("travel");
    return arrived;
  }

  rebuildFrom(source: Source): void {
    this.#keeper.offer?.(source);
  }

  detach(): void {
    this.#detaches = true;
  }

  cancelCurrent(): void {
    const [ticket] = this.#agenda.line;
    if (ticket && this.#isLong(ticket)) this.#cancel(ticket);
  }

  receive(messages: readonly ToWorker[]): void {
    try {
      for (const message of messages) this.#accept(message);
      if (!this.#alarm.imminent) this.#turn();
    } catch (error) {
      // A panic leaves the module in no state to go on.
      this.#outbox.crash(error);
    }
  }

  #accept(message: ToWorker): void {
    switch (message.type) {
      case "request":
        if (!this.#outgrown) this.#enqueue(message.id, message.kind, message.args);
        break;
      case "resume":
        this.#outgrown = false;
        break;
      case "cancel":
        this.#cancel(this.#agenda.find(message.id));
        break;
      case "pause":
        this.#pause(message.id);
        break;
      case "settings":
        this.#configure(message.settings);
        break;
      case "look":
        this.#publisher.look(message.viewport, message.follow);
        break;
      case "painted":
        this.#publisher.allowFrame(message.spare);
        break;
      default:
        message.type satisfies "start";
    }
  }

  #enqueue(id: number, kind: string, args: unknown): void {
    const handler = this.#handlers[kind];
    if (!handler) {
      this.#outbox.tell({ type: "failure", id, problem: problem("unknown-value", { value: kind }) });
      return;
    }
    this.#agenda.add(id, handler, deferred(handler, this.#session, args, this));
  }

  #cancel(ticket: Ticket | undefined): void {
    if (!ticket) return;
    ticket.job.return(undefined);
    this.#retire(ticket, { type: "cancelled", id: ticket.id });
  }

  #pause(id: number): void {
    this.pausedThrough = id;
    this.stop();
    // A jump that is under way ends first, so that the status says where it stopped.
    const [ticket] = this.#agenda.line;
    if (ticket?.resume && this.#jump) this.#run(ticket);
    else if (ticket?.byHand) this.cancelCurrent();
    this.#publish(true);
    this.#outbox.push({ type: "result", id, result: undefined });
    this.#outbox.flush();
  }

  #configure(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    if (changes.marks !== undefined) this.#session.setMarks(changes.marks);
    if (changes.dyes !== undefined) this.#publisher.dye(changes.dyes);
    if (changes.engine) this.#session.setEngine(changes.engine);
    if (changes.maxMemoryMiB) this.#session.setMemoryLimit(changes.maxMemoryMiB);
    if (changes.lentMiB !== undefined) this.#lend?.(changes.lentMiB);
    // If the search cannot be fetched, a pattern is merely never said to have settled.
    const searches = this.settings.settling !== "ignore" || this.settings.loop === "settled";
    if (searches && !this.#late.present) {
      const fetched = this.#late.fetch().catch(console.error);
      void fetched.then(() => this.receive([]));
    }
    if (changes.speed || changes.leg || changes.loop !== undefined) this.#player.replan();
    this.#publisher.touch();
  }

  #turn(): void {
    const { line, beside } = this.#agenda;
    let now = this.now();
    const deadline = now + SLICE_SECONDS * 1000;
    // An edit by hand ends a long jump, and any that wait before it.
    const edit = this.#jump && line[0] && this.#isLong(line[0]) && line.find((ticket) => ticket.byHand);
    if (edit) this.pausedThrough = Math.max(this.pausedThrough, edit.id - 1);
    for (let ticket = line[0]; ticket?.resume && now < deadline; ticket = line[0]) {
      now = this.#run(ticket, now);
      if (this.#card?.busy) break;
    }
    if (this.#playerDueAt() <= this.now()) this.#playSlice();
    if (this.#saveDueAt() <= this.now()) this.#agenda.add(0, { role: "aside" }, this.#keeper.save());
    const waiting = beside.find((ticket) => ticket.resume);
    if (waiting) this.#run(waiting);
    if (this.#searching()) this.#lookout.search();
    // A frame of a huge pattern takes several slices' time, so after a long turn the page is heard first.
    this.#owesUpdate = !this.#owesUpdate && this.now() > deadline + 3 * SLICE_SECONDS * 1000;
    if (!this.#owesUpdate) this.#publish(false);
    this.#reportSettling();
    this.#enforceCap();
    this.#outbox.flush();
    this.#swept = this.#session.sweep(SLICE_SECONDS);
    if (this.#card?.tend(this.#activity() === "still", this.settings) === false) this.#swept = false;
    this.#schedule();
  }

  /** Gives a job one slice, and returns the time at its end. */
  #run(ticket: Ticket, startedAt = this.now()): number {
    const { id, job, role } = ticket;
    if (ticket.startedAt === Infinity) {
      ticket.startedAt = startedAt;
      if ((role === "travel" || role === "edit") && !ticket.drags) this.#endStroke();
    }
    this.#currentId = id;
    this.#detaches = ticket !== this.#agenda.line[0];
    let step: ReturnType<Job<unknown>["next"]> | undefined;
    try {
      step = ticket.resume?.();
    } catch (error) {
      const problem = explain(error);
      this.#outgrown = kindOf(problem) === "needs-states";
      this.#retire(ticket, this.#outgrown ? { type: "outgrown", id } : { type: "failure", id, problem });
      if (this.#outgrown) this.#agenda.line.length = 0;
    }
    const now = this.now();
    if (step?.done) this.#retire(ticket, { type: "result", id, result: step.value }, now);
    if (!step || step.done) return now;
    if (role === "edit" && this.#restand()) this.#revise();
    ticket.resume = () => job.next();
    if (step.value instanceof Promise) this.#agenda.await(ticket, step.value);
    else if (step.value !== undefined && startedAt >= ticket.reportedAt + PROGRESS_INTERVAL_MS) {
      ticket.reportedAt = startedAt;
      this.#outbox.push({ type: "progress", id, fraction: step.value });
    }
    if (this.#detaches) this.#agenda.setAside(ticket);
    return now;
  }

  #retire(ticket: Ticket, reply: FromWorker, now = this.now()): void {
    if (ticket === this.#agenda.line[0]) this.#jump = null;
    this.#agenda.remove(ticket);
    if (ticket.role === "travel") {
      // Unless it is one of a quick series, the page hears of the new generation with the result.
      if (now >= this.#travelledAt + LINGER_MS) this.#publisher.touch();
      this.#travelledAt = now;
    } else if (ticket.role === "edit" && (this.#restand() || reply.type === "result")) {
      this.#revise();
      this.#publish(true);
    }
    if (ticket.id > 0) this.#outbox.push(reply);
  }

  /** Notes which work and edit the session has, and says whether they have changed. */
  #restand(): boolean {
    const { work, edit, timeline } = this.#session.history();
    const before = this.#standing;
    this.#standing = `${work} ${edit} ${timeline.id}`;
    return this.#standing !== before;
  }

  #revise(): void {
    this.#player.replan();
    this.#publisher.revise();
    this.#lookout.restart(this.settings.settling !== "ignore");
    if (!this.#session.isMidStroke()) this.#keeper.changed("edit");
  }

  /** Closes a stroke that something else interrupts, at the generation where it was drawn. */
  #endStroke(): void {
    if (!this.#session.isMidStroke()) return;
    this.#session.finish();
    this.#keeper.changed("edit");
  }

  #isLong(ticket: Ticket): boolean {
    return this.now() >= ticket.startedAt + LONG_MS;
  }

  #delay(): Delay | null {
    const { line } = this.#agenda;
    if (!line[0] || !this.#isLong(line[0])) return null;
    return { holdsUpOthers: line.some((ticket, place) => place > 0 && ticket.role !== "glance") };
  }

  #playerDueAt(): number {
    if (this.#agenda.line.length > 0 || this.ink !== null || !this.#publisher.watched) return Infinity;
    // A loop of the whole story cannot start before the search for its end is there.
    if (this.settings.loop === "settled" && this.#late.fetching) return Infinity;
    return this.#player.dueAt(this.settings, this.#publisher.caughtUp);
  }

  #saveDueAt(): number {
    return this.#agenda.beside.some((ticket) => ticket.id === 0) ? Infinity : this.#keeper.dueAt();
  }

  #playSlice(): void {
    try {
      this.#player.slice(this.settings);
      this.#keeper.changed("travel");
    } catch (error) {
      this.#halt({ reason: "limit", problem: explain(error) });
    }
  }

  #searching(): boolean {
    return (
      this.settings.settling !== "ignore" &&
      this.#late.present &&
      this.#activity() !== "jumping" &&
      this.#lookout.lagging
    );
  }

  #reportSettling(): void {
    const generation = this.settings.settling === "ignore" ? null : this.#lookout.takeArrival();
    if (generation === null) return;
    this.#publish(true);
    this.#outbox.push({ type: "settled", generation });
  }

  #enforceCap(): void {
    const status = this.#publisher.takeGrowth();
    if (!status || !(this.#player.playing || this.#jump)) return;
    const { populationCap } = this.settings;
    const cap = populationCap !== "auto" ? populationCap : /tile|chunk/.test(status.engine) ? AUTOMATIC_CAP : null;
    if (cap !== null && status.population > cap) this.#halt({ reason: "population", cap });
  }

  /** Ends play or the current jump, as `pause()` would, and says why. */
  #halt(stop: Stop): void {
    this.pausedThrough = Math.max(this.pausedThrough, this.#jump ? (this.#agenda.line[0]?.id ?? 0) : 0);
    this.stop();
    this.#publish(true);
    this.#outbox.push({ type: "stopped", stop });
  }

  #activity(): Activity {
    const next = this.#agenda.line[0];
    if (this.#jump || next?.role === "travel" || this.now() < this.#travelledAt + LINGER_MS) return "jumping";
    if (!this.#player.playing) return "still";
    return this.#player.isRacing(this.settings) ? "racing" : "paced";
  }

  #publish(now: boolean): void {
    const update = this.#publisher.update(this.#activity(), this.#player.playing, this.#jump, this.#delay(), now);
    if (!update) return;
    this.#announce?.(update.status);
    this.#outbox.push(update);
  }

  #schedule(): void {
    const now = this.now();
    const busy = this.#agenda.ready || !this.#swept || this.#owesUpdate || this.#searching();
    const publishAt = this.#publisher.behind || now < this.#travelledAt + LINGER_MS ? now + LINGER_MS : Infinity;
    const dueAt = busy ? now : Math.min(this.#playerDueAt(), this.#saveDueAt(), publishAt);
    this.#alarm.set(dueAt - now, () => this.receive([]));
  }
}

/** A job that does nothing, not even read its arguments, until its turn comes. */
function* deferred(handler: Handler<never, unknown>, session: Session, args: unknown, host: Host): Job<unknown> {
  return yield* handler.start(session, args as never, host);
}
