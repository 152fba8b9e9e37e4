/**
 * How far ahead to aim at full speed.
 *
 * The engine judges from the distance asked for whether HashLife is worth its slow start, so the
 * aim should be far. But HashLife shows nothing until a step is done, so what limits the stride is
 * not how long a step takes: it is how long the picture stands still.
 */

/** The stride doubles at most this often, and only while the picture moves at least as often. */
const LIVELY_MS = 50;
const SLUGGISH_MS = 250;
const HOPELESS_MS = 1000;
/** The stride stops growing at this much running, at the present rate. */
const HORIZON_MS = 60_000;
/** Keeps full speed from using up the range of generations. */
const MAX_EXPONENT = 128;

export class Stride {
  #exponent = 0;
  #stillMs = 0;
  #recent = { milliseconds: 0, generations: 0, longestStillMs: 0 };

  get generations(): bigint {
    return 1n << BigInt(this.#exponent);
  }

  /** Takes note of a slice of running, and says whether to aim afresh. */
  record(milliseconds: number, generations: number): boolean {
    const recent = this.#recent;
    const exponent = this.#exponent;
    this.#stillMs += milliseconds;
    recent.milliseconds += milliseconds;
    recent.generations += generations;
    // No stride would have shown a generation or two any sooner.
    if (generations > 2) recent.longestStillMs = Math.max(recent.longestStillMs, this.#stillMs);
    if (generations > 0) this.#stillMs = 0;
    if (generations > 0 ? recent.milliseconds < LIVELY_MS : this.#stillMs < HOPELESS_MS) return false;

    const reach = (recent.generations / recent.milliseconds) * HORIZON_MS;
    const grows = recent.longestStillMs < LIVELY_MS && 2 ** exponent < reach;
    const change = generations === 0 ? -2 : recent.longestStillMs > SLUGGISH_MS ? -1 : Number(grows);
    this.#exponent = Math.min(MAX_EXPONENT, Math.max(0, exponent + change));
    this.#stillMs = 0;
    this.#recent = { milliseconds: 0, generations: 0, longestStillMs: 0 };
    return this.#exponent !== exponent;
  }
}
