/**
 * State that is true only of one work, one timeline or one generation.
 *
 * Its owner says what it depends on, and reads it through `value`, which checks that first. So nobody has to remember
 * to clear it, and no order of events can show it beside cells that it is not about.
 */

import type { Stage } from "../../element/stage.ts";
import type { Status } from "../../sim/types.ts";

/** Compared item by item, with `===`. */
export type Key = readonly unknown[];

export class Tied<Value> {
  private held: { readonly key: Key; readonly value: Value; readonly outdated: AbortController } | null = null;
  private stopListening: (() => void) | undefined;

  /** `make` is called when the value is first read under a new key. Its signal aborts once that key has passed. */
  constructor(
    private readonly stage: Pick<Stage, "state" | "on">,
    private readonly keyOf: (status: Status) => Key,
    private readonly make: (outdated: AbortSignal) => Value,
  ) {}

  get value(): Value {
    this.check();
    if (this.held) return this.held.value;
    const [key, outdated] = [this.key(), new AbortController()];
    const value = this.make(outdated.signal);
    this.held = { key, value, outdated };
    this.stopListening = this.stage.on("change", () => this.check());
    return value;
  }

  /** Ends the value, so that the next reading makes another. */
  drop(): void {
    const { held } = this;
    this.held = null;
    this.stopListening?.();
    held?.outdated.abort();
  }

  private key(): Key {
    const { status } = this.stage.state;
    return status ? this.keyOf(status) : [];
  }

  /** Drops the value if its key has passed. A change of the stage does this by itself. */
  check(): void {
    if (!this.held) return;
    const [old, key] = [this.held.key, this.key()];
    if (old.length !== key.length || key.some((part, index) => part !== old[index])) this.drop();
  }
}
