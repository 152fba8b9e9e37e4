/**
 * Decides when to send the page a snapshot to restart from, should this worker die.
 *
 * An edit cannot be made again, so it is saved soon. A run can, so it is saved only as often as
 * costs a hundredth of the time. A file that was just loaded is its own checkpoint.
 */

import type { Session } from "#wasm/boundless.js";
import type { Source } from "../source.ts";

const AFTER_EDIT = { leastMs: 150, patience: 5 };
const AFTER_RUN = { leastMs: 1000, patience: 100 };
/** Play is not interrupted for this long just to save its progress. */
const NOTICEABLE_MS = 30;

export class Checkpoints {
  private editDueAt = Infinity;
  private runDueAt = Infinity;
  private costMs = 0;
  private offered: Source | null = null;

  constructor(private readonly session: Session) {}

  /** The edit under way leaves the universe as loading `source` would. */
  offer(source: Source): void {
    this.offered = source;
  }

  /** Returns the source that was offered during the edit, if any. */
  edited(costMs: number): Source | null {
    const { offered } = this;
    this.offered = null;
    if (offered === null) {
      this.editDueAt = Math.min(this.editDueAt, this.after(AFTER_EDIT));
    } else {
      // Writing a pattern takes about as long as reading it did.
      this.costMs = costMs;
      this.editDueAt = this.runDueAt = Infinity;
    }
    return offered;
  }

  moved(): void {
    if (this.runDueAt === Infinity) this.runDueAt = this.after(AFTER_RUN);
  }

  dueAt(playing: boolean): number {
    return Math.min(this.editDueAt, playing && this.costMs > NOTICEABLE_MS ? Infinity : this.runDueAt);
  }

  /** Null if the universe is too large for a snapshot. */
  take(): string | null {
    const startedAt = performance.now();
    this.editDueAt = this.runDueAt = Infinity;
    try {
      return this.session.snapshot(undefined, true);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return null;
    } finally {
      this.costMs = performance.now() - startedAt;
    }
  }

  private after({ leastMs, patience }: typeof AFTER_RUN): number {
    return performance.now() + Math.max(leastMs, patience * this.costMs);
  }
}
