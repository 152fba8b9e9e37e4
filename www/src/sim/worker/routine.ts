/** Work that is repeated when the universe has changed, and remembers what it cost. */

import type { Clock } from "./clock.ts";

export class Routine {
  costMs = 0;
  #doneFor = "";
  #endedAt = 0;

  constructor(private readonly now: Clock) {}

  isStale(version: string): boolean {
    return this.#doneFor !== version;
  }

  /** `since` is when the present activity began: the wait starts again from there. */
  isDue(version: string, patience: number, leastMs: number, since: number): boolean {
    const wait = Math.max(leastMs, patience * this.costMs);
    return this.isStale(version) && this.now() >= Math.max(this.#endedAt, since) + wait;
  }

  run<Result>(version: string, work: () => Result): Result {
    const startedAt = this.now();
    const result = work();
    this.#doneFor = version;
    this.#endedAt = this.now();
    this.costMs = this.#endedAt - startedAt;
    return result;
  }
}
