// Full storage, by a real quota.

import type { CDPSession, Page } from "playwright-core";
import { expect } from "../support/harness.ts";

/** Far more than a run needs, and little enough to be asked for in one write. */
const ROOM = 64 << 20;

/** Runs in the page. Gives the name of the error with which a write of this size ends. */
async function overfill(size: number): Promise<string | undefined> {
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("ballast");
  await new Promise((resolve) => opening.addEventListener("success", resolve));
  const transaction = opening.result.transaction("ballast", "readwrite");
  if (size > 0) transaction.objectStore("ballast").put(new Blob([new Uint8Array(size)]), 0);
  await new Promise((resolve) => Object.assign(transaction, { onabort: resolve, oncomplete: resolve }));
  opening.result.close();
  return transaction.error?.name;
}

export class Storage {
  private constructor(
    private readonly page: Page,
    private readonly devtools: CDPSession,
    private readonly origin: string,
  ) {}

  /** A quota lasts as long as the page that set it, so `page` must stay open, and is not one of the app's. */
  static async of(page: Page, address: string): Promise<Storage> {
    const blank = new URL("storage-keeper", address).href;
    await page.route(blank, (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto(blank);
    const storage = new Storage(page, await page.context().newCDPSession(page), new URL(address).origin);
    await storage.free();
    await page.evaluate(overfill, 0);
    return storage;
  }

  async fill(): Promise<void> {
    await this.devtools.send("Storage.overrideQuotaForOrigin", { origin: this.origin, quotaSize: 1 });
    // Chromium remembers for 30 s how much room there was, and looks again only for a write that needs more.
    expect(await this.page.evaluate(overfill, ROOM + 1)).toBe("QuotaExceededError");
  }

  async free(): Promise<void> {
    await this.devtools.send("Storage.overrideQuotaForOrigin", { origin: this.origin, quotaSize: ROOM });
  }
}
