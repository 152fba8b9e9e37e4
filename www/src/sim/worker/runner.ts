/**
 * The worker's loop. Each turn gives a slice of time to the requests in order, or else to play,
 * then to one of the jobs beside them, and then tells the page what changed.
 *
 * A busy worker hears nothing, so turns are short and joined by a MessageChannel, which timers'
 * 4 ms floor does not slow. With nothing to do, no turn is scheduled.
 */

import type { Intent, Session } from "#wasm/boundless.js";
import { problem } from "../../problems/problem.ts";
import type { FromWorker, RequestKind, Stop, ToWorker } from "../protocol.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";
import type { Source } from "../source.ts";
import type { Delay, Settings } from "../types.ts";
import { Agenda, type Task } from "./agenda.ts";
import { explain, type Handler, type Host, type Job, SLICE_SECONDS } from "./handler.ts";
import type { Keeper } from "./keeper.ts";
import { fetchLate, hasLate, isFetchingLate } from "./late.ts";
import { Lookout } from "./lookout.ts";
import { Meter } from "./meter.ts";
import { Player } from "./player.ts";
import { type Activity, Publisher, type Span } from "./publisher.ts";

const PROGRESS_INTERVAL_MS = 100;
/** Steps that follow each other this closely count as one jump, and are not drawn one by one. */
const LINGER_MS = 4;
/** A request that has taken this long is shown, and gives way to what the person does next. */
const LONG_MS = 300;
/** The tile engine needs about a gigabyte for this many cells of settled soup. */
const AUTOMATIC_CAP = 100_000_000n;

export class Runner implements Host {
  ink: boolean | null = null;
  settings: Settings = DEFAULT_SETTINGS;

  private readonly meter = new Meter((milliseconds) => this.lookout.earn(milliseconds));
  private readonly lookout: Lookout;
  private readonly player: Player;
  private readonly publisher: Publisher;
  private readonly keeper: Keeper;
  private readonly channel = new MessageChannel();
  private readonly agenda = new Agenda(() => this.receive([]));
  private outbox: FromWorker[] = [];
  private currentId = 0;
  private detaches = false;
  private swept = true;
  private owesUpdate = false;
  /** Tells whether an edit that is not over has changed the work yet. */
  private standing = "";
  private pausedThrough = 0;
  private jump: Span | null = null;
  private travelledAt = -Infinity;
  private turnPosted = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly session: Session,
    memory: WebAssembly.Memory,
    private readonly handlers: Partial<Record<RequestKind, Handler<never, unknown>>>,
    keeperFor: (host: Host) => Keeper,
    private readonly post: (messages: FromWorker[], transfer: Transferable[]) => void,
  ) {
    this.lookout = new Lookout(session);
    this.player = new Player(session, this.meter, this.lookout, this);
    this.publisher = new Publisher(session, memory, this.meter);
    this.keeper = keeperFor(this);
    this.restand();
    this.channel.port1.onmessage = (): void => {
      this.turnPosted = false;
      this.receive([]);
    };
  }

  get paused(): boolean {
    return this.currentId <= this.pausedThrough;
  }

  play(): void {
    if (!this.paused) this.player.start();
  }

  stop(): void {
    this.player.stop();
  }

  advance(target: bigint, intent: Intent): boolean {
    const arrived = this.meter.advance(this.session, target, intent);
    if (!arrived) this.jump ??= { start: this.session.generation(), target };
    this.keeper.changed("travel");
    return arrived;
  }

  rebuildFrom(source: Source): void {
    this.keeper.offer?.(source);
  }

  detach(): void {
    this.detaches = true;
  }

  cancelCurrent(): void {
    const [task] = this.agenda.line;
    if (task && this.isLong(task)) this.cancel(task);
  }

  tell(news: FromWorker): void {
    this.outbox.push(news);
    // Outside a turn, nothing else would send it.
    queueMicrotask(() => this.flush());
  }

  receive(messages: readonly ToWorker[]): void {
    try {
      for (const message of messages) this.accept(message);
      if (!this.turnPosted) this.turn();
    } catch (error) {
      // A panic leaves the module in no state to go on. The page starts another worker.
      this.post([...this.outbox, { type: "crashed", message: String(error) }], []);
      self.close();
    }
  }

  private accept(message: ToWorker): void {
    switch (message.type) {
      case "request":
        this.enqueue(message.id, message.kind, message.args);
        break;
      case "cancel":
        this.cancel(this.agenda.find(message.id));
        break;
      case "pause":
        this.pause(message.id);
        break;
      case "settings":
        this.configure(message.settings);
        break;
      case "look":
        this.publisher.look(message.viewport, message.follow);
        break;
      case "painted":
        this.publisher.allowFrame(message.spare);
        break;
      default:
        message.type satisfies "start";
    }
  }

  private enqueue(id: number, kind: RequestKind, args: unknown): void {
    const handler = this.handlers[kind];
    if (!handler) {
      this.tell({ type: "failure", id, problem: problem("unknown-value", { value: kind }) });
      return;
    }
    this.agenda.add(id, handler, deferred(handler, this.session, args, this));
  }

  private cancel(task: Task | undefined): void {
    if (!task) return;
    task.job.return(undefined);
    this.retire(task, { type: "cancelled", id: task.id });
  }

  private pause(id: number): void {
    this.pausedThrough = id;
    this.stop();
    // A jump that is under way ends first, so that the status says where it stopped.
    const [task] = this.agenda.line;
    if (task?.resume && this.jump) this.run(task);
    else if (task?.byHand) this.cancelCurrent();
    this.publish(true);
    this.outbox.push({ type: "result", id, result: undefined });
    this.flush();
  }

  private configure(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    if (changes.engine) this.session.setEngine(changes.engine);
    if (changes.maxMemoryMiB) this.session.setMemoryLimit(changes.maxMemoryMiB);
    if (__STUDIO__ && changes.lentMiB !== undefined) this.session.lend(changes.lentMiB);
    // If the search cannot be fetched, a pattern is merely never said to have settled.
    const searches = this.settings.settling !== "ignore" || this.settings.loop === "settled";
    if (searches && !hasLate())
      void fetchLate()
        .catch(console.error)
        .then(() => this.receive([]));
    if (changes.speed || changes.loop !== undefined) this.player.replan();
    this.publisher.touch();
  }

  private turn(): void {
    const { line, beside } = this.agenda;
    let now = performance.now();
    const deadline = now + SLICE_SECONDS * 1000;
    // An edit by hand ends a long jump, and any that wait before it.
    const edit = this.jump && line[0] && this.isLong(line[0]) && line.find((task) => task.byHand);
    if (edit) this.pausedThrough = Math.max(this.pausedThrough, edit.id - 1);
    for (let task = line[0]; task?.resume && now < deadline; task = line[0]) now = this.run(task, now);
    if (this.playerDueAt() <= performance.now()) this.playSlice();
    if (this.saveDueAt() <= performance.now()) this.agenda.add(0, { role: "aside" }, this.keeper.save());
    const waiting = beside.find((task) => task.resume);
    if (waiting) this.run(waiting);
    if (this.searching()) this.lookout.search();
    // A frame of a huge pattern takes several slices' time, so after a long turn the page is heard first.
    this.owesUpdate = !this.owesUpdate && performance.now() > deadline + 3 * SLICE_SECONDS * 1000;
    if (!this.owesUpdate) this.publish(false);
    this.reportSettling();
    this.enforceCap();
    this.flush();
    this.swept = this.session.sweep(SLICE_SECONDS);
    this.schedule();
  }

  /** Gives a job one slice, and returns the time at its end. */
  private run(task: Task, startedAt = performance.now()): number {
    const { id, job, role } = task;
    if (task.startedAt === Infinity) {
      task.startedAt = startedAt;
      if (role === "travel" || (role === "edit" && !task.drags)) this.endStroke();
    }
    this.currentId = id;
    this.detaches = task !== this.agenda.line[0];
    let step: ReturnType<Job<unknown>["next"]> | undefined;
    try {
      step = task.resume?.();
    } catch (error) {
      this.retire(task, { type: "failure", id, problem: explain(error) });
    }
    const now = performance.now();
    if (step?.done) this.retire(task, { type: "result", id, result: step.value }, now);
    if (!step || step.done) return now;
    if (role === "edit" && this.restand()) this.revise();
    task.resume = () => job.next();
    if (step.value instanceof Promise) this.agenda.await(task, step.value);
    else if (step.value !== undefined && startedAt >= task.reportedAt + PROGRESS_INTERVAL_MS) {
      task.reportedAt = startedAt;
      this.outbox.push({ type: "progress", id, fraction: step.value });
    }
    if (this.detaches) this.agenda.setAside(task);
    return now;
  }

  private retire(task: Task, reply: FromWorker, now = performance.now()): void {
    if (task === this.agenda.line[0]) this.jump = null;
    this.agenda.remove(task);
    if (task.role === "travel") {
      // Unless it is one of a quick series, the page hears of the new generation with the result.
      if (now >= this.travelledAt + LINGER_MS) this.publisher.touch();
      this.travelledAt = now;
    } else if (task.role === "edit" && (this.restand() || reply.type === "result")) {
      this.revise();
      this.publish(true);
    }
    if (task.id > 0) this.outbox.push(reply);
  }

  /** Notes which work and edit the session has, and says whether they have changed. */
  private restand(): boolean {
    const { work, edit, timeline } = this.session.history();
    const before = this.standing;
    this.standing = `${work} ${edit} ${timeline.id}`;
    return this.standing !== before;
  }

  private revise(): void {
    this.player.replan();
    this.publisher.revise();
    this.lookout.restart(this.settings.settling !== "ignore");
    if (!this.session.isMidStroke()) this.keeper.changed("edit");
  }

  /** Closes a stroke that something else interrupts, at the generation where it was drawn. */
  private endStroke(): void {
    if (!this.session.isMidStroke()) return;
    this.session.finish();
    this.keeper.changed("edit");
  }

  private isLong(task: Task): boolean {
    return performance.now() >= task.startedAt + LONG_MS;
  }

  private delay(): Delay | null {
    const { line } = this.agenda;
    if (!line[0] || !this.isLong(line[0])) return null;
    return { holdsUpOthers: line.some((task, place) => place > 0 && task.role !== "glance") };
  }

  private playerDueAt(): number {
    if (this.agenda.line.length > 0 || this.ink !== null || !this.publisher.watched) return Infinity;
    // A loop of the whole story cannot start before the search for its end is there.
    if (this.settings.loop === "settled" && isFetchingLate()) return Infinity;
    return this.player.dueAt(this.publisher.caughtUp);
  }

  private saveDueAt(): number {
    return this.agenda.beside.some((task) => task.id === 0) ? Infinity : this.keeper.dueAt();
  }

  private playSlice(): void {
    try {
      this.player.slice();
      this.keeper.changed("travel");
    } catch (error) {
      this.halt({ reason: "limit", problem: explain(error) });
    }
  }

  private searching(): boolean {
    return this.settings.settling !== "ignore" && hasLate() && this.activity() !== "jumping" && this.lookout.lagging;
  }

  private reportSettling(): void {
    const generation = this.settings.settling === "ignore" ? null : this.lookout.takeArrival();
    if (generation === null) return;
    this.publish(true);
    this.outbox.push({ type: "settled", generation });
  }

  private enforceCap(): void {
    const status = this.publisher.takeGrowth();
    if (!status || !(this.player.playing || this.jump)) return;
    const { populationCap } = this.settings;
    const cap = populationCap !== "auto" ? populationCap : status.engine === "tile" ? AUTOMATIC_CAP : null;
    if (cap !== null && status.population > cap) this.halt({ reason: "population", cap });
  }

  /** Ends play or the current jump, as `pause()` would, and says why. */
  private halt(stop: Stop): void {
    this.pausedThrough = Math.max(this.pausedThrough, this.jump ? (this.agenda.line[0]?.id ?? 0) : 0);
    this.stop();
    this.publish(true);
    this.outbox.push({ type: "stopped", stop });
  }

  private activity(): Activity {
    const next = this.agenda.line[0];
    if (this.jump || next?.role === "travel" || performance.now() < this.travelledAt + LINGER_MS) return "jumping";
    if (!this.player.playing) return "still";
    return this.player.racing ? "racing" : "paced";
  }

  private publish(now: boolean): void {
    const update = this.publisher.update(this.activity(), this.player.playing, this.jump, this.delay(), now);
    if (update) this.outbox.push(update);
  }

  private flush(): void {
    if (this.outbox.length === 0) return;
    const buffers = this.outbox.flatMap((each) => (each.type === "update" && each.frame ? each.frame.data.buffer : []));
    this.post(this.outbox, buffers);
    this.outbox = [];
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const now = performance.now();
    const busy = this.agenda.ready || !this.swept || this.owesUpdate || this.searching();
    const publishAt = this.publisher.behind || now < this.travelledAt + LINGER_MS ? now + LINGER_MS : Infinity;
    const dueAt = busy ? now : Math.min(this.playerDueAt(), this.saveDueAt(), publishAt);
    if (dueAt <= now) {
      this.turnPosted = true;
      this.channel.port2.postMessage(null);
    } else if (dueAt < Infinity) {
      this.timer = setTimeout(() => this.receive([]), Math.min(Math.ceil(dueAt - now), 60_000));
    }
  }
}

/** A job that does nothing, not even read its arguments, until its turn comes. */
function* deferred(handler: Handler<never, unknown>, session: Session, args: unknown, host: Host): Job<unknown> {
  return yield* handler.start(session, args as never, host);
}
