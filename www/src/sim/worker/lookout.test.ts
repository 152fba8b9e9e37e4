import { expect, test } from "vitest";
import type { Standing } from "#wasm/boundless.js";
import { Lookout, type Search } from "./lookout.ts";

/** Each slice of a search takes 500 ms and covers 10 generations. */
function rig(settlesAt: bigint, late = { present: true }) {
  const world = { time: 0, generation: 0n, branch: "first", searches: 0, freed: 0 };
  const session = { generation: () => world.generation, history: () => ({ branch: world.branch }) as Standing };
  const begin = (): Search => {
    let clear = world.generation;
    world.searches += 1;
    return {
      clearUntil: () => clear,
      run() {
        world.time += 500;
        clear += 10n;
        return clear > settlesAt ? { settlesAt } : undefined;
      },
      free() {
        world.freed += 1;
      },
    };
  };
  const lookout = new Lookout(() => world.time, session, late, begin);
  lookout.restart(true);
  return { world, lookout };
}

test("play may not pass the search, nor the generation at which the pattern settles", () => {
  const { world, lookout } = rig(25n);
  expect([5n, 28n, 28n].map((target) => lookout.limit(target))).toEqual([5n, null, 25n]);
  expect(world.freed).toBe(1);
  world.generation = 25n;
  expect(lookout.limit(28n)).toBe(28n);
});

test("a search that nothing waits for gets a head start, and then a tenth of the engine's time", () => {
  const { world, lookout } = rig(1000n);
  const catchUp = () => {
    while (lookout.lagging) lookout.search();
    return world.time;
  };
  expect(catchUp()).toBe(0);
  world.generation = 900n;
  expect(catchUp()).toBe(1500);
  lookout.earn(10_000);
  expect(catchUp()).toBe(2500);
});

test("settling is reported once for each time that a run reaches it", () => {
  const { world, lookout } = rig(5n);
  lookout.search();
  const arrivals = [4n, 5n, 6n, 2n, 9n].map((generation) => {
    world.generation = generation;
    return lookout.takeArrival();
  });
  expect(arrivals).toEqual([null, 5n, null, null, 5n]);
});

test("a run that passes on to another branch is searched afresh", () => {
  const { world, lookout } = rig(5n);
  lookout.search();
  Object.assign(world, { generation: 7n, branch: "second" });
  expect(lookout.takeArrival()).toBe(null);
  expect(world.searches).toBe(2);
});

test("without the search's code, play goes on", () => {
  const { world, lookout } = rig(5n, { present: false });
  expect(lookout.limit(28n)).toBe(28n);
  expect(world.time).toBe(0);
});
