/**
 * The page's side of the worker: requests in order, and a new worker when the old one is gone.
 *
 * The client remembers all that a new worker must be told: the settings, the viewport and the last
 * checkpoint. So a worker can be started late, released, or replaced after a crash.
 */

import { errorOf } from "../problems/problem.ts";
import type { Pursuit } from "./course.ts";
import { compileEngine, LaunchError, type LaunchFault, lateUrl, startWorker } from "./launch.ts";
import type { FromWorker, Post, ToWorker } from "./messages.ts";
import type { ArgsOf, RequestKind, RequestOptions, ResultOf } from "./protocol.ts";
import { Traffic } from "./traffic.ts";
import type { Settings, Viewport } from "./types.ts";
import type { Opening } from "./worker/requests/core.ts";

export type News = Extract<FromWorker, { type: "update" | "stopped" | "settled" | "keeping" }>;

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
  readonly onProgress?: RequestOptions["onProgress"];
}

/** A request's place in line; its message is missing until its arguments have arrived. */
interface Place {
  message?: ToWorker | null;
}

/** The worker starts on this many requests while the page is still making more. */
const LONGEST_LINE = 512;

const ignore = (): void => {};
const cancellation = (): Error => new DOMException("Cancelled.", "AbortError");

const traffic = new Traffic();
let workersStarted = 0;

export class Client {
  #worker: Worker | null = null;
  readonly #pending = new Map<number, Asker>();
  #line: Place[] = [];
  #outbox: ToWorker[] = [];
  #flushPlanned = false;
  #lastId = 0;
  #checkpoint: Opening | null = null;
  #restoring = false;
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
        this.#planFlush();
      };
      const abandon = (error: unknown): void => {
        if (!this.#settle(id)) return;
        place.message = null;
        this.#send({ type: "cancel", id });
        reject(error);
      };
      this.#pending.set(id, { resolve: resolve as Asker["resolve"], reject, kind, onProgress });
      traffic.report(this, true);
      this.#line.push(place);
      if (args instanceof Promise) args.then((value) => fill({ type: "request", id, kind, args: value }), abandon);
      else fill({ type: "request", id, kind, args });
      signal?.addEventListener("abort", () => abandon(signal.reason), { once: true });
    });
  }

  /** Does not wait its turn, and resolves once the engine has stopped. */
  pause(): Promise<void> {
    if (!this.#worker) return Promise.resolve();
    return new Promise((resolve) => {
      const id = ++this.#lastId;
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
    this.#send(this.#sight);
  }

  /** Asks for the next frame at once, so that the worker computes while the page paints. */
  painted(spare: ArrayBuffer | null): void {
    const message: ToWorker = { type: "painted", spare };
    this.#worker?.postMessage([...this.#outbox.splice(0), message], spare ? [spare] : []);
  }

  /** Starts a worker, if there is none, from the last checkpoint. */
  #start(again = false): void {
    if (this.#worker) return;
    let worker: Worker;
    try {
      worker = startWorker();
    } catch (error) {
      throw this.listener.failed(faultOf(error));
    }
    this.#worker = worker;
    this.#watch(worker);
    this.#send({ type: "settings", settings: this.settings });
    this.#send(this.#sight);
    const recovery = this.recover(again);
    if (!recovery) return;
    this.#restoring = true;
    const restored = (): void => {
      if (this.#worker === worker) this.#restoring = false;
    };
    recovery.then(restored, restored);
  }

  /** Saves the universe and ends the worker, unless another request comes meanwhile. */
  async release(stillWanted: () => boolean): Promise<void> {
    // What takes an element's place is often another, which would run at half speed beside the save.
    await traffic.lull(this);
    const worker = this.#worker;
    if (!worker || !stillWanted()) return;
    const saved = this.request("export", { format: "snapshot", past: true });
    this.#checkpoint = await saved.then(
      (source) => ({ source }),
      () => this.#checkpoint,
    );
    if (this.#worker !== worker || !stillWanted()) return;
    if (this.#pending.size > 0) return this.release(stillWanted);
    this.end(null);
  }

  #watch(worker: Worker): void {
    // Only the app takes a lock, which tells it of a silent death: a held lock keeps a page out of
    // the back/forward cache, and a guest must not do that to its host.
    const lifeline = __STUDIO__ && navigator.locks ? `boundless-life ${Math.random()}` : null;
    const first = workersStarted++ === 0;
    let ready = false;
    const die = (fault: LaunchFault): void => {
      if (this.#worker !== worker) return;
      if (ready) this.#restart();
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
    compileEngine()
      .then((module) =>
        worker.postMessage([{ type: "start", module, lateUrl, lifeline, first, post: this.post } satisfies ToWorker]),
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
        this.#checkpoint = { source: message.source, generation: message.generation };
        break;
      default:
        // Until the checkpoint is back, the new worker's universe is empty, and that is not news.
        if (this.#restoring && message.type === "update" && message.status.revision === 0) {
          if (message.frame) this.painted(null);
        } else this.listener.hear(message);
    }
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
    this.#restoring = false;
    this.#line = [];
    this.#outbox = [];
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
    if (!this.#worker) return;
    // Requests that are ready go first, so a setting never overtakes a call made before it.
    this.#admit();
    this.#outbox.push(message);
    this.#planFlush();
  }

  #admit(): void {
    const blocked = this.#line.findIndex((place) => place.message === undefined);
    for (const { message } of this.#line.splice(0, blocked < 0 ? this.#line.length : blocked)) {
      if (message) this.#outbox.push(message);
    }
  }

  #planFlush(): void {
    if (this.#line.length === LONGEST_LINE) this.#flush();
    if (this.#flushPlanned) return;
    this.#flushPlanned = true;
    queueMicrotask(() => {
      this.#flushPlanned = false;
      this.#flush();
    });
  }

  #flush(): void {
    this.#admit();
    if (this.#outbox.length > 0) this.#worker?.postMessage(this.#outbox.splice(0));
  }
}

function faultOf(error: unknown): LaunchFault {
  return error instanceof LaunchError ? error.fault : "worker-blocked";
}
