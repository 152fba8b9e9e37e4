/** Joining the two parts of the embed's WebAssembly, which scripts/lib/halve.mjs has cut apart. */

import { errorOf, failure, problem } from "../problems/problem.ts";
import { fetchCarried } from "./carried.ts";

/** `first` is the exports of the first part. */
export async function linkLate(first: object, late: BufferSource): Promise<void> {
  await WebAssembly.instantiate(late, { first: first as WebAssembly.ModuleImports });
}

export async function download(url: string): Promise<ArrayBuffer> {
  const unreachable = (): never => {
    throw errorOf(problem("unreachable-file", { url }), TypeError);
  };
  const response = await (__BUNDLED__ ? fetchCarried(url) : fetch(url)).catch(unreachable);
  if (!response.ok) throw failure("missing-file", { url, status: response.status });
  return response.arrayBuffer().catch(unreachable);
}
