// The whole worker on a real session, with a clock, an alarm and a page that the test is in charge of.

import { readFileSync } from "node:fs";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { initSync, Session } from "#wasm/boundless.js";
import type { FromWorker, ToWorker } from "../messages.ts";
import { complete } from "../pending.ts";
import { assemble } from "./assemble.ts";
import { glance, read } from "./handler.ts";
import { Outbox } from "./outbox.ts";
import { coreRequests } from "./requests/core.ts";
import { timelineRequests } from "./requests/timeline.ts";

const R_PENTOMINO = "x = 3, y = 3\nb2o$2o$bo!";
const VIEWPORT = { x: 0n, y: 0n, scale: 0, width: 32, height: 32 };
const FAR = 1_000_000n;

let memory: WebAssembly.Memory;
beforeAll(() => {
  ({ memory } = initSync({ module: readFileSync("www/wasm/studio/boundless_bg.wasm") }));
});

/** Each slice of the engine takes 8 ms and does at most 10 generations. */
function rig() {
  let [time, ringsAt, ring, lastId] = [1000, Infinity, () => {}, 0];
  const session = new Session();
  onTestFinished(() => session.free());
  complete(session.load(new TextEncoder().encode(R_PENTOMINO)));
  const goTo = vi.spyOn(session, "goTo").mockImplementation((target, _seconds, intent) => {
    const reach = session.generation() + 10n;
    while (!Session.prototype.goTo.call(session, target < reach ? target : reach, Infinity, intent));
    time += 8;
    return target <= reach;
  });
  const heard: FromWorker[] = [];
  const port = { postMessage: (batch: FromWorker[]) => void heard.push(...batch), close: vi.fn() };
  const alarm = {
    imminent: false,
    set(waitMs: number, wake: () => void) {
      [ringsAt, ring, alarm.imminent] = [time + Math.max(0, waitMs), wake, waitMs <= 0];
    },
  };
  const ended = vi.fn();
  const handlers = {
    ...coreRequests,
    ...timelineRequests,
    endless: read(function* () {
      try {
        for (;;) {
          time += 8;
          yield 0.5;
        }
      } finally {
        ended();
      }
    }),
    trap: glance(() => {
      throw new WebAssembly.RuntimeError("unreachable");
    }),
  };
  const keeper = { changed() {}, dueAt: () => Infinity, *save() {} };
  const late = { present: true, fetching: false, fetch: async () => {} };
  const runner = assemble(
    { now: () => time, alarm, outbox: new Outbox(port), session, handlers, late, keeper },
    memory,
  );
  const send = (message: ToWorker) => runner.receive([message]);
  return {
    session,
    heard,
    port,
    ended,
    send,
    intents: () => goTo.mock.calls.map(([, , intent]) => intent),
    isAsleep: () => ringsAt === Infinity,
    replies: () => heard.filter((message) => "id" in message && message.type !== "progress"),
    lastUpdate: () => heard.findLast((message) => message.type === "update"),
    ask(kind: string, args: unknown = null) {
      send({ type: "request", id: ++lastId, kind, args });
    },
    pause() {
      send({ type: "pause", id: ++lastId });
    },
    wait(milliseconds: number) {
      const end = time + milliseconds;
      while (ringsAt <= end && time <= end) {
        [time, ringsAt, alarm.imminent] = [Math.max(time, ringsAt), Infinity, false];
        ring();
      }
      time = Math.max(time, end);
    },
  };
}

test("requests are answered in order, and then the worker sleeps", () => {
  const { ask, wait, replies, isAsleep, lastUpdate } = rig();
  ask("step", 100n);
  ask("stats");
  ask("step", -1n);
  wait(1000);
  expect(replies()).toMatchObject([
    { id: 1, result: 100n },
    { id: 2, result: { generation: 100n, population: 121n } },
    { id: 3, result: 99n },
  ]);
  expect(lastUpdate()).toMatchObject({ status: { generation: 99n, countedAt: 99n }, jump: null });
  expect(isAsleep()).toBe(true);
});

test("a pause ends the jump under way and those that wait, but not a later one", () => {
  const { ask, pause, wait, replies } = rig();
  ask("step", FAR);
  ask("step", FAR);
  pause();
  ask("step", 1n);
  wait(1000);
  expect(replies()).toMatchObject([
    { id: 1, result: 20n },
    { id: 3, type: "result" },
    { id: 2, result: 20n },
    { id: 4, result: 21n },
  ]);
});

test("an edit by hand waits for a jump until that has run for 0.3 s, and is made where it stops", () => {
  const { ask, wait, replies, session } = rig();
  ask("step", FAR);
  ask("stroke", { points: [{ x: 5000n, y: 0n }], ink: true });
  wait(280);
  expect(replies()).toEqual([]);
  wait(100);
  expect(replies()).toMatchObject([{ id: 1, result: 390n }, { id: 2 }]);
  expect(session.history().timeline.editedAt).toBe(390n);
});

/** What the page sends by itself, on seeing generation 5. */
const UNBIDDEN = {
  backToDeath: () => null,
  backToSettling: ({ branch }) => ({ branch, generation: 2n }),
  replay: ({ edit }) => ({ edit, from: 5n, to: 4n }),
  endTravel: () => null,
};

for (const [kind, argsFor] of Object.entries(UNBIDDEN)) {
  test(`a late ${kind} neither splits a stroke nor leaves its generation`, () => {
    const { ask, wait, session } = rig();
    ask("step", 5n);
    wait(100);
    const args = argsFor(session.history());
    ask("stroke", { points: [{ x: 50n, y: 0n }], ink: true });
    ask(kind, args);
    ask("stroke", { points: [{ x: 51n, y: 0n }], ink: true });
    ask("endStroke");
    ask(kind, args);
    wait(100);
    expect([session.generation(), session.population()]).toEqual([5n, 11n]);
    ask("undo");
    wait(100);
    expect([session.generation(), session.population()]).toEqual([5n, 9n]);
  });
}

test("any other request waits for a long jump, and the page is told so", () => {
  const { ask, wait, replies, lastUpdate } = rig();
  ask("step", FAR);
  ask("reset");
  wait(1000);
  expect(replies()).toEqual([]);
  expect(lastUpdate()).toMatchObject({ jump: { target: FAR }, delay: { holdsUpOthers: true } });
});

test("a job reports its progress ten times a second, and cleans up when it is cancelled", () => {
  const { ask, send, wait, heard, replies, ended } = rig();
  ask("endless");
  wait(1000);
  expect(heard.filter(({ type }) => type === "progress")).toHaveLength(10);
  send({ type: "cancel", id: 1 });
  wait(0);
  expect(ended).toHaveBeenCalledOnce();
  expect(replies()).toEqual([{ type: "cancelled", id: 1 }]);
});

test("play runs only while somebody is looking", () => {
  const { ask, send, wait, session, isAsleep } = rig();
  send({ type: "settings", settings: { speed: "max" } });
  ask("play");
  wait(1000);
  expect([session.generation(), isAsleep()]).toEqual([0n, true]);
  send({ type: "look", viewport: VIEWPORT, follow: false });
  wait(100);
  expect(session.generation()).toBeGreaterThan(10n);
});

test("a step, a jump and play each tell the engine what they are", () => {
  const { ask, send, wait, intents } = rig();
  send({ type: "look", viewport: VIEWPORT, follow: false });
  send({ type: "settings", settings: { home: 20n } });
  ask("step", 1n);
  ask("reset");
  wait(1000);
  send({ type: "painted", spare: null });
  ask("play");
  wait(60);
  expect(intents()).toEqual(["step", "jump", "jump", "play"]);
});

test("a jump that passes the population cap stops, and says why", () => {
  const { ask, send, wait, heard, replies } = rig();
  send({ type: "settings", settings: { populationCap: 50n } });
  ask("step", FAR);
  wait(1000);
  expect(heard).toContainEqual({ type: "stopped", stop: { reason: "population", cap: 50n } });
  expect(replies()).toMatchObject([{ id: 1, type: "result" }]);
});

test("a request that is unknown or refused fails alone, but a trap ends the worker", () => {
  const { ask, wait, heard, replies, port } = rig();
  ask("dance");
  ask("setRule", "nonsense");
  ask("step", 1n);
  wait(1000);
  expect(replies().map(({ type }) => type)).toEqual(["failure", "failure", "result"]);
  expect(port.close).not.toHaveBeenCalled();
  ask("trap");
  expect(heard.at(-1)?.type).toBe("crashed");
  expect(port.close).toHaveBeenCalledOnce();
});
