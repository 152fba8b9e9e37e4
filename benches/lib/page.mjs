// Running a workload in Chromium, through the element's public methods.

import { readFileSync } from "node:fs";
import { launchBrowser } from "../../scripts/lib/browser.mjs";
import { serve } from "../../scripts/lib/server.mjs";

/** @typedef {import("./programs.mjs").Result} Result */

/**
 * Runs in the page. Each run has an element of its own, so that none profits from what HashLife learnt in another.
 * @param {{ generations: number, step: number }} workload
 * @returns {Promise<Result>}
 */
async function timeInPage({ generations, step }) {
  await customElements.whenDefined("boundless-life");
  const life = /** @type {import("../../www/src/element/element.ts").BoundlessLife} */ (
    document.createElement("boundless-life")
  );
  life.setAttribute("max-memory", "1024");
  document.body.replaceChildren(life);
  await life.load(await (await fetch("/pattern")).blob());
  await new Promise((resolve) => setTimeout(resolve, 150));
  const start = performance.now();
  // Calls run in order, so there is no need to wait for one before making the next.
  await Promise.all(Array.from({ length: generations / step }, () => life.step(step)));
  const seconds = (performance.now() - start) / 1000;
  const { population, memoryBytes } = await life.stats();
  life.remove();
  return { seconds, population: `${population}`, peakBytes: memoryBytes };
}

/** @returns {Promise<{ run: (workload: import("./workloads.mjs").Workload, file: string) => Promise<Result[]>, close: () => Promise<void> }>} */
export async function openBrowser() {
  const browser = await launchBrowser();
  /** @type {Record<string, string | Uint8Array>} */
  const files = { "/bench.html": '<!doctype html><script type="module" src="boundless-life.js"></script><body>' };
  const site = await serve({ files });
  return {
    // Gives the first run after the page has loaded, and then a second, on code that the browser has optimised.
    async run({ generations, step = generations }, file) {
      files["/pattern"] = readFileSync(file);
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
      const page = await context.newPage();
      await page.goto(`${site.url}bench.html`);
      const results = [];
      for (let i = 0; i < 2; i++) results.push(await page.evaluate(timeInPage, { generations, step }));
      await context.close();
      return results;
    },
    async close() {
      await browser.close();
      site.close();
    },
  };
}
