import { expect, test, vi } from "vitest";
import { SnapshotKeeper } from "./keeper.ts";

/** A snapshot takes 50 ms to write. */
function rig() {
  const world = { time: 0 };
  const run = () => {
    world.time += 50;
    return { value: new TextEncoder().encode("snapshot") };
  };
  const session = { generation: () => 7n, history: () => ({ work: "a1" }), export: () => ({ run, free() {} }) };
  const tell = vi.fn();
  const keeper = new SnapshotKeeper(() => world.time, session, { tell });
  /** Saves when that is due, and gives the time at which it was. */
  const save = () => {
    const dueAt = keeper.dueAt();
    world.time = dueAt;
    expect(keeper.save().next().done).toBe(true);
    return dueAt;
  };
  return { world, keeper, tell, save };
}

test("an edit is saved soon, however many follow it", () => {
  const { world, keeper, tell, save } = rig();
  expect(keeper.dueAt()).toBe(Infinity);
  keeper.changed("edit");
  world.time = 100;
  keeper.changed("edit");
  expect(save()).toBe(150);
  expect(tell.mock.calls).toEqual([[{ type: "checkpoint", work: "a1", source: "snapshot" }]]);
  expect(keeper.dueAt()).toBe(Infinity);
});

test("saving a run takes a hundredth of its time", () => {
  const { keeper, save } = rig();
  keeper.changed("travel");
  expect(save()).toBe(1000);
  keeper.changed("travel");
  expect(save()).toBe(1050 + 5000);
});

test("a file that has only run is kept as that file, until it is edited", () => {
  const { keeper, tell, save } = rig();
  keeper.offer("3o!");
  keeper.changed("edit");
  save();
  expect(tell).toHaveBeenLastCalledWith({ type: "checkpoint", work: "a1", source: "3o!", generation: 7n });
  keeper.changed("edit");
  save();
  expect(tell).toHaveBeenLastCalledWith({ type: "checkpoint", work: "a1", source: "snapshot" });
});
