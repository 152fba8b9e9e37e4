// Running a workload in Chromium, through the element's public methods.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "../../scripts/lib/browser.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { rules } from "./workloads.mjs";

/** @typedef {import("./programs.mjs").Result} Result */
/** @typedef {import("../../www/src/element/element.ts").BoundlessLife} BoundlessLife */
/** @typedef {{ rule?: string, limit?: number, engine?: string }} Options a rule whose setting counts, seconds after which to stop, and an engine to force */

/**
 * Runs in the page, before it has met the rule.
 * @param {string} rule
 * @returns {Promise<number>} how much longer a pattern takes to load under this rule than under Life
 */
async function timeRule(rule) {
  await customElements.whenDefined("boundless-life");
  const life = /** @type {BoundlessLife} */ (document.body.appendChild(document.createElement("boundless-life")));
  life.setAttribute("rules", "/rules/");
  const seconds = [];
  for (const name of ["B3/S23", "B3/S23", rule]) {
    const start = performance.now();
    await life.load(`x = 1, y = 1, rule = ${name}\no!`);
    seconds.push((performance.now() - start) / 1000);
  }
  const [, known = 0, fresh = 0] = seconds;
  return Math.max(0, fresh - known);
}

/**
 * Runs in the page. Each run has an element of its own, so that none profits from what HashLife learnt in another.
 * @param {{ generations: number, step: number, limit?: number, engine: string }} workload
 * @returns {Promise<Result>}
 */
async function timeInPage({ generations, step, limit, engine: choice }) {
  await customElements.whenDefined("boundless-life");
  const life = /** @type {BoundlessLife} */ (document.createElement("boundless-life"));
  life.setAttribute("max-memory", "1024");
  life.setAttribute("rules", "/rules/");
  life.setAttribute("engine", choice);
  document.body.replaceChildren(life);
  const pattern = await (await fetch("/pattern")).blob();
  await life.load(pattern);
  if (choice === "gpu") {
    // The card compiles and checks the rule at its first step.
    await life.step(1);
    await life.load(pattern);
  }
  await new Promise((resolve) => setTimeout(resolve, 150));
  const start = performance.now();
  const cutOff = limit && setTimeout(() => life.pause(), limit * 1000);
  // Calls run in order, so there is no need to wait for one before making the next.
  await Promise.all(Array.from({ length: generations / step }, () => life.step(step)));
  const seconds = (performance.now() - start) / 1000;
  clearTimeout(cutOff);
  const { generation, population, engine, memoryBytes } = await life.stats();
  life.remove();
  if (generation < generations) return { seconds: Number.POSITIVE_INFINITY };
  return { seconds, population: `${population}`, engine, peakBytes: memoryBytes };
}

/**
 * @param {string[]} [webgpu] the flags that let Chromium use a graphics card
 * @returns {Promise<{ adapter: () => Promise<string | undefined>, run: (workload: import("./workloads.mjs").Run, file: string, options?: Options) => Promise<Result[]>, close: () => Promise<void> }>}
 */
export async function openBrowser(webgpu) {
  const browser = await launchBrowser(webgpu, { gpu: !!webgpu });
  /** @type {Record<string, string | Uint8Array>} */
  const files = { "/bench.html": '<!doctype html><script type="module" src="boundless-life.js"></script><body>' };
  const site = await serve({ files });
  return {
    // The name of its graphics adapter, if that is a real one.
    async adapter() {
      const page = await browser.newPage();
      await page.goto(`${site.url}bench.html`);
      return page.evaluate(async () => {
        const { info } = (await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" })) ?? {};
        return info && !info.isFallbackAdapter ? `${info.vendor} ${info.architecture}` : undefined;
      });
    },
    // Gives the first run after the page has loaded, and then a second, on code that the browser has optimised.
    async run({ generations, step = generations }, file, { rule = "B3/S23", limit, engine = "auto" } = {}) {
      files["/pattern"] = readFileSync(file);
      const table = `${rule.split(":")[0]}.rule`;
      if (existsSync(join(rules, table))) files[`/rules/${table}`] = readFileSync(join(rules, table));
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
      const page = await context.newPage();
      await page.goto(`${site.url}bench.html`);
      const setting = rule === "B3/S23" ? 0 : await page.evaluate(timeRule, rule);
      const results = [];
      for (let i = 0; i < 2; i++) {
        const result = await page.evaluate(timeInPage, { generations, step, limit, engine });
        results.push({ ...result, seconds: result.seconds + setting });
      }
      await context.close();
      return results;
    },
    async close() {
      await browser.close();
      site.close();
    },
  };
}
