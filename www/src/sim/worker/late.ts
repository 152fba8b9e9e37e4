/**
 * Fetches the part of the embed's WebAssembly that few embeds need. `src/model/task/late.rs` says which part that is.
 * The app's module is whole.
 */

import { setLateCode, takeLateWish } from "#wasm/boundless.js";
import { download, linkLate } from "../late.ts";

export class LatePart {
  #missing: { first: object; url: string } | null = null;
  #loading: Promise<void> | null = null;

  get present(): boolean {
    return this.#missing === null;
  }

  get fetching(): boolean {
    return this.#loading !== null;
  }

  /** `first` is the exports of the module that the file at `url` completes. */
  expect(first: object, url: string): void {
    this.#missing = { first, url };
    setLateCode(false);
  }

  /** A failure is not remembered, so the next to ask tries again. */
  fetch(): Promise<void> {
    this.#loading ??= this.#link().finally(() => {
      this.#loading = null;
    });
    return this.#loading;
  }

  /** What to wait for, if the job that has just run cannot go on without the late part. */
  awaited(): Promise<void> | undefined {
    return this.#missing && takeLateWish() ? this.fetch() : undefined;
  }

  async #link(): Promise<void> {
    if (this.#missing) await linkLate(this.#missing.first, await download(this.#missing.url));
    this.#missing = null;
    setLateCode(true);
  }
}

/** There is one, as there is one module. */
export const late = new LatePart();
