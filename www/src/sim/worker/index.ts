/** The worker's entry: starts the WebAssembly module, then hands every message to the runner. */

import init, { Session } from "#wasm/boundless.js";
import type { FromWorker, ToWorker } from "../protocol.ts";
import type { Host } from "./handler.ts";
import { type Keeper, SnapshotKeeper } from "./keeper.ts";
import { expectLate } from "./late.ts";
import { coreRequests } from "./requests/core.ts";
import { Runner } from "./runner.ts";
import { warmUp } from "./warm-up.ts";

function post(messages: FromWorker[], transfer: Transferable[] = []): void {
  self.postMessage(messages, { transfer });
}

function holdForLife(name: string): Promise<void> {
  return new Promise((held) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(() => held());
  });
}

let runner: Runner | null = null;
const early: ToWorker[] = [];

async function start({ module, lateUrl, lifeline, first }: Extract<ToWorker, { type: "start" }>): Promise<void> {
  const [core] = await Promise.all([init({ module_or_path: module }), lifeline && holdForLife(lifeline)]);
  // These import bindings that the lean module lacks, so the embed's bundle must not even read them.
  const studio = __STUDIO__ ? await import("./requests/studio.ts") : null;
  if (first) warmUp();
  post([{ type: "ready" }]);
  const session = new Session();
  session.ownHeap();
  const keeperFor = (host: Host): Keeper =>
    __STUDIO__ && studio ? studio.archivistOf(session, host) : new SnapshotKeeper(session, host);
  if (!__STUDIO__) expectLate(core, lateUrl);
  runner = new Runner(session, core.memory, { ...coreRequests, ...studio?.studioRequests }, keeperFor, post);
  runner.receive(early.splice(0));
}

self.onmessage = ({ data }: MessageEvent<ToWorker[]>): void => {
  if (runner) {
    runner.receive(data);
    return;
  }
  for (const message of data) {
    if (message.type !== "start") early.push(message);
    else start(message).catch((error) => post([{ type: "crashed", message: String(error) }]));
  }
};
