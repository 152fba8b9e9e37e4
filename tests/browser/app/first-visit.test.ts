// A first visit: what it downloads, what it shows, and what happens while the app's own module is on its way.

import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { button, drop, expectStats, expectText, expectToast, GLIDER, ready, reload, stats } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect, type Fixtures, PHONE, test, type VisitOptions } from "../support/harness.ts";
import { asksBeforeLeaving } from "../support/saving.ts";

/** Version 0.1's figures: the bytes that it downloads, gzipped, before it is alive, and its first screen's controls. */
const RELEASE = { bytes: 483_000, wideControls: 30, phoneControls: 16 };
const STUDIO = /\/assets\/boundless_bg-[^/]*\.wasm$/;
const CONTROLS = ":is(button, a[href], input, select, textarea, summary):visible";

/** A quick build has no prelude. */
const withPrelude = test.skipIf(!existsSync("dist/assets/prelude"));

/** Visits while the app's module does not come, until `answer` says what becomes of each request for it. */
async function visitEarly(visit: Fixtures["visit"], options: VisitOptions = {}) {
  let answer: (way: "continue" | "abort") => void;
  const answered = new Promise<"continue" | "abort">((resolve) => (answer = resolve));
  const prepare = async (page: Page): Promise<void> => {
    await page.route(STUDIO, async (route) => route[await answered]());
    await options.prepare?.(page);
  };
  const page = await visit("", { ...options, prepare });
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(0n);
  return { page, answer };
}

async function pause(page: Page): Promise<bigint> {
  await page.locator("#universe").evaluate((life) => life.pause());
  return (await stats(page)).generation;
}

withPrelude("until it is alive, it downloads at most 10% more than version 0.1", async ({ visit, site }) => {
  const notePainting = (): void => {
    const { fetch } = window;
    window.fetch = (...args) => {
      window.paintedAtFetch = window.painted;
      return fetch(...args);
    };
    addEventListener("frame", ({ detail }) => (window.painted = detail.generation), { capture: true });
  };
  const prepare = (page: Page) => page.addInitScript(notePainting);
  const { page, answer } = await visitEarly(visit, { serviceWorkers: "allow", prepare });
  await expect.poll(() => page.evaluate(() => window.paintedAtFetch ?? 0n)).toBeGreaterThan(0n);
  expect(site.requests).not.toContain("/sw.js");
  const files = site.requests.map((path) => readFileSync(`dist${path.replace(/\/$/, "/index.html")}`));
  expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThanOrEqual(1.1 * RELEASE.bytes);

  // The demo plays on in the app's module, and is still what the greeting is about.
  const { generation } = await stats(page);
  answer("continue");
  expect((await stats(await ready(page))).generation).toBeGreaterThanOrEqual(generation);
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(generation + 5n);
  expect(await button(page, "Show me").count()).toBe(1);
  await expect.poll(() => page.workers().length).toBe(1);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(site.requests.filter((path) => path.includes("/prelude/"))).toHaveLength(1);
});

test("the first screen has no more controls than version 0.1's", async ({ visit }) => {
  for (const [options, most] of [
    [{}, RELEASE.wideControls],
    [PHONE, RELEASE.phoneControls],
  ]) {
    const page = await ready(await visit("", options));
    await button(page, "Show me").waitFor();
    expect(await page.locator(CONTROLS).count()).toBeLessThanOrEqual(most);
  }
});

withPrelude("what is done before the app's module comes waits, then happens, and is saved", async ({ visit }) => {
  const { page, answer } = await visitEarly(visit);
  const desk = new Desk(page);
  await desk.keys("Enter");
  await button(page, "Play").waitFor();
  await desk.keys("Enter");
  await button(page, "Pause").waitFor();
  const generation = await pause(page);

  await desk.look(5000n, 0n);
  await desk.keys("Space", "d");
  await desk.drag([0, 0], [2, 0]);
  await expectText(page, "[role=status]", "Still downloading");
  expect(await asksBeforeLeaving(page)).toBe(true);
  const row = () => page.evaluate(() => Promise.all([4999, 5000, 5002].map((x) => universe.get(x, 0))));
  answer("continue");
  expect(await row()).toEqual([false, true, true]);
  await expectStats(page, { generation: generation + 1n });
  await page.getByText("Still downloading").waitFor({ state: "detached" });
  await reload(page);
  expect(await row()).toEqual([false, true, true]);
});

withPrelude("a selection outlasts a download that fails at first, and a dropped file waits", async ({ visit }) => {
  const { page, answer } = await visitEarly(visit);
  const desk = new Desk(page);
  const generation = await pause(page);
  await desk.selectAll();
  answer("abort");
  await expectToast(page, "keep trying");
  await page.unroute(STUDIO);
  await expectStats(await ready(page), { generation });
  await page.getByText("keep trying").waitFor({ state: "detached" });
  expect(await desk.button("deselect").count()).toBe(1);

  const other = await visitEarly(visit);
  await drop(other.page, "glider.rle", GLIDER);
  other.answer("continue");
  await expectStats(other.page, { population: 5n });
});
