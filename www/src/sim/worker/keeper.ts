/** Keeps the work safe from the worker's death. An embed does so with snapshots, which its page holds. */

import type { Session } from "#wasm/boundless.js";
import { textOf } from "../pending.ts";
import type { Source } from "../source.ts";
import type { Clock } from "./clock.ts";
import { finish, type Job } from "./handler.ts";
import type { Outbox } from "./outbox.ts";

export interface Keeper {
  /** Called straight after each change, and for an edit only once its undo step is closed. */
  changed(kind: "edit" | "travel"): void;
  /** The edit under way leaves the universe as loading `source` would. */
  offer?(source: Source): void;
  /** When `save` should next run, by the worker's clock. */
  dueAt(): number;
  /** Runs beside play, jumps and edits, one at a time. It deals with its own failures. */
  save(): Job<void>;
}

/** An edit cannot be made again, so it is saved soon. A run can, so it gets a hundredth of the time. */
const PACE = { edit: { leastMs: 150, patience: 5 }, travel: { leastMs: 1000, patience: 100 } };

export class SnapshotKeeper implements Keeper {
  #due = Infinity;
  #costMs = 0;
  #offered: Source | null = null;
  /** What the universe was loaded from, while it has only run since. */
  #source: Source | null = null;

  constructor(
    private readonly now: Clock,
    private readonly session: Pick<Session, "generation" | "export" | "history">,
    private readonly outbox: Pick<Outbox, "tell">,
  ) {}

  offer(source: Source): void {
    this.#offered = source;
  }

  changed(kind: "edit" | "travel"): void {
    if (kind === "edit") [this.#source, this.#offered] = [this.#offered, null];
    const { leastMs, patience } = PACE[kind];
    this.#due = Math.min(this.#due, this.now() + Math.max(leastMs, patience * this.#costMs));
    if (kind === "edit" && this.#source !== null) this.outbox.tell(this.#checkpoint(this.#source));
  }

  dueAt(): number {
    return this.#due;
  }

  *save(): Job<void> {
    const { session, outbox } = this;
    const source = this.#source;
    const startedAt = this.now();
    this.#due = Infinity;
    // Running a file again costs less than writing it out, and most embeds then never need a writer.
    if (source !== null) return outbox.tell({ ...this.#checkpoint(source), generation: session.generation() });
    try {
      const snapshot = textOf(yield* finish(session.export("snapshot", undefined, true)));
      // A file that was loaded meanwhile is a later checkpoint than this.
      if (this.#source === null) outbox.tell(this.#checkpoint(snapshot));
    } catch (error) {
      // A universe that is too large for a snapshot keeps the checkpoint before.
      if (error instanceof WebAssembly.RuntimeError) throw error;
    }
    this.#costMs = this.now() - startedAt;
  }

  #checkpoint(source: Source) {
    return { type: "checkpoint", source, work: this.session.history().work } as const;
  }
}
