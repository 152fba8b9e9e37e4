/** The requests about saved work: the tab's desk, and the gallery. */

import { Session } from "#wasm/boundless.js";
import { failure } from "../../../problems/problem.ts";
import type { Notes } from "../../types.ts";
import type { Archivist } from "../../vault/archivist.ts";
import { readerOf } from "../../vault/packing.ts";
import type { Parcel } from "../../vault/parcel.ts";
import { type Desk, type Head, randomId, type Scene, type Version } from "../../vault/records.ts";
import { inheritAll, inheritAutosave, removeSource } from "../../vault/release.ts";
import { MissingBlock } from "../../vault/store.ts";
import type { Vault } from "../../vault/vault.ts";
import { unpack } from "../blocks.ts";
import { aside, atOnce, BY_HAND, edit, glance, type Handler, type Job, SLICE_SECONDS } from "../handler.ts";
import { written } from "./core.ts";

const NO_BLOCKS: Parcel["blocks"] = new Map();

function* awaited<Value>(promise: Promise<Value>): Job<Value> {
  return (yield promise) as Value;
}

/** A request that needs only the vault. */
function ofVault<Args, Result>(
  archivist: Archivist,
  answer: (vault: Vault, args: Args) => Promise<Result>,
): Handler<Args, Result> {
  return aside((_session, args) => awaited(answer(archivist.vault, args)));
}

/** A tab that is playing replaces its roots, so one may be collected just after its record was read. */
function* persisting<Result>(attempt: () => Job<Result>): Job<Result> {
  for (let left = 2; ; left -= 1) {
    try {
      return yield* attempt();
    } catch (error) {
      if (left === 0 || !(error instanceof MissingBlock)) throw error;
    }
  }
}

/** Where a work was left, under its title, or else one of its versions just as it was. */
async function find(vault: Vault, work: string, edit?: string): Promise<Head> {
  const head = await vault.head(work);
  const version: Version | undefined = edit === undefined ? head : await vault.version(work, edit);
  if (!head || !version) throw failure("missing-work");
  return { ...version, title: version === head ? head.title : null };
}

/** Makes the desk with this id, or else the latest, this tab's own. */
async function adopt(vault: Vault, id: string | null): Promise<Desk | undefined> {
  const found = (await vault.desks()).find((desk) => id === null || desk.id === id);
  if (found && found.id !== vault.desk) await vault.add(NO_BLOCKS, () => ({ desk: { ...found, id: vault.desk } }));
  return found;
}

export const workRequests = (archivist: Archivist) => ({
  takeDesk: glance((_session, { desk, backlog }: { desk: string; backlog: Parcel }): void => {
    archivist.takeDesk(desk, backlog);
  }),

  /** Opens a copy of a desk, or with null of the latest. Null if there is none, or if the session is in use already. */
  resume: edit(function* (session, id: string | null, host): Job<{ scene: Scene | null } | null> {
    const { vault } = archivist;
    if (session.history().canUndo) return null;
    const desk = yield* persisting(() => awaited(adopt(vault, id)));
    if (!desk) return null;
    yield* archivist.reopen(unpack(session, desk.root, readerOf(vault), { scope: "desk" }, host));
    return { scene: desk.scene };
  }),

  showScene: aside(
    atOnce((_session, { work, scene }: { work: string; scene: Scene }): void => {
      archivist.show(work, scene);
    }),
  ),

  saveNow: aside((_session, _: null) => awaited(archivist.saveNow())),

  /** Changes some of the notes. False if the work is no longer the open one. */
  amendNotes: edit(
    atOnce((session, { work, notes }: { work: string; notes: Partial<Notes> }): boolean => {
      if (session.history().work !== work) return false;
      session.setNotes({ ...session.notes(), ...notes });
      return true;
    }),
    BY_HAND,
  ),

  /** Keeps the present as a new work, at once even during a jump. Says whether it is in the store. */
  saveAs: aside(function* (_session, name: string): Job<boolean> {
    const work = yield* awaited(archivist.saveAs(name));
    return !archivist.vault.backlog.heads.some((head) => head.work === work);
  }),

  /** Opens a work as an undo step: where it was left, or else as the edit left it. */
  openWork: edit((session, { work, edit }: { work: string; edit: string | undefined }, host) => {
    return persisting(function* (): Job<Scene | null> {
      const { root, title, scene } = yield* awaited(archivist.saveNow().then(() => find(archivist.vault, work, edit)));
      const as = { scope: "work", work, name: title ?? undefined } as const;
      yield* archivist.reopen(unpack(session, root, readerOf(archivist.vault), as, host));
      return scene;
    });
  }, BY_HAND),

  /** A work as a snapshot file. The open one stays as it is. */
  exportWork: aside((own, work: string, host) => {
    const { vault } = archivist;
    return persisting(function* (): Job<Blob> {
      const { root, title, scene, generation } = yield* awaited(find(vault, work));
      const session = new Session();
      try {
        session.setMemoryLimit(Math.max(own.spareMemory(), host.settings.maxMemoryMiB / 2));
        yield* unpack(session, root, readerOf(vault), { scope: "work", name: title ?? undefined });
        while (!session.goTo(generation, SLICE_SECONDS, "jump")) yield;
        return new Blob([yield* written(session, { format: "snapshot", view: scene?.view ?? undefined, past: true })]);
      } finally {
        session.free();
      }
    });
  }),

  listWorks: ofVault(archivist, (vault, _: null) => vault.works()),

  listVersions: ofVault(archivist, (vault, work: string) => vault.versions(work)),

  renameWork: ofVault(archivist, (vault, { work, name }: { work: string; name: string }) =>
    vault.add(NO_BLOCKS, async () => ({ heads: [{ ...(await find(vault, work)), title: name }] })),
  ),

  /** The copy starts where the work was left, and has no earlier versions. */
  duplicateWork: ofVault(archivist, (vault, { work, name }: { work: string; name: string }) =>
    vault.add(NO_BLOCKS, async () => {
      const { title: _, ...original } = await find(vault, work);
      const version = { ...original, work: randomId(), savedAt: Date.now() };
      return { versions: [version], heads: [{ ...version, title: name }] };
    }),
  ),

  /** Gives what `restoreWork` takes. */
  deleteWork: ofVault(archivist, async (vault, work: string) => {
    await removeSource(work);
    return vault.remove(work);
  }),

  restoreWork: ofVault(archivist, (vault, { blocks, heads, versions }: Parcel) =>
    vault.add(blocks, async () => {
      // A work that was edited after its deletion has a later head.
      const later = await Promise.all(heads.map(({ work }) => vault.head(work)));
      return { versions, heads: heads.map((head, index) => later[index] ?? head) };
    }),
  ),

  inherit: aside((_session, _: null) => inheritAll(archivist.vault)),

  inheritAutosave: aside((_session, id: string | null) => inheritAutosave(archivist.vault, id)),

  /** Frees what closed tabs have left behind. */
  prune: ofVault(archivist, (vault, _: null) => vault.prune()),
});
