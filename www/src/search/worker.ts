/** One core's share of a soup search, in a browser's worker or in a thread of Node. */

import { initSync, Searcher } from "#wasm/search/boundless.js";
import type { Batch, Debut, Request } from "./messages.ts";
import { node } from "./node.ts";

const port = node?.threads.parentPort ?? self;
let searcher: Searcher;

function answer(request: Request): Batch | Debut {
  if ("soup" in request) return searcher.debut(request.soup, request.apgcode);
  if ("first" in request) {
    return { report: searcher.run(request.first, request.end, request.record), appetite: searcher.appetite() };
  }
  initSync({ module: request.module });
  searcher = new Searcher(request.plan.rule, request.plan.symmetry, request.plan.seed);
  return undefined;
}

port.onmessage = ({ data }: MessageEvent<Request>): void => port.postMessage(answer(data));
