/**
 * The page's side of the worker: requests in order, and a new worker when the old one is gone.
 *
 * The client remembers all that a new worker must be told: the settings, the viewport, the added
 * rules and the last checkpoint. So a worker can be started late, released, or replaced after a crash.
 */

import { errorOf, problemOf } from "../problems/problem.ts";
import type { Pursuit } from "./course.ts";
import { FIRST_LAUNCHER } from "./first.ts";
import { LaunchError, type Launcher, type LaunchFault } from "./launch.ts";
import { Line, type Place } from "./line.ts";
import type { FromWorker, Post, ToWorker } from "./messages.ts";
import type { ArgsOf, RequestKind, RequestOptions, ResultOf } from "./protocol.ts";
import type { RuleFinder } from "./rules.ts";
import { Traffic } from "./traffic.ts";
import type { Settings, Viewport } from "./types.ts";
import type { Opening } from "./worker/requests/core.ts";
import type { Luggage } from "./worker/requests/scripting.ts";

export type News = Extract<FromWorker, { type: "update" | "rule" | "stopped" | "warning" | "settled" | "keeping" }>;

export interface Listener {
  hear(news: News): void;
  /** No worker can run. Returns the error with which to reject requests. */
  failed(fault: LaunchFault): Error;
  /** The worker died, and another is starting. Returns the error with which to reject requests. */
  crashed(): Error;
}

/** Whoever waits for the answer to a request. */
interface Asker {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  readonly kind?: RequestKind;
  readonly place?: Place;
  readonly onProgress?: RequestOptions["onProgress"];
}

/** Makes a request that passes all those that wait on the page. */
export type Ask = <Kind extends RequestKind>(
  kind: Kind,
  args: ArgsOf<Kind>,
  options?: RequestOptions,
) => Promise<ResultOf<Kind>>;

/** Where the work moves to, and what it takes along. */
export interface Move {
  readonly launcher: Launcher;
  readonly luggage: Luggage;
  readonly seed?: number;
}

/** Says that a move can no longer be given up. `present` brings the work back if that fails. */
export type Leave = (present: Opening | null) => void;

/** A small worker that comes before the client's own: see `app/welcome/prelude.ts`. */
export interface Prelude {
  readonly launcher: Launcher;
  /** Resolves when it is time to move on. */
  readonly over: Promise<unknown>;
  /** Asked once of each request. One that it does not answer waits for the move. */
  answers(kind: RequestKind, args: unknown): boolean;
  /** Hears of each request that has succeeded there. */
  answered(kind: RequestKind, args: unknown): void;
  /** Its worker has died, or has met a request that needs more. That request and all later ones wait for the move. */
  outgrown(): void;
  pack(): Luggage;
}

const ignore = (): void => {};
const cancellation = (): Error => new DOMException("Cancelled.", "AbortError");

const traffic = new Traffic();
let workersStarted = 0;

export class Client {
  /** Answers a worker that lacks a rule. */
  findRule: RuleFinder | null = null;
  /** An embed's is in `moving.ts`. */
  prepareMove?: (ask: Ask, leave: Leave) => Promise<Move>;
  /** The id of the latest pause, so that work of several requests can tell that there has been one. */
  lastPause = 0;

  #launcher = FIRST_LAUNCHER;
  #worker: Worker | null = null;
  #prelude: (Prelude & { readonly seed: number }) | undefined;
  readonly #pending = new Map<number, Asker>();
  readonly #line = new Line((batch, transfer) => this.#worker?.postMessage(batch, transfer));
  /** The requests that have added rules, by the rules' names. */
  readonly #rules = new Map<unknown, ArgsOf<"addRule">>();
  #lastId = 0;
  #checkpoint: Opening | null = null;
  #restoring = false;
  /** The work is being packed or unpacked, so what the worker says of it is not news. */
  #moving = false;
  #shelved = false;
  #sight: ToWorker = { type: "look", viewport: null, follow: false };

  /** Makes the first request of a new worker, if there is any work to bring back. `again`: the last worker died of that. */
  recover = (again: boolean): Promise<unknown> | null =>
    again || this.#checkpoint === null ? null : this.request("load", this.#checkpoint);

  constructor(
    public settings: Settings,
    private readonly listener: Listener,
    private readonly post: Post = "engine",
  ) {}

  /** Must come before any request. Resolves when the prelude's worker has been replaced, or its time is over. */
  async beginWith(prelude: Prelude): Promise<void> {
    if (!__STUDIO__) return;
    // Both workers count their ids from this, so nothing that is tied to the work notices the move.
    const seed = Math.random();
    this.#prelude = { ...prelude, seed };
    this.#launcher = prelude.launcher;
    this.prepareMove = async (_ask, leave) => {
      leave(null);
      return { launcher: FIRST_LAUNCHER, luggage: prelude.pack(), seed };
    };
    await prelude.over;
    if (!this.#prelude) return;
    this.#endPrelude();
    await this.#move(0);
  }

  #endPrelude(): void {
    this.#prelude = undefined;
    this.#launcher = FIRST_LAUNCHER;
  }

  /** If `args` is a promise, later requests wait for it. */
  request<Kind extends RequestKind>(
    kind: Kind,
    args: ArgsOf<Kind> | Promise<ArgsOf<Kind>>,
    { signal, onProgress }: RequestOptions = {},
  ): Promise<ResultOf<Kind>> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#shelved) throw cancellation();
      this.#start();
      const id = ++this.#lastId;
      const place: Place = {};
      const fill = (message: ToWorker | null): void => {
        if (place.message === undefined) place.message = message;
        this.#line.planFlush();
      };
      const abandon = (error: unknown): void => {
        if (!this.#settle(id)) return;
        place.message = null;
        this.#send({ type: "cancel", id });
        reject(error);
      };
      const done = (result: unknown): void => {
        if (kind === "addRule") this.#rules.set(result, args as ArgsOf<"addRule">);
        if (__STUDIO__) this.#prelude?.answered(kind, args);
        resolve(result as ResultOf<Kind>);
      };
      this.#pending.set(id, { resolve: done, reject, kind, place, onProgress });
      traffic.report(this, true);
      if (!__STUDIO__ || !this.#prelude || this.#prelude.answers(kind, args)) this.#line.places.push(place);
      if (args instanceof Promise) args.then((value) => fill({ type: "request", id, kind, args: value }), abandon);
      else fill({ type: "request", id, kind, args });
      signal?.addEventListener("abort", () => abandon(signal.reason), { once: true });
    });
  }

  readonly ask: Ask = (kind, args, options) => {
    const waiting = this.#line.places.splice(0);
    const answer = this.request(kind, args, options);
    this.#line.places = this.#line.places.concat(waiting);
    return answer;
  };

  /** Does not wait its turn, and resolves once the engine has stopped. */
  pause(): Promise<void> {
    if (!this.#worker) return Promise.resolve();
    return new Promise((resolve) => {
      const id = ++this.#lastId;
      this.lastPause = id;
      // A worker that has died has stopped too.
      this.#pending.set(id, { resolve: () => resolve(), reject: () => resolve() });
      this.#send({ type: "pause", id });
    });
  }

  /** Whether a request of one of these kinds has yet to be answered. */
  awaits(kinds: readonly (RequestKind | undefined)[]): boolean {
    return [...this.#pending.values()].some(({ kind }) => kinds.includes(kind));
  }

  configure(settings: Partial<Settings>): void {
    this.settings = { ...this.settings, ...settings };
    this.#send({ type: "settings", settings });
  }

  look(viewport: Viewport | null, follow: boolean | Pursuit): void {
    this.#sight = { type: "look", viewport, follow };
    if (!this.#moving) this.#send(this.#sight);
  }

  /** Asks for the next frame at once, so that the worker computes while the page paints. */
  painted(spare: ArrayBuffer | null): void {
    this.#line.rush({ type: "painted", spare }, spare ? [spare] : []);
  }

  /** Starts a worker, if there is none, from the last checkpoint. */
  #start(again = false): void {
    if (this.#worker) return;
    const worker = this.#launch(this.#prelude?.seed);
    this.#send(this.#sight);
    for (const rule of this.#rules.values()) this.request("addRule", rule).catch(ignore);
    const recovery = this.recover(again);
    if (!recovery) return;
    this.#restoring = true;
    const restored = (): void => {
      if (this.#worker === worker) this.#restoring = false;
    };
    recovery.then(restored, restored);
  }

  #launch(seed: number | undefined): Worker {
    let worker: Worker;
    try {
      worker = this.#launcher.start(this.post === "engine" ? "boundless-life" : "boundless-study");
    } catch (error) {
      throw this.listener.failed(faultOf(error));
    }
    this.#worker?.terminate();
    this.#worker = worker;
    this.#watch(worker, seed);
    this.#send({ type: "settings", settings: this.settings });
    return worker;
  }

  /** Takes the work to a larger worker, and makes the dropped requests again. If it cannot, only request `id` fails. */
  async #move(id: number): Promise<void> {
    const [worker, line] = [this.#worker, this.#line];
    const first: Place = {};
    // Some requests do not wait their turn in the worker, so none is sent until the work is there.
    const gate: Place = {};
    // Its id is taken now, so that only a later pause stops the play that it carries on.
    const firstId = ++this.#lastId;
    line.flush();
    line.places = [first, gate, ...[...this.#pending.values()].flatMap(({ place }) => place ?? [])];
    this.#send({ type: "resume" });
    const arrive = (): void => {
      this.#moving = false;
      gate.message = null;
      this.#send({ type: "settings", settings: {} });
      this.#send(this.#sight);
    };
    try {
      const move = await this.prepareMove?.(this.ask, (present) => {
        this.#moving = this.#worker === worker;
        if (present && this.#moving) this.#checkpoint = present;
      });
      if (this.#worker !== worker || !move) return;
      line.flush();
      this.#launcher = move.launcher;
      this.#launch(move.seed);
      for (const [id, { place }] of this.#pending) if (!place) this.#settle(id)?.resolve(null);
      this.#send({ type: "pause", id: this.lastPause });
      this.#pending.set(firstId, { resolve: arrive, reject: () => this.#moving && this.#restart() });
      first.message = { type: "request", id: firstId, kind: "takeOver", args: move.luggage };
    } catch (error) {
      if (this.#moving) return this.end(error as Error);
      const asker = this.#settle(id);
      if (asker?.place) asker.place.message = null;
      asker?.reject(error);
      first.message = gate.message = null;
    }
    line.planFlush();
  }

  /** Saves the universe and ends the worker, unless another request comes meanwhile. */
  async release(stillWanted: () => boolean): Promise<void> {
    // What takes an element's place is often another, which would run at half speed beside the save.
    await traffic.lull(this);
    const [worker, launcher] = [this.#worker, this.#launcher];
    if (!worker || !stillWanted()) return;
    const standing = this.request("standing", null);
    const saved = this.request("export", { format: "snapshot", past: true });
    this.#checkpoint = await Promise.all([standing, saved]).then(
      ([{ work }, source]) => ({ source, work }),
      () => this.#checkpoint,
    );
    if (this.#launcher !== launcher) return this.release(stillWanted);
    if (this.#worker !== worker || !stillWanted()) return;
    if (this.#pending.size > 0) return this.release(stillWanted);
    this.end(null);
  }

  #watch(worker: Worker, seed: number | undefined): void {
    // Only the app takes a lock, which tells it of a silent death: a held lock keeps a page out of
    // the back/forward cache, and a guest must not do that to its host.
    const lifeline = __STUDIO__ && navigator.locks ? `boundless-life ${Math.random()}` : null;
    const first = !this.#prelude && workersStarted++ === 0;
    let ready = false;
    const die = (fault: LaunchFault): void => {
      if (this.#worker !== worker) return;
      if (__STUDIO__ && ready && this.#prelude) {
        worker.terminate();
        this.#prelude.outgrown();
      } else if (ready) this.#restart();
      else this.end(this.listener.failed(fault));
    };
    worker.onerror = (event): void => {
      event.preventDefault();
      die("worker-blocked");
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker[]>): void => {
      for (const message of data) {
        if (this.#worker !== worker) return;
        if (message.type === "crashed") die("wasm-blocked");
        else if (message.type !== "ready") this.#accept(message);
        else {
          ready = true;
          if (lifeline) navigator.locks.request(lifeline, () => die("worker-blocked")).catch(ignore);
        }
      }
    };
    const { compile, lateUrl } = this.#launcher;
    compile()
      .then((module) =>
        worker.postMessage([
          { type: "start", module, lateUrl, lifeline, first, post: this.post, seed } satisfies ToWorker,
        ]),
      )
      .catch((error) => die(faultOf(error)));
  }

  #accept(message: Exclude<FromWorker, { type: "ready" | "crashed" }>): void {
    switch (message.type) {
      case "result":
        this.#settle(message.id)?.resolve(message.result);
        break;
      case "failure":
        this.#settle(message.id)?.reject(errorOf(message.problem));
        break;
      case "cancelled":
        this.#settle(message.id)?.reject(cancellation());
        break;
      case "progress":
        this.#pending.get(message.id)?.onProgress?.(message.fraction);
        break;
      case "checkpoint":
        if (!this.#moving) this.#checkpoint = message;
        break;
      case "outgrown":
        if (__STUDIO__) this.#prelude?.outgrown();
        else void this.#move(message.id);
        break;
      case "wanted":
        void this.#supply(message.name);
        break;
      default:
        if (this.#moving && message.type !== "rule") return;
        // Until the checkpoint is back, the new worker's universe is empty, and that is not news.
        if (this.#restoring && message.type === "update" && message.status.revision === 0) {
          if (message.frame) this.painted(null);
        } else this.listener.hear(message);
    }
  }

  async #supply(name: string): Promise<void> {
    const worker = this.#worker;
    const found = (await this.findRule?.(name).catch(problemOf)) ?? null;
    // A request that waits on the page may be waiting for the very one that needs this.
    if (this.#worker === worker) this.ask("supplyRule", { name, found }).catch(ignore);
  }

  #settle(id: number): Asker | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    traffic.report(this, this.#pending.size > 0);
    return pending;
  }

  #restart(): void {
    // A checkpoint that kills the worker would do so for ever.
    const fatal = this.#restoring;
    this.end(this.listener.crashed());
    if (this.post === "engine") this.#start(fatal);
  }

  /** Ends the worker, and rejects its requests with `error`. The next request starts another. */
  end(error: Error | null): void {
    this.#worker?.terminate();
    this.#worker = null;
    if (__STUDIO__ && this.#prelude) this.#endPrelude();
    this.#restoring = false;
    this.#moving = false;
    this.#line.clear();
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
    traffic.report(this, false);
  }

  /** While the page is shelved it has no worker, and its requests are cancelled rather than start one. */
  shelve(shelved: boolean): void {
    this.#shelved = shelved;
    if (shelved) this.end(cancellation());
  }

  #send(message: ToWorker): void {
    if (this.#worker) this.#line.send(message);
  }
}

function faultOf(error: unknown): LaunchFault {
  return error instanceof LaunchError ? error.fault : "worker-blocked";
}
