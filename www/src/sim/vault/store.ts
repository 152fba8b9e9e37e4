/**
 * The records and blocks in IndexedDB, which every tab shares.
 *
 * Each block and each record has a row in `holds` that lists the blocks it names. Two rules, each kept within a
 * transaction, make collecting garbage safe across tabs: a block is written only if all that it names is there, and
 * deleted only if nothing holds it. So whatever is stored is whole. Freeing needs no write, and works on a full disk.
 */

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { type Problem, problem } from "../../problems/problem.ts";
import type { Parcel } from "./parcel.ts";
import { type Block, type Desk, type Head, randomId, rootsOf, type Version } from "./records.ts";

interface Schema extends DBSchema {
  blocks: { key: string; value: Block["bytes"] };
  holds: { key: string; value: { refs: string[] }; indexes: { refs: string } };
  heads: { key: string; value: Head };
  versions: { key: [work: string, edit: string]; value: Version };
  desks: { key: string; value: Desk };
}

const NAME = "boundless-works";
const VERSION = 1;
const STORES = ["blocks", "holds", "heads", "versions", "desks"] as const;
/** Holds on blocks that no record names yet, or any more. The rest of the key is the desk of the tab that made it. */
const LOOSE = "loose ";

/** Making many more requests than this at one go would keep the worker from hearing a pause. */
const RELEASED_AT_ONCE = 64;

type Reading = IDBPTransaction<Schema, typeof STORES, "readonly">;
type Writing = IDBPTransaction<Schema, typeof STORES, "readwrite">;

/** A block is named that is not there: it was collected after it was last written. */
export class MissingBlock extends Error {
  readonly problem: Problem = problem("missing-block");
}

/** For the failure of a request, which its transaction reports. */
const ignore = (): void => {};

const holderOf = {
  head: (work: string): string => `head ${work}`,
  version: (work: string, edit: string): string => `version ${work} ${edit}`,
  desk: (id: string): string => `desk ${id}`,
};

/**
 * Waits until a transaction would start at once. If a worker ends while its transaction is waiting for another, WebKit
 * starts it all the same and never ends it, which holds up the store for every page. A wait for a lock is just dropped.
 */
function inTurn<Result>(mode: LockMode, transact: () => Promise<Result>): Promise<Result> {
  return navigator.locks ? navigator.locks.request(NAME, { mode }, transact) : transact();
}

/** Does all of `work` or none, and settles only when the transaction has ended. */
async function carryOut<Transaction extends Reading | Writing, Result>(
  transaction: Transaction,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  const ended = transaction.done.catch(ignore);
  try {
    const result = await work(transaction);
    await transaction.done;
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has failed by itself.
    }
    await ended;
    // A request of an aborted transaction says only that; the transaction knows why.
    throw transaction.error ?? error;
  }
}

function versionsOf(work: string): IDBKeyRange {
  // An array sorts after every string.
  return IDBKeyRange.bound([work], [work, []]);
}

async function blockNamed(transaction: Reading, name: string): Promise<Block> {
  const [bytes, row] = await Promise.all([
    transaction.objectStore("blocks").get(name),
    transaction.objectStore("holds").get(name),
  ]);
  if (!bytes || !row) throw new MissingBlock();
  return { name, bytes, refs: row.refs };
}

/** Removes the holders, and then every block that is left without one. */
async function release(transaction: Writing, unwanted: string[]): Promise<void> {
  const [blocks, holds] = [transaction.objectStore("blocks"), transaction.objectStore("holds")];
  for (let left = unwanted; left.length > 0; ) {
    const holders = left.slice(0, RELEASED_AT_ONCE);
    const reading = Promise.all(holders.map((holder) => holds.get(holder)));
    const [rows] = await Promise.all([reading, ...holders.flatMap((key) => [holds.delete(key), blocks.delete(key)])]);
    const named = [...new Set(rows.flatMap((row) => row?.refs ?? []))];
    const held = await Promise.all(named.map((name) => holds.index("refs").getKey(name)));
    left = [...named.filter((_, index) => held[index] === undefined), ...left.slice(holders.length)];
  }
}

/** Those of the blocks that the store lacks. Fails if it also lacks one that they, or `roots`, name. */
async function newAmong(transaction: Writing, blocks: Parcel["blocks"], roots: string[]): Promise<Block[]> {
  const names = [...new Set([...roots, ...[...blocks.values()].flatMap((block) => [block.name, ...block.refs])])];
  const found = await Promise.all(names.map((name) => transaction.objectStore("holds").getKey(name)));
  const lacking = names.filter((_, index) => found[index] === undefined);
  return lacking.map((name) => {
    const block = blocks.get(name);
    if (!block) throw new MissingBlock();
    return block;
  });
}

export class Store {
  #connection: Promise<IDBPDatabase<Schema>> | null = null;

  heads(): Promise<Head[]> {
    return this.#look((transaction) => transaction.objectStore("heads").getAll());
  }

  head(work: string): Promise<Head | undefined> {
    return this.#look((transaction) => transaction.objectStore("heads").get(work));
  }

  versions(work: string): Promise<Version[]> {
    return this.#look((transaction) => transaction.objectStore("versions").getAll(versionsOf(work)));
  }

  version(work: string, edit: string): Promise<Version | undefined> {
    return this.#look((transaction) => transaction.objectStore("versions").get([work, edit]));
  }

  countVersions(work: string): Promise<number> {
    return this.#look((transaction) => transaction.objectStore("versions").count(versionsOf(work)));
  }

  /** The newest first. */
  async desks(): Promise<Desk[]> {
    const desks = await this.#look((transaction) => transaction.objectStore("desks").getAll());
    return desks.sort((a, b) => b.savedAt - a.savedAt);
  }

  read(names: readonly string[]): Promise<Block[]> {
    return this.#look((transaction) => Promise.all(names.map((name) => blockNamed(transaction, name))));
  }

  /**
   * Writes all of the parcel or none. The roots that it replaces, and its blocks if it has no records, are held
   * loosely in the name of the desk `writer`, until `tidy`.
   */
  write(parcel: Parcel, writer: string): Promise<void> {
    const { heads, versions, desk } = parcel;
    const records = [
      ...heads.map((head) => ["heads", holderOf.head(head.work), head] as const),
      ...versions.map((version) => ["versions", holderOf.version(version.work, version.edit), version] as const),
      ...(desk ? [["desks", holderOf.desk(desk.id), desk] as const] : []),
    ];
    // A run can be made again after a power cut, and an edit cannot.
    return this.#change(versions.length > 0 ? "strict" : "relaxed", async (transaction) => {
      const holds = transaction.objectStore("holds");
      const [blocks, replaced] = await Promise.all([
        newAmong(transaction, parcel.blocks, rootsOf(parcel)),
        Promise.all(records.map(([, holder]) => holds.get(holder))),
      ]);
      const loose = records.length > 0 ? replaced.flatMap((row) => row?.refs ?? []) : [...parcel.blocks.keys()];
      for (const { name, bytes, refs } of blocks) {
        transaction.objectStore("blocks").put(bytes, name).catch(ignore);
        holds.put({ refs }, name).catch(ignore);
      }
      for (const [store, holder, record] of records) {
        transaction.objectStore(store).put(record).catch(ignore);
        holds.put({ refs: "bare" in record ? [record.root, record.bare] : [record.root] }, holder).catch(ignore);
      }
      if (loose.length > 0) holds.put({ refs: loose }, `${LOOSE}${writer} ${randomId()}`).catch(ignore);
      // Committing now lets the save finish even if this worker is ended before it hears of it.
      transaction.commit();
    });
  }

  /** Lets go of the loose holds of every desk that is `idle`. */
  tidy(idle: (desk: string) => boolean): Promise<void> {
    return this.#change("relaxed", async (transaction) => {
      const keys = await transaction.objectStore("holds").getAllKeys(IDBKeyRange.bound(LOOSE, `${LOOSE}\uffff`));
      await release(
        transaction,
        keys.filter((key) => idle(key.split(" ")[1] ?? "")),
      );
    });
  }

  removeDesks(ids: readonly string[]): Promise<void> {
    return this.#change("relaxed", async (transaction) => {
      await Promise.all(ids.map((id) => transaction.objectStore("desks").delete(id)));
      await release(transaction, ids.map(holderOf.desk));
    });
  }

  /** Removes a work's head and the versions that are given, and so none that another tab has added meanwhile. */
  removeWork(work: string, edits: readonly string[]): Promise<void> {
    return this.#change("relaxed", async (transaction) => {
      const versions = transaction.objectStore("versions");
      await Promise.all(edits.map((edit) => versions.delete([work, edit])));
      const holders = edits.map((edit) => holderOf.version(work, edit));
      if ((await versions.count(versionsOf(work))) === 0) {
        await transaction.objectStore("heads").delete(work);
        holders.push(holderOf.head(work));
      }
      await release(transaction, holders);
    });
  }

  async #look<Result>(work: (transaction: Reading) => Promise<Result>): Promise<Result> {
    const database = await this.#open();
    return inTurn("shared", () => carryOut(database.transaction(STORES), work));
  }

  async #change(durability: IDBTransactionDurability, work: (transaction: Writing) => Promise<void>): Promise<void> {
    const database = await this.#open();
    return inTurn("exclusive", () => carryOut(database.transaction(STORES, "readwrite", { durability }), work));
  }

  #open(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => {
      this.#connection = null;
    };
    this.#connection ??= openDB<Schema>(NAME, VERSION, {
      upgrade(database): void {
        database.createObjectStore("blocks");
        database.createObjectStore("holds").createIndex("refs", "refs", { multiEntry: true });
        database.createObjectStore("heads", { keyPath: "work" });
        database.createObjectStore("versions", { keyPath: ["work", "edit"] });
        database.createObjectStore("desks", { keyPath: "id" });
      },
      // A later version in another tab must not have to wait for this one to close.
      blocking(_old, _new, event): void {
        (event.target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    }).catch((error: unknown) => {
      forget();
      throw error;
    });
    return this.#connection;
  }
}
