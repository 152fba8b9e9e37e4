/**
 * Snapshots in IndexedDB. Each has a small entry, for listing, and its text under a second key; the two are written
 * in one transaction. The snapshot has a version of its own, and the store's name holds the entries'.
 */

import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import type { Loop } from "../../link/index.ts";
import type { Speed } from "../../sim/types.ts";

export interface Entry {
  /** `auto/<random>` for an autosave, and `slot/<name>` for a named save. */
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
  readonly generation: bigint;
  readonly population: bigint;
  readonly speed: Speed;
  readonly loop?: Loop | undefined;
  readonly playing: boolean;
  /** It holds somebody's own work, rather than a pattern as it was opened. */
  readonly edited: boolean;
}

const store = createStore("boundless", "saves-1");

export function isAutosave({ id }: Entry): boolean {
  return id.startsWith("auto/");
}

/** The newest first. */
export async function listSaves(): Promise<Entry[]> {
  const names = (await keys<string>(store)).filter((key) => key.startsWith("entry:"));
  const entries = await getMany<Entry | undefined>(names, store);
  return entries.filter((entry) => entry !== undefined).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readSave(id: string): Promise<string | undefined> {
  return get<string>(`text:${id}`, store);
}

export async function writeSave(entry: Entry, text: string): Promise<void> {
  await setMany(
    [
      [`text:${entry.id}`, text],
      [`entry:${entry.id}`, entry],
    ],
    store,
  );
}

export async function deleteSave(id: string): Promise<void> {
  await delMany([`text:${id}`, `entry:${id}`], store);
}
