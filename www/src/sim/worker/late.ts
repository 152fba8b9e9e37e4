/**
 * Fetches the part of the embed's WebAssembly that few embeds need. `src/model/task/late.rs` says which part that is.
 * The app's module is whole.
 */

import { setLateCode, takeLateWish } from "#wasm/boundless.js";
import { download, linkLate } from "../late.ts";

let missing: { first: object; url: string } | null = null;
let loading: Promise<void> | null = null;

/** `first` is the exports of the module that the file at `url` completes. */
export function expectLate(first: object, url: string): void {
  missing = { first, url };
  setLateCode(false);
}

export function hasLate(): boolean {
  return missing === null;
}

export function isFetchingLate(): boolean {
  return loading !== null;
}

/** A failure is not remembered, so the next to ask tries again. */
export function fetchLate(): Promise<void> {
  loading ??= link().finally(() => {
    loading = null;
  });
  return loading;
}

/** What to wait for, if the job that has just run cannot go on without the late part. */
export function awaitedLate(): Promise<void> | undefined {
  return missing && takeLateWish() ? fetchLate() : undefined;
}

async function link(): Promise<void> {
  if (missing) await linkLate(missing.first, await download(missing.url));
  missing = null;
  setLateCode(true);
}
