/** The caller's side of one worker of a search. */

import { failure } from "../problems/problem.ts";
import type { Batch, Debut, Plan, Request } from "./messages.ts";
import { node, type Thread } from "./node.ts";
import SearchWorker from "./worker.ts?worker&inline";

type Port = Pick<Thread, "postMessage" | "terminate">;

function startWorker(hear: (answer: unknown) => void, fail: (error: unknown) => void): Port {
  if (!node) {
    const worker = new SearchWorker({ name: "boundless-search" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      // A worker that never started has nothing to say.
      fail(event.message ? new Error(event.message) : failure("worker-blocked"));
    };
    return worker;
  }
  // The bundled script is given, as a data URL, only to a global `Worker`. So Node's stands in for this one call.
  const scope = globalThis as { Worker?: unknown };
  const own = scope.Worker;
  scope.Worker = class extends node.threads.Worker {
    constructor(url: string) {
      super(new URL(url), { execArgv: [] });
    }
  };
  try {
    const thread = new SearchWorker() as unknown as Thread;
    thread.on("message", hear);
    thread.on("error", fail);
    return thread;
  } finally {
    if (own) scope.Worker = own;
    else delete scope.Worker;
  }
}

export class Hand {
  readonly #port: Port;
  readonly #waiting: { resolve(answer: unknown): void; reject(error: unknown): void }[] = [];
  #ended: { readonly reason: unknown } | undefined;

  constructor(module: WebAssembly.Module, { rule, symmetry, seed }: Plan) {
    this.#port = startWorker(
      (answer) => this.#waiting.shift()?.resolve(answer),
      (error) => this.end(error),
    );
    // If this fails, so does the next request.
    this.#ask({ module, plan: { rule, symmetry, seed } }).catch(() => {});
  }

  run(first: number, end: number, record: number): Promise<Batch> {
    return this.#ask({ first, end, record }) as Promise<Batch>;
  }

  debut(soup: string, apgcode: string): Promise<Debut> {
    return this.#ask({ soup, apgcode }) as Promise<Debut>;
  }

  /** Stops it in the middle of whatever it does. Every request fails from now on. */
  end(reason: unknown = new DOMException("", "AbortError")): void {
    this.#ended ??= { reason };
    this.#port.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(this.#ended.reason);
  }

  #ask(request: Request): Promise<unknown> {
    if (this.#ended) return Promise.reject(this.#ended.reason);
    this.#port.postMessage(request);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }
}
