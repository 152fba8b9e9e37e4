import { expect, test } from "vitest";
import type { Frame, Notes, Standing, Summary } from "#wasm/boundless.js";
import type { Status } from "../types.ts";
import { type Activity, Publisher } from "./publisher.ts";

const VIEWPORT = { x: 0n, y: 0n, scale: 0, width: 32, height: 32 };

/** A frame takes 10 ms to draw and a count takes 4. The population is the generation. */
function rig() {
  const world = { time: 1000, generation: 0n, bounds: { x: 0n, y: 0n, width: 3n, height: 3n } };
  const session = {
    generation: () => world.generation,
    summary: () => ({ generation: world.generation }) as Summary,
    history: () => ({}) as Standing,
    notes: () => ({}) as Notes,
    grid: () => undefined,
    count() {
      world.time += 4;
      return { population: world.generation, bounds: world.bounds };
    },
    draw(viewport: Frame["viewport"]): Frame {
      world.time += 10;
      return { kind: "bits", viewport, data: new Uint8Array() };
    },
  };
  const meter = { rest() {}, secondsPerGeneration: 0, generationsPerSecond: 0 };
  const publisher = new Publisher(
    () => world.time,
    session,
    meter,
    () => ({}) as Status,
  );
  const publish = (activity: Activity, urgent = false) => {
    const update = publisher.update(activity, false, null, null, urgent);
    return update?.type === "update" ? update : null;
  };
  publisher.look(VIEWPORT, false);
  publish("still");
  return { world, publisher, publish };
}

test("nothing is sent while nothing changes", () => {
  const { world, publisher, publish } = rig();
  publisher.allowFrame(null);
  world.time += 60_000;
  expect(publish("still")).toBe(null);
  expect(publisher.behind).toBe(false);
});

test("the next frame waits until the page has painted the last", () => {
  const { world, publisher, publish } = rig();
  world.generation = 1n;
  expect(publish("still")).toMatchObject({ status: { generation: 1n }, frame: null });
  expect(publisher.caughtUp).toBe(false);
  publisher.allowFrame(null);
  expect(publish("still")?.frame?.generation).toBe(1n);
  expect(publisher.caughtUp).toBe(true);
});

test.for([
  ["racing", 20],
  ["jumping", 600],
] as const)("while %s, a frame that cost 10 ms is followed by %i ms without one", ([activity, waitMs]) => {
  const { world, publisher, publish } = rig();
  publisher.allowFrame(null);
  world.generation = 1n;
  publish(activity);
  world.time += waitMs - 1;
  expect(publish(activity)?.frame ?? null).toBe(null);
  expect(publisher.behind).toBe(true);
  world.time += 1;
  expect(publish(activity)?.frame?.generation).toBe(1n);
});

test("a moved camera is drawn at once, even during a jump", () => {
  const { publisher, publish } = rig();
  publisher.allowFrame(null);
  publisher.look({ ...VIEWPORT, x: 64n }, false);
  expect(publish("jumping")?.frame?.viewport.x).toBe(64n);
});

test("the count lags in a run, and says so, unless it is urgent", () => {
  const { world, publisher, publish } = rig();
  publisher.allowFrame(null);
  world.generation = 5n;
  expect(publish("paced")?.status).toMatchObject({ generation: 5n, countedAt: 0n, population: 0n });
  expect(publish("paced", true)?.status).toMatchObject({ generation: 5n, countedAt: 5n, population: 5n });
  expect([publisher.takeGrowth()?.population, publisher.takeGrowth()]).toEqual([5n, null]);
});

test("a followed pattern that has outrun the viewport is drawn where it is", () => {
  const { world, publisher, publish } = rig();
  Object.assign(world, { generation: 1n, bounds: { x: 1000n, y: 0n, width: 100n, height: 4n } });
  publisher.allowFrame(null);
  publisher.look(VIEWPORT, true);
  expect(publish("paced")?.frame?.viewport).toEqual({ ...VIEWPORT, x: 246n, y: -16n, scale: 2 });
});
