/** The worker's entry: starts the WebAssembly module, then hands every message to the runner. */

import init, { Session } from "#wasm/boundless.js";
import type { FromWorker, ToWorker } from "../protocol.ts";
import { analysisRequests } from "./requests/analysis.ts";
import { coreRequests } from "./requests/core.ts";
import { editingRequests } from "./requests/editing.ts";
import { pictureRequests } from "./requests/picture.ts";
import { Runner } from "./runner.ts";

const handlers = __STUDIO__
  ? { ...coreRequests, ...editingRequests, ...analysisRequests, ...pictureRequests }
  : coreRequests;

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

async function start(module: WebAssembly.Module, lifeline: string | null): Promise<void> {
  await Promise.all([init({ module_or_path: module }), lifeline && holdForLife(lifeline)]);
  post([{ type: "ready" }]);
  runner = new Runner(new Session(), handlers, post);
  runner.receive(early.splice(0));
}

self.onmessage = ({ data }: MessageEvent<ToWorker[]>): void => {
  if (runner) {
    runner.receive(data);
    return;
  }
  for (const message of data) {
    if (message.type !== "start") early.push(message);
    else start(message.module, message.lifeline).catch((error) => post([{ type: "crashed", message: String(error) }]));
  }
};
