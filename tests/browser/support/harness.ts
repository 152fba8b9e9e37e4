// Fixtures for tests that drive dist/ in Chromium. Everything is closed afterwards, and a test fails if any of its
// pages throws an uncaught error or asks for something beyond loopback.

import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { test as base, expect } from "vitest";
import { launchBrowser } from "../../../scripts/lib/browser.mjs";
import { type ServeOptions, type Site, serve } from "../../../scripts/lib/server.mjs";
import { jitter } from "./jitter.ts";

export { expect };

/** Chromium may never finish closing a page that is navigating, and Vitest sets a fixture's clean-up no limit. */
const LONGEST_CLOSE_MS = 20_000;

export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export interface VisitOptions extends BrowserContextOptions {
  /** Runs before the page loads: the place for init scripts and routes. */
  prepare?: (page: Page) => Promise<unknown>;
  /** Uncaught errors that this test provokes on purpose. */
  expectedErrors?: RegExp;
}

export interface Fixtures {
  browser: Browser;
  /** dist/, as `npm start` serves it. */
  site: Site;
  /** Starts another origin. */
  host: (options?: ServeOptions) => Promise<Site>;
  /** Opens an address, absolute or relative to `site`, in a fresh profile. */
  visit: (address?: string, options?: VisitOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const browser = await launchBrowser();
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],

  // biome-ignore lint/correctness/noEmptyPattern: as above.
  host: async ({}, use) => {
    const sites: Site[] = [];
    await use(async (options) => {
      const site = await serve(options);
      sites.push(site);
      return site;
    });
    for (const site of sites) site.close();
  },

  site: async ({ host }, use) => use(await host()),

  visit: async ({ browser, site }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (address = "", { prepare, expectedErrors, ...options } = {}) => {
      const defaults = { viewport: { width: 1280, height: 800 }, locale: "en-US", serviceWorkers: "block" } as const;
      const context = await browser.newContext({ ...defaults, ...options });
      contexts.push(context);
      context.on("weberror", (event) => {
        const error = event.error();
        if (!expectedErrors?.test(error.message)) faults.push(error.stack || error.message);
      });
      context.on("request", (request) => {
        if (/^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url())) faults.push(`Asked for ${request.url()}`);
      });
      if (process.env.JITTER) await context.addInitScript(jitter, Number(process.env.JITTER));
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(new URL(address, site.url).href);
      return page;
    });
    const closed = Promise.all(contexts.map((context) => context.close()));
    await Promise.race([closed, sleep(LONGEST_CLOSE_MS, null, { ref: false })]);
    expect(faults).toEqual([]);
  },
});
