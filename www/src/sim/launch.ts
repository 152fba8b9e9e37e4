/** Compiles the engine once a page, starts workers, and names the ways in which that can fail. */

import { fetchCarried, supplied } from "./carried.ts";
import { unpack } from "./unpack.ts";

export type LaunchFault = "old-browser" | "engine-unreachable" | "wasm-blocked" | "worker-blocked";

export class LaunchError extends Error {
  constructor(readonly fault: LaunchFault) {
    super(fault);
  }
}

/** A module whose one function has a v128 local: valid only where SIMD is. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

function fail(fault: LaunchFault): never {
  throw new LaunchError(fault);
}

async function compile(url: string): Promise<WebAssembly.Module> {
  const probe = new Uint8Array(SIMD_PROBE);
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function" || !WebAssembly.validate(probe)) {
    fail("old-browser");
  }
  await WebAssembly.compile(probe).catch(() => fail("wasm-blocked"));
  try {
    const response = await (__BUNDLED__ ? fetchCarried(url) : fetch(url));
    // Streaming lets the browser keep the optimised code, but it needs a host that knows the type.
    const streams = response.headers.get("content-type") === "application/wasm";
    return await unpack(
      await (streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer())),
    );
  } catch {
    return fail("engine-unreachable");
  }
}

/** A module, and the script that runs it in a worker. */
export interface Launcher {
  /** The rest of the module, if it comes in two parts. */
  readonly lateUrl: string | null;
  /** A failure is not remembered, so the next element to ask tries again. */
  compile(): Promise<WebAssembly.Module>;
  /** A content security policy stops a worker here in some browsers, and by an `error` event in others. */
  start(name: string): Worker;
}

export function launcherOf(
  url: string,
  Script: new (options: WorkerOptions) => Worker,
  lateUrl: string | null,
): Launcher {
  let compiled: Promise<WebAssembly.Module> | null = null;
  return {
    lateUrl,
    compile() {
      compiled ??= compile(url).catch((error) => {
        compiled = null;
        throw error;
      });
      return compiled;
    },
    start(name) {
      if (typeof Worker !== "function") fail("old-browser");
      try {
        const worker = new Script({ name });
        return __BUNDLED__ ? supplied(worker) : worker;
      } catch {
        return fail("worker-blocked");
      }
    },
  };
}
