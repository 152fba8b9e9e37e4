/** Keeps the work safe from the worker's death. An embed does so with snapshots, which its page holds. */

import type { Session } from "#wasm/boundless.js";
import { textOf } from "../pending.ts";
import type { Source } from "../source.ts";
import { finish, type Host, type Job } from "./handler.ts";

export interface Keeper {
  /** Called straight after each change, and for an edit only once its undo step is closed. */
  changed(kind: "edit" | "travel"): void;
  /** The edit under way leaves the universe as loading `source` would. */
  offer?(source: Source): void;
  /** When `save` should next run, on the clock of `performance.now()`. */
  dueAt(): number;
  /** Runs beside play, jumps and edits, one at a time. It deals with its own failures. */
  save(): Job<void>;
}

/** An edit cannot be made again, so it is saved soon. A run can, so it gets a hundredth of the time. */
const PACE = { edit: { leastMs: 150, patience: 5 }, travel: { leastMs: 1000, patience: 100 } };

export class SnapshotKeeper implements Keeper {
  private due = Infinity;
  private costMs = 0;
  private offered: Source | null = null;
  private edits = 0;

  constructor(
    private readonly session: Session,
    private readonly host: Pick<Host, "tell">,
  ) {}

  offer(source: Source): void {
    this.offered = source;
  }

  changed(kind: "edit" | "travel"): void {
    const { offered } = this;
    if (kind === "edit") {
      this.offered = null;
      this.edits += 1;
    }
    if (kind === "edit" && offered !== null) {
      this.due = Infinity;
      this.host.tell({ type: "checkpoint", source: offered });
    } else {
      const { leastMs, patience } = PACE[kind];
      this.due = Math.min(this.due, performance.now() + Math.max(leastMs, patience * this.costMs));
    }
  }

  dueAt(): number {
    return this.due;
  }

  *save(): Job<void> {
    const [startedAt, edits] = [performance.now(), this.edits];
    this.due = Infinity;
    try {
      const source = yield* finish(this.session.export("snapshot", undefined, true));
      // A file that was loaded meanwhile is a later checkpoint than this.
      if (edits === this.edits || this.due < Infinity) this.host.tell({ type: "checkpoint", source: textOf(source) });
    } catch (error) {
      // A universe that is too large for a snapshot keeps the checkpoint before.
      if (error instanceof WebAssembly.RuntimeError) throw error;
    }
    this.costMs = performance.now() - startedAt;
  }
}
