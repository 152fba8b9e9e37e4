/** Where searches are kept between visits. A report carries the version of its own format. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Plan } from "../../search/messages.ts";

/** What the list of searches needs, apart from the reports, which may be large. */
export interface Entry extends Plan {
  readonly soups: number;
  /** Where it is to stop, if anywhere. */
  readonly goal: number | null;
  /** When it was last saved. */
  readonly time: number;
}

interface Schema extends DBSchema {
  entries: { key: string[]; value: Entry };
  /** As JSON. */
  reports: { key: string[]; value: string };
}

function keyOf({ rule, symmetry, seed }: Plan): string[] {
  return [rule, symmetry, seed];
}

/** No connection stays open, so none can hold up a newer version in another tab. */
async function use<Result>(work: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
  const database = await openDB<Schema>("boundless-searches", 1, {
    upgrade(empty) {
      empty.createObjectStore("entries");
      empty.createObjectStore("reports");
    },
  });
  return work(database).finally(() => database.close());
}

/** The latest first. Where storage is denied there are none. */
export async function listSearches(): Promise<Entry[]> {
  const entries = await use((database) => database.getAll("entries")).catch(() => []);
  return entries.sort((one, other) => other.time - one.time);
}

export function readSearch(plan: Plan): Promise<string | undefined> {
  return use((database) => database.get("reports", keyOf(plan))).catch(() => undefined);
}

/** Another tab may have taken the same search further, and then its report stays. */
export function writeSearch(entry: Entry, report: string): Promise<void> {
  return use(async (database) => {
    const change = database.transaction(["entries", "reports"], "readwrite");
    const [entries, reports, key] = [change.objectStore("entries"), change.objectStore("reports"), keyOf(entry)];
    const write = async (): Promise<unknown> =>
      ((await entries.get(key))?.soups ?? 0) <= entry.soups &&
      Promise.all([entries.put(entry, key), reports.put(report, key)]);
    await Promise.all([write(), change.done]);
  });
}

export function deleteSearch(plan: Plan): Promise<void> {
  return use(async (database) => {
    await database.delete("entries", keyOf(plan));
    await database.delete("reports", keyOf(plan));
  });
}
