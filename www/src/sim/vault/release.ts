/**
 * Moves what the first release saved into the vault: database "boundless", store "saves-1", with an entry under
 * `entry:<id>` and a snapshot under `text:<id>`.
 *
 * That database is never upgraded, so a tab of the first release may keep it open and go on saving. What it saves
 * later becomes another version of the same work. A save is deleted only once its copy is in the store.
 */

import { type IDBPDatabase, openDB } from "idb";
import { Session } from "#wasm/boundless.js";
import type { Loop } from "../../link/index.ts";
import type { Problem } from "../../problems/problem.ts";
import type { Speed } from "../types.ts";
import { explain, finish, type Job } from "../worker/handler.ts";
import { glance } from "./glance.ts";
import { packed } from "./packing.ts";
import { idOf, type Version } from "./records.ts";
import type { Vault } from "./vault.ts";

interface Entry {
  /** `auto/<random>` for an autosave, and `slot/<name>` for a named save. */
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
  readonly speed: Speed;
  readonly loop?: Loop | undefined;
  readonly playing: boolean;
}

/** A save that could not be read, and was left where it is. */
export interface Unread {
  /** The id that its work would have. */
  readonly work: string;
  readonly name: string;
  readonly problem: Problem;
  readonly file: Blob;
}

const STORE = "saves-1";

/** The same in every tab. It is the FNV-1a hash of the save's id. */
function workOfSave(id: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(id)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return idOf(hash);
}

/** Null if there is none, or it cannot be opened. */
async function openOld(): Promise<IDBPDatabase | null> {
  try {
    return await openDB("boundless", undefined, {
      // Making an empty one would break the first release.
      upgrade(_database, _old, _new, transaction): void {
        transaction.done.catch(() => {});
        transaction.abort();
      },
    });
  } catch {
    return null;
  }
}

/** The newest first. */
async function entriesOf(database: IDBPDatabase): Promise<Entry[]> {
  if (!database.objectStoreNames.contains(STORE)) return [];
  const entries: Entry[] = await database.getAll(STORE, IDBKeyRange.bound("entry:", "entry;"));
  return entries.sort((a, b) => b.savedAt - a.savedAt);
}

/** Deletes a save, unless it has been written again. */
async function removeOld(database: IDBPDatabase, { id, savedAt }: Entry): Promise<void> {
  const { store, done } = database.transaction(STORE, "readwrite");
  const remove = async (): Promise<void> => {
    const now: Entry | undefined = await store.get(`entry:${id}`);
    if (now?.savedAt === savedAt) await Promise.all([store.delete(`entry:${id}`), store.delete(`text:${id}`)]);
  };
  await Promise.all([remove(), done]);
}

function* copy(vault: Vault, entry: Entry, text: string): Job<void> {
  const { id, name, savedAt, speed, loop, playing } = entry;
  const [work, edit] = [workOfSave(id), String(savedAt)];
  if (yield vault.version(work, edit)) return;
  const session = new Session();
  try {
    const { view } = yield* finish(session.load(new TextEncoder().encode(text), undefined, undefined, name));
    const capture = session.capture();
    try {
      const { roots, blocks } = yield* packed(session, capture, ["work"], vault);
      const scene = { view, speed, loop, playing, follow: false, link: "" };
      const root = roots[0] as string;
      const version: Version = {
        work,
        edit,
        root,
        savedAt,
        name: session.notes().name || name,
        scene,
        generation: session.generation(),
        ...glance(session),
      };
      const title = id.startsWith("slot/") ? name : null;
      yield vault.add(blocks, () => ({ versions: [version], heads: [{ ...version, title }] }));
    } finally {
      capture.free();
    }
  } finally {
    session.free();
  }
}

/** Moves those of the saves that `choose` picks. */
function* move(vault: Vault, choose: (entries: Entry[]) => Entry[]): Job<Unread[]> {
  const database = (yield openOld()) as IDBPDatabase | null;
  if (!database) return [];
  const unread: Unread[] = [];
  try {
    for (const entry of choose((yield entriesOf(database)) as Entry[])) {
      const work = workOfSave(entry.id);
      const text = (yield database.get(STORE, `text:${entry.id}`)) as string | undefined;
      // Another tab has just moved it.
      if (text === undefined) continue;
      try {
        yield* copy(vault, entry, text);
      } catch (error) {
        unread.push({ work, name: entry.name, problem: explain(error), file: new Blob([text]) });
        continue;
      }
      if (!vault.backlog.versions.some((version) => version.work === work)) yield removeOld(database, entry);
    }
    return unread;
  } finally {
    database.close();
  }
}

export function inheritAll(vault: Vault): Job<Unread[]> {
  return move(vault, (entries) => entries);
}

/** Deletes the save that a work came from, if it is still there. On a full disk it is, and it holds the space. */
export async function removeSource(work: string): Promise<void> {
  const database = await openOld();
  if (!database) return;
  try {
    const entry = (await entriesOf(database)).find(({ id }) => workOfSave(id) === work);
    if (entry) await removeOld(database, entry);
  } finally {
    database.close();
  }
}

/** Moves one autosave, or with null the latest, ahead of the rest. Returns the work that a tab should open with. */
export function* inheritAutosave(vault: Vault, id: string | null): Job<string | null> {
  let wanted = id;
  yield* move(vault, (entries) => {
    wanted ??= entries.find((entry) => entry.id.startsWith("auto/"))?.id ?? null;
    return entries.filter((entry) => entry.id === wanted);
  });
  return wanted !== null && (yield vault.head(workOfSave(wanted))) ? workOfSave(wanted) : null;
}
