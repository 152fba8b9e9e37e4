import { expect, test, vi } from "vitest";
import type { Standing } from "#wasm/boundless.js";
import { DEFAULT_SETTINGS } from "../settings.ts";
import type { Settings } from "../types.ts";
import { Player } from "./player.ts";

function rig(changes: Partial<Settings>, settlesAt: bigint | null = null) {
  const settings = { ...DEFAULT_SETTINGS, ...changes };
  const world = { time: 1000, generation: 0n };
  const session = {
    generation: () => world.generation,
    history: () => ({ timeline: { start: 0n } }) as Standing,
    finish: vi.fn(),
  };
  const meter = {
    secondsPerGeneration: 0,
    cardMs: 0,
    advance(target: bigint) {
      world.generation = target;
      return true;
    },
  };
  const limit = (target: bigint) => (settlesAt !== null && settlesAt < target ? settlesAt : target);
  const player = new Player(() => world.time, session, meter, { settlesAt, limit });
  player.start();
  /** Takes the next step `lateMs` after it is due, and gives the generation reached. */
  const step = (lateMs = 0) => {
    world.time = Math.max(world.time, player.dueAt(settings, true)) + lateMs;
    player.slice(settings);
    return world.generation;
  };
  return { world, settings, session, meter, player, step };
}

test("a slow speed shows every generation, evenly", () => {
  const { world, step } = rig({ speed: 20 });
  const steps = Array.from({ length: 3 }, () => [step(), world.time]);
  expect(steps).toEqual([
    [1n, 1046],
    [2n, 1096],
    [3n, 1146],
  ]);
});

test("a fast speed keeps its rate with steps that are a power of two", () => {
  const { world, step } = rig({ speed: 1000 });
  expect(step()).toBe(16n);
  while (world.generation < 4000n) step();
  expect([world.generation, world.time]).toEqual([4000n, 4996]);
});

test("a set speed waits for its frame to be drawn, and full speed does not", () => {
  const { player, settings } = rig({ speed: 20 });
  expect(player.dueAt(settings, false)).toBe(Infinity);
  expect(player.dueAt({ ...settings, speed: "max" }, false)).toBe(0);
});

test("only a quarter of a second of a stall is made up", () => {
  expect(rig({ speed: 20 }).step(60_000)).toBe(6n);
});

test("a pattern that is slow to compute skips no generations to catch up", () => {
  const { meter, step } = rig({ speed: 20 });
  meter.secondsPerGeneration = 0.1;
  expect(step(60_000)).toBe(1n);
});

test("a loop goes back to its home", () => {
  const { step } = rig({ loop: 3n, home: 2n });
  expect(Array.from({ length: 7 }, () => step())).toEqual([1n, 2n, 3n, 4n, 2n, 3n, 4n]);
});

test("play that is to stop when the pattern settles stops exactly there, and closes its undo step", () => {
  const { player, settings, session, step } = rig({ speed: 1000, settling: "stop" }, 21n);
  expect([step(), step()]).toEqual([16n, 21n]);
  expect(player.dueAt(settings, true)).toBe(Infinity);
  expect(session.finish).toHaveBeenCalledOnce();
});

test("a story's leg has its own speed, passes the end of a loop, and waits at its generation", () => {
  const { player, step } = rig({ speed: "max", loop: 100n, leg: { speed: 3840, until: 150n } });
  expect([step(), step(), step(), step()]).toEqual([64n, 128n, 150n, 150n]);
  expect(player.playing).toBe(true);
});
