import { expect, test } from "vitest";
import type { Session } from "#wasm/boundless.js";
import { Archivist } from "./archivist.ts";
import type { Keeping } from "./keeping.ts";
import { EMPTY, type Parcel } from "./parcel.ts";
import type { Block, Version } from "./records.ts";
import type { Store } from "./store.ts";
import { Vault } from "./vault.ts";

const NOON = Date.UTC(2020, 0, 1, 12);

/** One work, whose captures pack to one block that is named after the edit. The time of day stands still. */
function rig() {
  const world = { time: 0, edit: "", population: 0n, diskFull: false, packFails: false };
  const history = () => ({ work: "work", edit: world.edit || null, canRedo: false });
  const session = {
    history,
    notes: () => ({ name: "" }),
    count: () => ({ population: world.population }),
    capture() {
      const about = { ...history(), name: "", fileName: "", generation: 0n };
      return { about, describe: () => about, free() {} };
    },
    pack({ about }: { about: { edit: string } }, _scope: string, _isSave: boolean, put: (block: Block) => void) {
      if (world.packFails) throw new Error("Out of memory");
      put({ name: about.edit, bytes: new Uint8Array(), refs: [] });
      return { run: () => ({ value: about.edit }), free() {} };
    },
    forgetBlocks() {},
  };
  const versions: Version[] = [];
  const store = {
    head: async () => undefined,
    version: async (_work: string, edit: string) => versions.find((version) => version.edit === edit),
    async write(parcel: Parcel) {
      if (world.diskFull) throw new DOMException("", "QuotaExceededError");
      versions.push(...parcel.versions);
    },
    async tidy() {},
  };
  const news: Keeping[] = [];
  const now = () => world.time;
  const archivist = new Archivist(
    now,
    () => NOON,
    session as unknown as Session,
    (desk, backlog, changed) => new Vault(now, store as unknown as Store, desk, backlog, changed),
    (keeping) => news.push(keeping),
  );
  archivist.takeDesk("desk", EMPTY);

  const edit = (time: number, edit: string, population = 1n) => {
    Object.assign(world, { time, edit, population });
    archivist.changed("edit");
  };
  /** Saves when that is due, and gives the time at which it was. */
  const save = async () => {
    world.time = Math.max(world.time, archivist.dueAt());
    expect(world.time).toBeLessThan(Infinity);
    const job = archivist.save();
    for (let step = job.next(); !step.done; ) {
      step = await Promise.resolve(step.value).then(
        (value) => job.next(value),
        (error) => job.throw(error),
      );
    }
    return world.time;
  };
  /** Saves until nothing is due, and gives the edits that are then in the store. */
  const saveAll = async () => {
    for (let turn = 0; turn < 10 && archivist.dueAt() < Infinity; turn += 1) await save();
    expect(archivist.dueAt()).toBe(Infinity);
    return versions.map(({ edit }) => edit);
  };
  return { world, archivist, versions, news, edit, save, saveAll };
}

test("each edit becomes a version, in order and with a time of its own", async () => {
  const { versions, news, edit, saveAll } = rig();
  edit(0, "a");
  edit(100, "b");
  edit(200, "c");
  expect(news.at(-1)).toMatchObject({ edit: "c", unsaved: true, settled: false });
  expect(await saveAll()).toEqual(["a", "b", "c"]);
  expect(versions.map(({ root }) => root)).toEqual(["a", "b", "c"]);
  expect(versions.map(({ savedAt }) => savedAt)).toEqual([NOON, NOON + 1, NOON + 2]);
  expect(news.at(-1)).toMatchObject({ unsaved: false, settled: true, fault: null });
});

test("a burst of edits that add cells is one version", async () => {
  const { edit, saveAll } = rig();
  edit(0, "a", 1n);
  edit(30, "b", 2n);
  edit(60, "c", 3n);
  expect(await saveAll()).toEqual(["c"]);
});

test("an edit that removes cells keeps the version before it, even in a burst", async () => {
  const { edit, saveAll } = rig();
  edit(0, "a", 5n);
  edit(30, "b", 4n);
  expect(await saveAll()).toEqual(["a", "b"]);
});

test("reopening is no edit, and nor is an undo that returns to what was opened", async () => {
  const { archivist, edit, saveAll } = rig();
  function* open() {
    yield;
    edit(0, "opened");
  }
  Array.from(archivist.reopen(open()));
  expect(await saveAll()).toEqual([]);
  edit(100, "a");
  edit(200, "opened");
  expect(await saveAll()).toEqual(["a"]);
});

const FAILURES = [
  ["diskFull", "full"],
  ["packFails", expect.objectContaining({ code: expect.any(String) })],
] as const;

test.each(FAILURES)("a failed write stays unsaved, is reported and is retried: %s", async (cause, fault) => {
  const { world, versions, news, edit, save, saveAll } = rig();
  world[cause] = true;
  edit(0, "a");
  await save();
  expect(versions).toEqual([]);
  expect(news.at(-1)).toMatchObject({ unsaved: true, fault });
  world[cause] = false;
  expect(await save()).toBe(2000);
  expect(await saveAll()).toEqual(["a"]);
  expect(news.at(-1)).toMatchObject({ unsaved: false, fault: null });
});

test("saveNow does not wait for a burst to end, and says yes once every edit is in the store", async () => {
  const { archivist, versions, edit, saveAll } = rig();
  expect(await archivist.saveNow()).toBe(true);
  edit(0, "a", 5n);
  edit(30, "b", 4n);
  expect(archivist.dueAt()).toBe(80);
  const answer = archivist.saveNow().then((safe) => ({ safe, stored: versions.length }));
  expect(archivist.dueAt()).toBe(0);
  await saveAll();
  expect(await answer).toEqual({ safe: true, stored: 2 });
});

test.each(FAILURES)("saveNow says no when the write fails: %s", async (cause) => {
  const { world, archivist, edit, save } = rig();
  world[cause] = true;
  edit(0, "a");
  const answer = archivist.saveNow();
  await save();
  expect(await Promise.race([answer, "no answer"])).toBe(false);
});
