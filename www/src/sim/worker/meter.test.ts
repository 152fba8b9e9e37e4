import { expect, test } from "vitest";
import { Meter } from "./meter.ts";

/** An engine that takes `sliceMs` for each slice, and does at most 100 generations in one. */
function rig(sliceMs: number) {
  const world = { time: 0, generation: 0n, spent: 0 };
  const session = {
    generation: () => world.generation,
    goTo(target: bigint) {
      world.time += sliceMs;
      world.generation = target < world.generation + 100n ? target : world.generation + 100n;
      return world.generation === target;
    },
  };
  const spend = (milliseconds: number) => {
    world.spent += milliseconds;
  };
  return { world, meter: new Meter(() => world.time, session, spend) };
}

test("the rate of a run counts its waits, and the cost of a generation does not", () => {
  const { world, meter } = rig(2);
  for (let step = 1n; step <= 11n; step++) {
    expect(meter.generationsPerSecond).toBe(0);
    expect(meter.advance(10n * step, "play")).toBe(true);
    world.time += 48;
  }
  expect(meter.generationsPerSecond).toBe(200);
  expect(meter.secondsPerGeneration).toBeCloseTo(0.0002, 8);
  expect(world.spent).toBe(22);
  meter.rest();
  expect(meter.generationsPerSecond).toBe(0);
});

test("a short run has a cost once it has ended, and going back is no part of that", () => {
  const { meter } = rig(8);
  expect(meter.advance(1000n, "jump")).toBe(false);
  meter.advance(0n, "jump");
  expect(meter.secondsPerGeneration).toBe(0);
  meter.rest();
  expect(meter.secondsPerGeneration).toBeCloseTo(0.00008, 8);
});
