/** The worker's entry: starts the WebAssembly module, then hands every message to the runner. */

import { equip } from "#flavour/worker.ts";
import { initSync, Session } from "#wasm/boundless.js";
import type { ToWorker } from "../messages.ts";
import { assemble } from "./assemble.ts";
import { systemAlarm } from "./clock.ts";
import { late } from "./late.ts";
import { Outbox } from "./outbox.ts";
import type { Runner } from "./runner.ts";
import { warmUp } from "./warm-up.ts";

const now = (): number => performance.now();
const outbox = new Outbox(self);

function holdForLife(name: string): Promise<void> {
  return new Promise((held) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(() => held());
  });
}

let runner: Runner | null = null;
const early: ToWorker[] = [];

async function start({ module, lateUrl, lifeline, first, seed }: Extract<ToWorker, { type: "start" }>): Promise<void> {
  await (lifeline && holdForLife(lifeline));
  // The page has compiled the module. The other way to start would bring code to fetch one into every embed.
  const core = initSync({ module });
  if (first) warmUp();
  outbox.push({ type: "ready" });
  outbox.flush();
  const session = new Session(seed);
  session.ownHeap();
  if (lateUrl) late.expect(core, lateUrl);
  runner = assemble({ now, alarm: systemAlarm(), outbox, session, late, ...equip(now, session, outbox) }, core.memory);
  runner.receive(early.splice(0));
}

self.onmessage = ({ data }: MessageEvent<ToWorker[]>): void => {
  if (runner) {
    runner.receive(data);
    return;
  }
  for (const message of data) {
    if (message.type !== "start") early.push(message);
    else start(message).catch((error) => outbox.crash(error));
  }
};
