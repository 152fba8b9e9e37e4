/** Messages on their way to the worker. They leave in batches, and a request never overtakes one that was made before it. */

import type { ToWorker } from "./messages.ts";

/** A request's place in line. Its message is missing until its arguments have arrived, and null if it was given up. */
export interface Place {
  message?: ToWorker | null;
}

/** The worker starts on this many requests while the page is still making more. */
const LONGEST = 512;

export class Line {
  places: Place[] = [];

  #outbox: ToWorker[] = [];
  #flushPlanned = false;

  constructor(private readonly post: (batch: ToWorker[], transfer: Transferable[]) => void) {}

  /** Sends what is not a request. */
  send(message: ToWorker): void {
    // Requests that are ready go first, so a setting never overtakes a call made before it.
    this.#admit();
    this.#outbox.push(message);
    this.planFlush();
  }

  /** Sends without waiting for the end of the task. */
  rush(message: ToWorker, transfer: Transferable[]): void {
    this.post([...this.#outbox.splice(0), message], transfer);
  }

  planFlush(): void {
    if (this.places.length === LONGEST) this.flush();
    if (this.#flushPlanned) return;
    this.#flushPlanned = true;
    queueMicrotask(() => {
      this.#flushPlanned = false;
      this.flush();
    });
  }

  flush(): void {
    this.#admit();
    if (this.#outbox.length > 0) this.post(this.#outbox.splice(0), []);
  }

  clear(): void {
    this.places = [];
    this.#outbox = [];
  }

  #admit(): void {
    const blocked = this.places.findIndex((place) => place.message === undefined);
    for (const { message } of this.places.splice(0, blocked < 0 ? this.places.length : blocked)) {
      if (message) this.#outbox.push(message);
    }
  }
}
