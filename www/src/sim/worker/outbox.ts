/** Gathers a turn's messages to the page into one batch. */

import type { FromWorker } from "../messages.ts";

/** The worker's end of its link with the page. */
export interface Port {
  postMessage(batch: FromWorker[], options: { transfer: Transferable[] }): void;
  close(): void;
}

export class Outbox {
  #batch: FromWorker[] = [];

  constructor(private readonly port: Port) {}

  /** Adds a message that waits for the next `flush`. */
  push(message: FromWorker): void {
    this.#batch.push(message);
  }

  /** Adds a message that is sent even if no turn is under way. */
  tell(message: FromWorker): void {
    this.push(message);
    queueMicrotask(() => this.flush());
  }

  /** Frames are moved to the page, not copied. */
  flush(): void {
    const batch = this.#batch;
    if (batch.length === 0) return;
    const transfer = batch.flatMap((each) => (each.type === "update" && each.frame ? each.frame.data.buffer : []));
    this.port.postMessage(batch, { transfer });
    this.#batch = [];
  }

  /** Sends what waits, says why the worker cannot go on, and ends it. The page starts another. */
  crash(error: unknown): void {
    this.port.postMessage([...this.#batch.splice(0), { type: "crashed", message: String(error) }], { transfer: [] });
    this.port.close();
  }
}
