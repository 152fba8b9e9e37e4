// Whether the app's memory stays level in a long run, under a small limit.
//
// Each pattern has a browser of its own, and all run at once.

import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "../scripts/lib/browser.mjs";
import { serve } from "../scripts/lib/server.mjs";
import { printTable } from "./lib/report.mjs";
import { megabytes, residentMeter } from "./lib/resident.mjs";
import { soup } from "./lib/workloads.mjs";

/** @typedef {import("../www/src/element/element.ts").BoundlessLife} Life */
/** @typedef {{ name: string, pattern: string, file?: string }} Case a library name, and a file to open after it */

const LIMIT_MIB = 64;
/** Generations a second. At the highest speed, HashLife would take a gun to the last generation within minutes. */
const SPEED = 1e6;
const QUARTERS = [1, 2, 3, 4];
const SAMPLE_MS = 2000;

/**
 * @param {Case} run
 * @param {string} url
 * @param {number} minutes
 * @returns {Promise<string[]>} a row of the table
 */
async function endure({ name, pattern, file }, url, minutes) {
  const browser = await launchBrowser();
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, serviceWorkers: "block" });
  await context.addInitScript((limit) => localStorage.setItem("boundless.1.memory", `${limit}`), LIMIT_MIB);
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  await page.goto(`${url}#v=1&pattern=${pattern}&speed=${SPEED}`);
  await page.locator("html[data-ready]").waitFor({ state: "attached" });
  const life = page.locator("#universe");
  const stats = () => life.evaluate((element) => /** @type {Life} */ (element).stats());
  const { rule } = await stats();
  const resident = await residentMeter(browser);
  const start = resident();
  if (file) await page.locator("input[type=file]").setInputFiles(file);
  while (file && (await stats()).rule === rule) await sleep(SAMPLE_MS);
  await life.evaluate((element) => /** @type {Life} */ (element).play());

  const peaks = [];
  for (const _ of QUARTERS) {
    const end = performance.now() + (minutes * 60_000) / QUARTERS.length;
    let peak = 0;
    while (performance.now() < end) {
      await sleep(SAMPLE_MS);
      peak = Math.max(peak, resident());
    }
    peaks.push(peak);
  }
  const { generation } = await stats();
  await sleep(SAMPLE_MS);
  const isPlaying = (await stats()).generation > generation;
  await browser.close();
  return [name, ...[start, ...peaks].map(megabytes), Number(generation).toPrecision(2), isPlaying ? "yes" : "no"];
}

/**
 * Needs `dist/` to have been built.
 * @param {number} minutes
 * @returns {Promise<void>}
 */
export async function measureEndurance(minutes) {
  const site = await serve();
  const cases = [
    { name: "Gosper's gun", pattern: "gosper-glider-gun" },
    { name: "Puffer train", pattern: "puffer-train" },
    { name: "Star Wars soup, on a 1024² torus", pattern: "glider", file: soup(1024, { rule: "345/2/4:T1024,1024" }) },
  ];
  const rows = await Promise.all(cases.map((run) => endure(run, site.url, minutes)));
  site.close();
  const quarters = QUARTERS.map((quarter) => `quarter ${quarter}`);
  printTable([[`Peak MB, under ${LIMIT_MIB} MiB`, "at first", ...quarters, "generation", "still playing"], ...rows]);
}
