/**
 * Where the rule files are kept: a database that only the page opens. In WebKit, a worker that is ended while its
 * transaction waits jams its database, so this one is apart from that of saved work.
 *
 * What the browser refuses to store is held for the visit.
 */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { RuleFile } from "../../sim/worker/requests/rules.ts";

interface Schema extends DBSchema {
  /** `overrides` is 1 or 0, because a boolean cannot be a key. */
  rules: { key: string; value: RuleFile; indexes: { overrides: number } };
}

export class RuleStore {
  private readonly unstored = new Map<string, RuleFile>();

  async names(): Promise<string[]> {
    const stored = await this.use((database) => database.getAllKeys("rules")).catch(() => []);
    return [...new Set([...stored, ...this.unstored.keys()])].sort(new Intl.Collator("en", { numeric: true }).compare);
  }

  async get(name: string): Promise<RuleFile | undefined> {
    return this.unstored.get(name) ?? this.use((database) => database.get("rules", name)).catch(() => undefined);
  }

  /** The files that have the name of a rule which the engine knows without them. */
  overrides(): Promise<RuleFile[]> {
    return this.use((database) => database.getAllFromIndex("rules", "overrides", 1)).catch(() => []);
  }

  /** Resolves to whether they will outlive the page. */
  async put(files: readonly RuleFile[]): Promise<boolean> {
    const stored = await this.use((database) => {
      const { store, done } = database.transaction("rules", "readwrite");
      return Promise.all([done, ...files.map(async (file) => store.put(file))]);
    }).catch(() => null);
    for (const file of files) {
      if (stored) this.unstored.delete(file.name);
      else this.unstored.set(file.name, file);
    }
    return stored !== null;
  }

  async remove(names: readonly string[]): Promise<void> {
    for (const name of names) this.unstored.delete(name);
    // Where storage is denied, there was nothing else to remove.
    await this.use((database) => {
      const { store, done } = database.transaction("rules", "readwrite");
      return Promise.all([done, ...names.map(async (name) => store.delete(name))]);
    }).catch(() => {});
  }

  /** No connection stays open, so none can hold up a newer version in another tab. */
  private async use<Result>(work: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
    const database = await openDB<Schema>("boundless-rules", 1, {
      upgrade: (empty) =>
        void empty.createObjectStore("rules", { keyPath: "name" }).createIndex("overrides", "overrides"),
    });
    return work(database).finally(() => database.close());
  }
}
