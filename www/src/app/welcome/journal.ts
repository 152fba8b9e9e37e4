/**
 * What a prelude's worker has done, in a form that the app's worker can do again. Doing it again, rather than handing
 * over the cells, also brings back the timeline and the steps that undo takes.
 */

import type { State } from "../../element/stage.ts";
import type { RequestKind } from "../../sim/protocol.ts";
import type { Opening, Stroke } from "../../sim/worker/requests/core.ts";
import type { Deed, Luggage } from "../../sim/worker/requests/scripting.ts";
import { recall, remember } from "../saves/tab.ts";

/** The requests that end the run before them, as a step for undo. */
const MOVING_ON: readonly RequestKind[] = ["load", "play", "step", "goTo"];
const OTHERS: readonly RequestKind[] = ["wake", "stats", "stroke", "endStroke"];

/** JSON has neither big integers nor bytes. */
function wrapped(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return { bigint: String(value) };
  return value instanceof Uint8Array ? { bytes: Array.from(value) } : value;
}

function unwrapped(_key: string, value: { bigint?: string; bytes?: number[] } | null): unknown {
  if (value?.bigint) return BigInt(value.bigint);
  return value?.bytes ? Uint8Array.from(value.bytes) : value;
}

/** The journal of a drawing that this tab was reloaded with, before it could be saved. */
export function leftJournal(): Luggage | null {
  const text = recall("journal");
  return text ? { steps: [], undone: 0, deeds: JSON.parse(text, unwrapped), playing: false } : null;
}

export class Journal {
  private readonly deeds: Deed[] = [];
  private packed: Luggage | undefined;

  constructor(private readonly state: () => Pick<State, "status" | "playing" | "jump">) {}

  /** Whether the lean worker may have this request, which is about to be made. */
  admits(kind: RequestKind, args: unknown): boolean {
    // Only the app's module finds all that a person's file may hold, and such a load names more than its source.
    if (kind === "load" && Object.keys(args as Opening).join() !== "source") return false;
    // A longer step might be half done at the move, and would then go too far.
    if (kind === "step" && args !== 1n) return false;
    if (!MOVING_ON.includes(kind)) return OTHERS.includes(kind);
    this.noteRun();
    return true;
  }

  /** The request has just succeeded. After an edit, the status is the one that it left. */
  note(kind: RequestKind, args: unknown): void {
    if (kind === "load") this.deeds.push({ kind, args: { ...(args as Opening), work: this.state().status?.work } });
    if (kind === "endStroke") this.deeds.push({ kind, args: null });
    if (kind === "stroke") {
      this.noteRun();
      this.deeds.push({ kind, args: args as Stroke });
    }
    const isWhole = kind === "load" || kind === "endStroke";
    if (isWhole && this.hasStrokes) remember("journal", JSON.stringify(this.deeds, wrapped));
  }

  get hasStrokes(): boolean {
    return this.deeds.some(({ kind }) => kind === "stroke");
  }

  /** Closes the journal. */
  pack(): Luggage {
    if (this.packed) return { ...this.packed, playing: false };
    const { jump, playing } = this.state();
    // A jump that is under way is asked for again, and can then still be stopped.
    if (!jump) this.noteRun();
    this.packed = { steps: [], undone: 0, deeds: this.deeds, playing };
    return this.packed;
  }

  private noteRun(): void {
    this.deeds.push({ kind: "run", args: this.state().status?.generation ?? 0n });
  }
}
