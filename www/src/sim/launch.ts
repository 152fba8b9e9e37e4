/** Compiles the engine once a page, starts workers, and names the ways in which that can fail. */

import wasmUrl from "#wasm/boundless_bg.wasm?url";
import lateUrl from "#wasm/late.wasm?url";
import { unpack } from "./unpack.ts";
import EngineWorker from "./worker/index.ts?worker&inline";

export { lateUrl };

export type LaunchFault = "old-browser" | "engine-unreachable" | "wasm-blocked" | "worker-blocked";

export class LaunchError extends Error {
  constructor(readonly fault: LaunchFault) {
    super(fault);
  }
}

/** A module whose one function has a v128 local: valid only where SIMD is. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

let compiled: Promise<WebAssembly.Module> | null = null;

function fail(fault: LaunchFault): never {
  throw new LaunchError(fault);
}

async function compile(): Promise<WebAssembly.Module> {
  const probe = new Uint8Array(SIMD_PROBE);
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function" || !WebAssembly.validate(probe)) {
    fail("old-browser");
  }
  await WebAssembly.compile(probe).catch(() => fail("wasm-blocked"));
  try {
    const response = await fetch(wasmUrl);
    // Streaming lets the browser keep the optimised code, but it needs a host that knows the type.
    const streams = response.headers.get("content-type") === "application/wasm";
    return await unpack(
      await (streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer())),
    );
  } catch {
    return fail("engine-unreachable");
  }
}

/** A failure is not remembered, so the next element to ask tries again. */
export function compileEngine(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error) => {
    compiled = null;
    throw error;
  });
  return compiled;
}

/** A content security policy stops a worker here in some browsers, and by an `error` event in others. */
export function startWorker(): Worker {
  if (typeof Worker !== "function") fail("old-browser");
  try {
    return new EngineWorker({ name: "boundless-life" });
  } catch {
    return fail("worker-blocked");
  }
}
