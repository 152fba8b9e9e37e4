// Measures how smoothly the built page runs: `npm run build && node benches/frames.mjs [name...]`.
//
// Everything goes through the element's public methods and events, in Chromium at 1280×720.

import { launchBrowser } from "../scripts/lib/browser.mjs";
import { serve } from "../scripts/lib/server.mjs";

/** @typedef {import("playwright-core").Page} Page */

const RUN_MS = 4000;

/**
 * A square that is half alive, as a macrocell file. Each level has at most `variety` different nodes, so a huge one
 * is a small file; with enough variety it is a true soup.
 * @param {number} level the side is 2^level
 * @param {number} variety
 * @returns {string}
 */
function soup(level, variety) {
  let state = 2463534242;
  /** @type {(below: number) => number} */
  const random = (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
  const lines = ["[M2]"];
  let [first, count] = [1, 0];
  for (let at = 3; at <= level; at += 1) {
    const wanted = Math.min(variety, 4 ** (level - at));
    const start = lines.length;
    for (let node = 0; node < wanted; node += 1) {
      const cells = () => Array.from({ length: 8 }, () => ".*"[random(2)]).join("");
      const children = () =>
        [0, 1, 2, 3].map((child) => first + (count < 4 * wanted ? random(count) : 4 * node + child));
      lines.push(at === 3 ? Array.from({ length: 8 }, () => `${cells()}$`).join("") : `${at} ${children().join(" ")}`);
    }
    [first, count] = [start, wanted];
  }
  return `${lines.join("\n")}\n`;
}

/**
 * Counts animation frames and the element's new frames for a while, and finds the longest task.
 * @param {Page} page
 * @param {{pan?: boolean}} [options]
 * @returns {Promise<{ticks: number, frames: number, generations: number, longestTask: number}>}
 */
function observe(page, { pan = false } = {}) {
  return page.evaluate(
    async ({ duration, pan }) => {
      const seen = { ticks: 0, frames: 0, generations: 0, longestTask: 0 };
      const tasks = new PerformanceObserver((list) => {
        for (const task of list.getEntries()) seen.longestTask = Math.max(seen.longestTask, task.duration);
      });
      tasks.observe({ type: "longtask" });
      const done = new AbortController();
      let first = -1;
      /** @param {any} event */
      const count = ({ detail }) => {
        if (first < 0) first = Number(detail.generation);
        seen.generations = Number(detail.generation) - first + 1;
        seen.frames += 1;
      };
      life.addEventListener("frame", count, done);
      for (const end = performance.now() + duration; performance.now() < end; seen.ticks += 1) {
        if (pan) life.view = { x: life.view.x + BigInt(Math.ceil(4 / life.view.zoom)) };
        await new Promise(requestAnimationFrame);
      }
      done.abort();
      tasks.disconnect();
      return seen;
    },
    { duration: RUN_MS, pan },
  );
}

/** Runs in the page before its scripts: times the worker's answer to each move of the camera, and each paint. */
function installStopwatch() {
  const { postMessage } = Worker.prototype;
  const request = requestAnimationFrame;
  const watch = { askedAt: 0, worker: 0, paint: 0 };
  Object.assign(window, { watch });
  /** @type {(this: Worker, messages: any[], transfer: any) => void} */
  Worker.prototype.postMessage = function (messages, transfer) {
    if (messages.some(({ type }) => type === "look")) {
      watch.askedAt = performance.now();
      this.addEventListener("message", () => Object.assign(watch, { worker: performance.now() - watch.askedAt }), {
        once: true,
      });
    }
    postMessage.call(this, messages, transfer);
  };
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      // Reading a pixel makes the browser finish the drawing that it had put off.
      if (watch.askedAt) life.shadowRoot.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
      watch.paint = performance.now() - start;
    });
}

/** @type {(part: number, whole: number) => string} */
const percent = (part, whole) => `${Math.round((100 * part) / whole)}%`;
/** @type {(milliseconds: number) => string} */
const task = (milliseconds) => (milliseconds ? `${Math.round(milliseconds)} ms` : "under 50 ms");
/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/**
 * @param {Page} page with the stopwatch installed
 * @param {string} name
 * @returns {Promise<void>}
 */
async function reportCost(page, name) {
  const { population, samples } = await page.evaluate(async () => {
    const { population, bounds } = await life.stats();
    const zoom = 0.86 * Math.min(innerWidth / Number(bounds.width), innerHeight / Number(bounds.height));
    const [x, y] = [bounds.x + bounds.width / 2n, bounds.y + bounds.height / 2n];
    const samples = [];
    await new Promise((resolve) => setTimeout(resolve, 200));
    for (let sample = 0; sample < 11; sample += 1) {
      life.view = { x: x + BigInt(Math.ceil(sample % 2 ? 0 : 200 / zoom)), y, zoom };
      await new Promise((resolve) => life.addEventListener("frame", resolve, { once: true }));
      await new Promise((resolve) => setTimeout(resolve));
      samples.push({ ...watch });
    }
    return { population, samples };
  });
  const [worker, paint] = [median(samples.map((each) => each.worker)), median(samples.map((each) => each.paint))];
  const parts = `worker ${worker.toFixed(1)}, paint ${paint.toFixed(1)}`;
  console.log(`  ${name}, ${Number(population).toExponential(1)} cells: ${(worker + paint).toFixed(1)} ms (${parts})`);
}

/** @type {Record<string, (open: (path: string, before?: () => void) => Promise<Page>) => Promise<void>>} */
const MEASURES = {
  async rate(open) {
    const page = await open("embed.html?controls=none&speed=60");
    const idle = await observe(page);
    await page.evaluate((text) => life.load(text).then(() => life.play()), soup(12, Infinity));
    const { frames, generations } = await observe(page);
    const { population } = await page.evaluate(() => life.stats());
    console.log(
      `4096² soup, all in view: a new frame on ${percent(frames, idle.ticks)} of an idle page's animation frames`,
    );
    console.log(`  ${frames} frames, ${generations} generations, ${population} cells at the end`);
  },

  async tasks(open) {
    const page = await open("index.html");
    await page.evaluate((text) => life.load(text), soup(11, Infinity));
    await page.evaluate(() => life.setAttribute("speed", "max") ?? life.play());
    const { frames, generations, longestTask } = await observe(page);
    console.log(`2048² soup at full speed in the app: longest main-thread task ${task(longestTask)}`);
    console.log(`  ${frames} frames, ${generations} generations`);
  },

  async pan(open) {
    const page = await open("embed.html?controls=none");
    const idle = await observe(page);
    await page.evaluate((text) => life.load(text).then(() => void life.step(2 ** 30)), soup(11, Infinity));
    const { ticks, longestTask } = await observe(page, { pan: true });
    const stop = await page.evaluate(async () => {
      const start = performance.now();
      await life.pause();
      return performance.now() - start;
    });
    console.log(`Panning during a jump: painted on ${percent(ticks, idle.ticks)} of an idle page's animation frames`);
    console.log(`  longest task ${task(longestTask)}; pause() took ${Math.round(stop)} ms`);
  },

  async cost(open) {
    const page = await open("embed.html?controls=none&pattern=breeder", installStopwatch);
    console.log("Cost of a whole new frame, with the pattern fitted (median of 11):");
    for (const exponent of [10, 13, 17, 20]) {
      await page.evaluate((generation) => life.goTo(generation).then(() => life.stats()), 2 ** exponent);
      await reportCost(page, `breeder at 2^${exponent}`);
    }
    for (const level of [7, 10, 13, 16]) {
      await page.evaluate((text) => life.load(text), soup(level, 16384));
      await reportCost(page, `random square, side 2^${level}`);
    }
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
const unknown = names.find((name) => !Object.hasOwn(MEASURES, name));
if (unknown) {
  console.error(`There is no measure called ${unknown}. Choose from: ${Object.keys(MEASURES).join(", ")}.`);
  process.exit(2);
}

const [site, browser] = await Promise.all([serve(), launchBrowser()]);
try {
  for (const name of names) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
    await MEASURES[name]?.(async (path, before) => {
      const page = await context.newPage();
      if (before) await page.addInitScript(before);
      await page.goto(site.url + path);
      await page.waitForFunction(() => Object.assign(window, { life: document.querySelector("boundless-life") }).life);
      if (path === "index.html") await page.locator("html[data-ready]").waitFor({ state: "attached" });
      await page.evaluate(() => life.stats());
      return page;
    });
    await context.close();
  }
} finally {
  await browser.close();
  site.close();
}
