/**
 * The store, together with the backlog of what it would not take. Readers see both as one.
 *
 * The backlog holds every block that its records lead to, so nothing that another tab deletes can damage it. Changes
 * take turns, since each reads before it writes.
 */

import type { Clock } from "../worker/clock.ts";
import { EMPTY, isEmpty, joined, type Parcel, parcelOf, split } from "./parcel.ts";
import {
  type Block,
  DESK_LOCK,
  type Desk,
  type Head,
  type Records,
  rootsOf,
  type StorageFault,
  type Version,
} from "./records.ts";
import { MissingBlock, type Store } from "./store.ts";

/** A work in the gallery. */
export interface Listed extends Head {
  readonly versions: number;
  /** Some of it is only in this tab's memory. */
  readonly unsaved: boolean;
}

/** The desks of this many closed tabs are kept, for a browser that opens them again. */
const SPARE_DESKS = 12;
const RETRY_MS = 2000;
/** Retrying takes one part in this many of the time, unless that would keep somebody who has made room waiting. */
const RETRY_SHARE = 10;
const LONGEST_RETRY_MS = 10_000;
const READ_AT_ONCE = 64;

/** The desks of the open tabs. Null where the browser will not say. */
async function heldDesks(): Promise<Set<string> | null> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks ? new Set(locks.held?.map(({ name = "" }) => name.replace(DESK_LOCK, ""))) : null;
}

/** Storage that cannot be read holds nothing. The first write reports the fault. */
function orElse<Value>(reading: Promise<Value>, otherwise: Value): Promise<Value> {
  return reading.catch(() => otherwise);
}

export class Vault {
  fault: StorageFault | null = null;
  /** There was room for the desk only without its undo history, which is left out from then on. */
  cramped = false;
  #failedUntil = 0;
  #turn: Promise<unknown> = Promise.resolve();

  /** `changed` is called whenever the works, the backlog or the fault may have changed. */
  constructor(
    private readonly now: Clock,
    private readonly store: Store,
    readonly desk: string,
    public backlog: Parcel,
    private readonly changed: () => void,
  ) {}

  /** When to call `retry`. */
  get retryAt(): number {
    return isEmpty(this.backlog) ? Infinity : this.#failedUntil;
  }

  /** The newest first. */
  async works(): Promise<Listed[]> {
    const { backlog } = this;
    const heads = new Map(
      [...(await orElse(this.store.heads(), [])), ...backlog.heads].map((head) => [head.work, head]),
    );
    const list = async (head: Head): Promise<Listed> => {
      const waiting = backlog.versions.filter(({ work }) => work === head.work).length;
      const stored = await orElse(this.store.countVersions(head.work), 0);
      return { ...head, versions: stored + waiting, unsaved: waiting > 0 };
    };
    return (await Promise.all([...heads.values()].map(list))).sort((a, b) => b.savedAt - a.savedAt);
  }

  async head(work: string): Promise<Head | undefined> {
    return this.backlog.heads.find((head) => head.work === work) ?? orElse(this.store.head(work), undefined);
  }

  /** The newest first. */
  async versions(work: string): Promise<Version[]> {
    const waiting = this.backlog.versions.filter((version) => version.work === work);
    const all = [...(await orElse(this.store.versions(work), [])), ...waiting];
    return [...new Map(all.map((version) => [version.edit, version])).values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  async version(work: string, edit: string): Promise<Version | undefined> {
    const waiting = this.backlog.versions.find((version) => version.work === work && version.edit === edit);
    return waiting ?? orElse(this.store.version(work, edit), undefined);
  }

  /** The newest first. */
  async desks(): Promise<Desk[]> {
    const { desk } = this.backlog;
    return [...(desk ? [desk] : []), ...(await orElse(this.store.desks(), []))];
  }

  async read(names: readonly string[]): Promise<Block[]> {
    const { blocks } = this.backlog;
    const wanted = names.filter((name) => !blocks.has(name));
    const stored = wanted.length > 0 ? await this.store.read(wanted) : [];
    let next = 0;
    return names.map((name) => blocks.get(name) ?? (stored[next++] as Block));
  }

  /** Writes some of a large save's blocks ahead of its records. If that fails, the caller must keep them. */
  async stage(blocks: Parcel["blocks"]): Promise<boolean> {
    if (!isEmpty(this.backlog)) return false;
    return orElse(
      this.store.write({ ...EMPTY, blocks }, this.desk).then(() => true),
      false,
    );
  }

  /**
   * Keeps the records that `compose` gives, in the store or else in the backlog. `blocks` need not have those that are
   * kept already. Fails only with `MissingBlock`, if one of them is not, or as `compose` does.
   */
  add(blocks: Parcel["blocks"], compose: () => Partial<Records> | Promise<Partial<Records>>): Promise<void> {
    return this.#inTurn(async () => {
      const parcel = parcelOf({ ...EMPTY, ...(await compose()) }, blocks);
      if (isEmpty(parcel) || (isEmpty(this.backlog) && (await this.#write(parcel)))) return;
      const whole = await this.#complete(parcel).catch(() => Promise.reject(new MissingBlock()));
      this.backlog = joined(this.backlog, whole);
    });
  }

  /** Writes as much of the backlog as fits. Each work goes by itself, so that a large one keeps no other out. */
  retry(): Promise<void> {
    return this.#inTurn(async () => {
      const startedAt = this.now();
      for (const work of [...this.backlog.heads.map((head) => head.work), null]) {
        const [part, rest] = split(this.backlog, work);
        if (!isEmpty(part) && (await this.#write(part))) this.backlog = rest;
      }
      if (this.fault === "full") await this.#squeezeDesk();
      const now = this.now();
      this.#failedUntil = now + Math.min(LONGEST_RETRY_MS, Math.max(RETRY_MS, (now - startedAt) * RETRY_SHARE));
    });
  }

  /** Deletes a work, and returns all that `add` needs to bring it back. */
  remove(work: string): Promise<Parcel> {
    return this.#inTurn(async () => {
      const [head, versions] = await Promise.all([this.head(work), this.versions(work)]);
      const removed = await this.#complete({ ...EMPTY, heads: head ? [head] : [], versions });
      if (await orElse(this.store.head(work), undefined)) {
        await this.store.removeWork(
          work,
          versions.map(({ edit }) => edit),
        );
      }
      [, this.backlog] = split(this.backlog, work);
      // Whoever deletes a work on a full disk wants its space, and undo histories may hold its blocks: those of closed
      // tabs, and this tab's own if it is out of date.
      if (this.fault === "full") {
        await this.prune(0);
        if (this.backlog.desk) await orElse(this.store.removeDesks([this.desk]), undefined);
      }
      this.#failedUntil = 0;
      return removed;
    });
  }

  /** Frees what this tab's saves have left behind. None of its saves may be half staged. */
  tidy(): Promise<void> {
    return orElse(
      this.store.tidy((desk) => desk === this.desk),
      undefined,
    );
  }

  /** Frees what closed tabs have left behind, but for the latest `spare` of their desks. */
  async prune(spare = SPARE_DESKS): Promise<void> {
    try {
      const held = await heldDesks();
      const closed = (desk: string): boolean => desk !== this.desk && !held?.has(desk);
      const ids = (await this.store.desks()).map(({ id }) => id).filter(closed);
      await this.store.removeDesks(ids.slice(held ? spare : SPARE_DESKS));
      await this.store.tidy(closed);
    } catch {
      // The next tab to open tries again.
    }
  }

  /** Writes the backlog's desk without its undo history, if that fits. */
  async #squeezeDesk(): Promise<void> {
    const [whole, rest] = split(this.backlog, null);
    const { desk, blocks } = whole;
    if (!desk || desk.root === desk.bare) return;
    if (!(await this.#write(parcelOf({ ...EMPTY, desk: { ...desk, root: desk.bare } }, blocks)))) return;
    // Room may have been made since the whole desk was refused.
    this.cramped = !(await this.#write(whole));
    this.backlog = rest;
  }

  async #write(parcel: Parcel): Promise<boolean> {
    try {
      await this.store.write(parcel, this.desk);
      return true;
    } catch (error) {
      if (error instanceof MissingBlock) throw error;
      this.fault = error instanceof Error && error.name === "QuotaExceededError" ? "full" : "denied";
      this.#failedUntil = this.now() + RETRY_MS;
      return false;
    }
  }

  /** The parcel, with every block that its records lead to. */
  async #complete(parcel: Parcel): Promise<Parcel> {
    const blocks = new Map<string, Block>();
    const wanted = [...new Set(rootsOf(parcel))];
    const seen = new Set(wanted);
    while (wanted.length > 0) {
      const names = wanted.splice(-READ_AT_ONCE);
      const given = names.flatMap((name) => parcel.blocks.get(name) ?? []);
      for (const block of [...given, ...(await this.read(names.filter((name) => !parcel.blocks.has(name))))]) {
        blocks.set(block.name, block);
        for (const ref of block.refs) {
          if (!seen.has(ref)) wanted.push(ref);
          seen.add(ref);
        }
      }
    }
    return { ...parcel, blocks };
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work).finally(() => {
      if (isEmpty(this.backlog)) this.fault = null;
      this.changed();
    });
    this.#turn = result.catch(() => {});
    return result;
  }
}
