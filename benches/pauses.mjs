// Whether the app stays responsive, and within its memory, while it works on very large patterns.
//
// It is driven by its keys, at 1280×720, with its default limit.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "../scripts/lib/browser.mjs";
import { serve } from "../scripts/lib/server.mjs";
import { printTable } from "./lib/report.mjs";
import { megabytes, residentMeter } from "./lib/resident.mjs";
import { scratch, soup } from "./lib/workloads.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("../www/src/element/element.ts").BoundlessLife} Life */

const RUN_MS = 3000;
const PROBE_MS = 25;

/**
 * @param {number} count
 * @param {number} side
 * @returns {string} the path of a file of blinkers at seeded places in a square
 */
function blinkers(count, side) {
  const path = join(scratch, `blinkers-${count}-${side}.lif`);
  let state = count;
  const place = () => {
    state = (state * 48271) % 2147483647;
    return state % side;
  };
  const cells = () => {
    const [x, y] = [place(), place()];
    return `${x} ${y}\n${x + 1} ${y}\n${x + 2} ${y}\n`;
  };
  mkdirSync(scratch, { recursive: true });
  if (!existsSync(path)) writeFileSync(path, `#Life 1.06\n${Array.from({ length: count }, cells).join("")}`);
  return path;
}

/**
 * Runs in the page before its scripts. It notes the longest task, and the longest time that the engine's worker takes
 * to hear a message. A pause would change what is measured, so the probe is a request that the worker turns down.
 * @param {number} intervalMs
 * @returns {void}
 */
function watch(intervalMs) {
  const seen = Object.assign(globalThis, { longestTask: 0, longestWait: 0 });
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) seen.longestTask = Math.max(seen.longestTask, task.duration);
  }).observe({ type: "longtask" });
  const Original = Worker;
  globalThis.Worker = class extends Original {
    /** @param {ConstructorParameters<typeof Worker>} args */
    constructor(...args) {
      super(...args);
      // The engine's worker is the last to start before the page is ready, and those of studies come later.
      if (document.documentElement.hasAttribute("data-ready")) return;
      let sentAt = 0;
      const ask = () => {
        sentAt = performance.now();
        this.postMessage([{ type: "request", id: -1, kind: "none", args: null }]);
      };
      this.addEventListener("message", ({ data }) => {
        for (const { type, id } of data) {
          if (id === -1) seen.longestWait = Math.max(seen.longestWait, performance.now() - sentAt);
          if (id === -1 || type === "ready") setTimeout(ask, intervalMs);
        }
      });
    }
  };
}

/**
 * @param {Page} page
 * @returns {Promise<unknown>} settles once the worker has done all that the keys so far have asked of it
 */
async function idle(page) {
  for (let round = 0; round < 3; round += 1) {
    await page.locator("#universe").evaluate(async (life) => void (await /** @type {Life} */ (life).stats()));
  }
  return sleep(100);
}

/**
 * @param {Page} page
 * @returns {Promise<number>} the milliseconds that `pause()` took
 */
function pause(page) {
  return page.locator("#universe").evaluate(async (life) => {
    const start = performance.now();
    await /** @type {Life} */ (life).pause();
    return performance.now() - start;
  });
}

/**
 * @param {Page} page
 * @param {string} file
 * @returns {Record<string, () => Promise<unknown>>} each gives a number if it timed a pause
 */
function stages(page, file) {
  const life = page.locator("#universe");
  const play = () => life.evaluate((element) => /** @type {Life} */ (element).play());
  /** @param {string[]} keys */
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await idle(page);
    }
  };
  const saved = () => page.locator("html[data-saved]").waitFor({ state: "attached", timeout: 0 });
  return {
    async open() {
      await pause(page);
      await page.locator("input[type=file]").setInputFiles(file);
      await sleep(500);
      await idle(page);
    },
    async play() {
      await play();
      await sleep(RUN_MS);
      return pause(page);
    },
    async "edit while playing"() {
      await life.focus();
      await press("1");
      const view = await life.evaluate((element) => /** @type {Life} */ (element).view);
      await life.evaluate((element) => Object.assign(element, { view: { zoom: 12 } }) && null);
      await play();
      for (let click = 0; click < 10; click += 1) {
        await sleep(RUN_MS / 10);
        await page.mouse.click(400 + 30 * click, 300);
      }
      await life.evaluate((element, old) => Object.assign(element, { view: old }) && null, view);
      return pause(page);
    },
    rotate: () => press("ControlOrMeta+A", ">"),
    async "pause in mid-rotation"() {
      await page.keyboard.press(">");
      await sleep(350);
      return pause(page);
    },
    async "copy and paste"() {
      await press("ControlOrMeta+C", "Escape");
      await page.mouse.move(600, 330);
      await press("ControlOrMeta+V", "D", "Escape");
    },
    save: saved,
    async reload() {
      await page.reload();
      await page.locator("html[data-ready]").waitFor({ state: "attached", timeout: 0 });
      await idle(page);
    },
  };
}

/**
 * @param {string} name
 * @param {string} file
 * @param {string} url
 * @returns {Promise<void>}
 */
async function measure(name, file, url) {
  const browser = await launchBrowser();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await context.addInitScript(watch, PROBE_MS);
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  await page.goto(url);
  await page.locator("html[data-ready]").waitFor({ state: "attached" });
  const resident = await residentMeter(browser);
  const base = resident();
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, resident());
  }, 100);

  const rows = [
    [
      name,
      "s",
      "worker's wait, ms",
      "pause(), ms",
      "main task, ms",
      "peak, MB",
      "growth, MB",
      "panel, MB",
      "population",
    ],
  ];
  for (const [stage, run] of Object.entries(stages(page, file))) {
    await page.evaluate(() => Object.assign(globalThis, { longestTask: 0, longestWait: 0 }) && null);
    peak = resident();
    const start = performance.now();
    const paused = await run();
    const seconds = (performance.now() - start) / 1000;
    const [task, wait] = await page.evaluate(() => [
      Reflect.get(globalThis, "longestTask"),
      Reflect.get(globalThis, "longestWait"),
    ]);
    const { population } = await page.locator("#universe").evaluate((life) => /** @type {Life} */ (life).stats());
    await page.keyboard.press("P");
    const shown = await page.locator(".panel dt:text-is('Memory') + dd").innerText();
    await page.keyboard.press("P");
    const panel = Number.parseFloat(shown) * (shown.includes("GiB") ? 2 ** 30 : 2 ** 20);
    rows.push([
      stage,
      seconds.toFixed(1),
      wait.toFixed(0),
      typeof paused === "number" ? paused.toFixed(0) : "",
      task ? task.toFixed(0) : "< 50",
      ...[peak, resident() - base, panel].map(megabytes),
      population.toLocaleString("en"),
    ]);
  }
  clearInterval(timer);
  await browser.close();
  printTable(rows);
}

/**
 * Needs `dist/` to have been built.
 * @param {string} only part of a case's name
 * @returns {Promise<void>}
 */
export async function comparePauses(only) {
  const site = await serve();
  const cases = { "soup 10000²": () => soup(10_000), "100,000 blinkers in 10^6²": () => blinkers(100_000, 1e6) };
  for (const [name, file] of Object.entries(cases)) if (name.includes(only)) await measure(name, file(), site.url);
  site.close();
}
