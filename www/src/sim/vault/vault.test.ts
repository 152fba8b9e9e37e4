import { expect, test } from "vitest";
import { EMPTY, type Parcel } from "./parcel.ts";
import type { Desk } from "./records.ts";
import type { Store } from "./store.ts";
import { Vault } from "./vault.ts";

const DESK: Desk = { id: "desk", root: "whole", bare: "bare", savedAt: 0, scene: null };

/** A desk waits in the backlog. `fits` says whether the store takes a write, each of which lasts `writeMs`. */
function rig(fits: (root: string, writes: number) => boolean, writeMs = 0) {
  const world = { time: 0, writes: 0, stored: "" };
  const store = {
    async write({ desk }: Parcel) {
      world.time += writeMs;
      if (!desk || !fits(desk.root, world.writes++)) throw new DOMException("", "QuotaExceededError");
      world.stored = desk.root;
    },
  };
  const now = () => world.time;
  return { world, vault: new Vault(now, store as unknown as Store, "desk", { ...EMPTY, desk: DESK }, () => {}) };
}

test("a desk is kept without its undo history if only that fits", async () => {
  const { world, vault } = rig((root) => root === "bare");
  await vault.retry();
  expect([world.stored, vault.cramped, vault.fault, vault.retryAt]).toEqual(["bare", true, null, Infinity]);
});

test("room that is made in the middle of a retry does not cost the undo history", async () => {
  const { world, vault } = rig((_, writes) => writes > 0);
  await vault.retry();
  expect([world.stored, vault.cramped, vault.fault, vault.retryAt]).toEqual(["whole", false, null, Infinity]);
});

test.each([
  [0, 2000],
  [250, 5000],
  [4000, 10_000],
])("when a refused write takes %d ms, the next retry comes after %d ms", async (writeMs, wait) => {
  const { world, vault } = rig(() => false, writeMs);
  await vault.retry();
  expect([vault.fault, vault.retryAt - world.time]).toEqual(["full", wait]);
});
