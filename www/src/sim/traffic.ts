/** Lets work that can wait give way to the other engines on the page, which may share its cores. */

/** The others must have had no request under way for this long, but nothing waits longer than the longest. */
const LULL_MS = 100;
const LONGEST_WAIT_MS = 2000;

export class Traffic {
  readonly #busy = new Set<object>();
  #last: { who: object; endedAt: number } | null = null;

  /** Notes whether `who` has any request under way. */
  report(who: object, isBusy: boolean): void {
    if (isBusy) this.#busy.add(who);
    else if (this.#busy.delete(who)) this.#last = { who, endedAt: performance.now() };
  }

  /** Resolves when all but `who` are at rest. */
  async lull(who: object): Promise<void> {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    while (performance.now() < deadline && this.#isBusyBesides(who)) {
      await new Promise((resolve) => setTimeout(resolve, LULL_MS));
    }
  }

  #isBusyBesides(who: object): boolean {
    const last = this.#last;
    const isRecent = last !== null && last.who !== who && performance.now() < last.endedAt + LULL_MS;
    return isRecent || [...this.#busy].some((other) => other !== who);
  }
}
