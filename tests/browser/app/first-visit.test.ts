// A first visit: what it downloads, what it shows, and what happens while the app's own module is on its way.

import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import type { Site } from "../../../scripts/lib/server.mjs";
import {
  button,
  drop,
  expectStats,
  expectText,
  expectToast,
  GLIDER,
  ready,
  reload,
  saved,
  stats,
  view,
} from "../support/app.ts";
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
async function visitHeldUp(visit: Fixtures["visit"], address: string, options: VisitOptions = {}) {
  let answer: (way: "continue" | "abort") => void;
  const answered = new Promise<"continue" | "abort">((resolve) => (answer = resolve));
  const prepare = async (page: Page): Promise<void> => {
    await page.route(STUDIO, async (route) => route[await answered]());
    await options.prepare?.(page);
  };
  return { page: await visit(address, { ...options, prepare }), answer };
}

/** The same, once something has moved. */
async function visitEarly(visit: Fixtures["visit"], address = "", options: VisitOptions = {}) {
  const { page, answer } = await visitHeldUp(visit, address, options);
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(0n);
  return { page, answer };
}

function expectSmallDownload({ requests }: Site): void {
  const files = requests.map((path) => readFileSync(`dist${path.replace(/\/$/, "/index.html")}`));
  expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThanOrEqual(1.1 * RELEASE.bytes);
}

const undo = (page: Page) => page.locator("#universe").evaluate((life) => life.undo());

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
  const { page, answer } = await visitEarly(visit, "", { serviceWorkers: "allow", prepare });
  await expect.poll(() => page.evaluate(() => window.paintedAtFetch ?? 0n)).toBeGreaterThan(0n);
  expect(site.requests).not.toContain("/sw.js");
  expectSmallDownload(site);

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

withPrelude(
  "a library link plays within the same download, and keeps its view and its past",
  async ({ visit, site }) => {
    const { page, answer } = await visitEarly(
      visit,
      "#v=1&pattern=gosper-glider-gun&generation=60&view=18,4,12&play=1",
    );
    await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(62n);
    await expectText(page, ".identity", "Gosper");
    expectSmallDownload(site);
    const generation = await pause(page);

    answer("continue");
    await expectStats(await ready(page), { generation });
    expect(await view(page)).toEqual({ x: 18n, y: 4n, zoom: 12 });
    await undo(page);
    await expectStats(page, { generation: 60n });
    await undo(page);
    await expectStats(page, { generation: 0n, population: 36n });
  },
);

withPrelude(
  "a snapshot's link takes strokes at once, and they are saved and can be undone",
  async ({ visit, site }) => {
    const rule = "B36/S23:T40,30";
    const cells = "#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!";
    const snapshot = {
      format: "boundless-snapshot",
      version: 1,
      name: "Mine",
      rule,
      generation: 7,
      population: 4,
      cells,
    };
    const data = gzipSync(JSON.stringify(snapshot)).toString("base64url");
    const { page, answer } = await visitEarly(visit, `#v=1&data=${data}&play=0`);
    const desk = new Desk(page);
    expectSmallDownload(site);

    // A blinker, a step, and then a stroke that is still being drawn when the app's module comes.
    await desk.look(0n, 0n);
    await desk.drag([-6, -6], [-4, -6]);
    await expectText(page, "[data-reading=population]", "7");
    await desk.keys("Space");
    await desk.hold([
      [5, 5],
      [6, 5],
    ]);
    await expectStats(page, { generation: 8n, population: 9n });
    expect(await asksBeforeLeaving(page)).toBe(true);
    answer("continue");
    await ready(page);
    await page.mouse.move(desk.at([8, 5]).x, desk.at([8, 5]).y);
    await page.mouse.up();
    await expectStats(page, { rule, generation: 8n, population: 11n });

    await reload(page);
    await expectText(page, ".identity", "Mine");
    await desk.shows("-5,-7 o$o$o5$5b2o$5b2o4$10b4o!");
    for (const [generation, population] of [
      [8n, 7n],
      [7n, 7n],
      [7n, 4n],
    ]) {
      await undo(page);
      await expectStats(page, { generation, population });
    }
  },
);

withPrelude("a link that needs the app's module waits for it, and a damaged one gives the demo", async ({ visit }) => {
  const { page, answer } = await visitHeldUp(visit, "#v=1&pattern=brain-ship&generation=8");
  await expectText(page, "[role=status]", "Still downloading");
  answer("continue");
  await expectStats(await ready(page), { rule: "/2/3", generation: 8n });

  const other = await visitEarly(visit, "#v=1&data=H4sIAAAAAAAA&play=1");
  await expectToast(other.page, "link is damaged");
  await button(other.page, "Show me").click();
  await expectText(other.page, ".welcome", "Too few neighbours");
  await button(other.page, "Step").first().click();
  await expectText(other.page, ".welcome", "The lonely cells are gone");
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

test("before any engine has come, a phone's page says so, and its cards are in their places", async ({ visit }) => {
  const page = await visit("", { ...PHONE, prepare: (page) => page.route(/\.wasm$/, () => {}) });
  await expectText(page, "[role=status]", "Loading Boundless");
  const [menu, corner] = await Promise.all([".top nav", ".strip.view"].map((card) => page.locator(card).boundingBox()));
  expect(corner.y).toBeGreaterThanOrEqual(menu.y + menu.height);
});

withPrelude("what is done before the app's module comes waits, then happens, and is saved", async ({ visit }) => {
  const { page, answer } = await visitEarly(visit);
  const desk = new Desk(page);
  await desk.keys("Enter");
  await button(page, "Play").waitFor();
  await desk.keys("Enter");
  await button(page, "Pause").waitFor();
  const generation = await pause(page);

  // Undo waits, and so does all that comes after it.
  await desk.look(5000n, 0n);
  await desk.keys("Space", "Control+z", "Space", "d");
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

withPrelude("undos that wait keep their place, and outlast a pause and the lean worker's death", async ({ visit }) => {
  const { page, answer } = await visitHeldUp(visit, "#v=1&pattern=block");
  const desk = new Desk(page);
  await expectStats(page, { population: 4n });
  await desk.look(100n, 0n);
  await desk.drag([0, 0], [1, 0]);
  await desk.drag([0, 1], [1, 1]);
  await desk.drag([0, 5], [2, 5]);
  await desk.keys("Space");
  await expectStats(page, { generation: 1n, population: 11n });
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => void setTimeout(() => self.close()))]);

  await desk.keys("Control+z", "Control+z");
  await desk.drag([0, -5], [4, -5]);
  await button(page, "Share").click();
  answer("continue");
  await expectStats(await ready(page), { generation: 0n, population: 13n });
  await expectStats(await reload(page), { generation: 0n, population: 13n });
});

withPrelude("a drawing outlasts a second link, and a worker that ends before the first save", async ({ visit }) => {
  const { page, answer } = await visitHeldUp(visit, "#v=1&pattern=block");
  const desk = new Desk(page);
  await expectStats(page, { population: 4n });
  await desk.look(100n, 0n);
  await desk.drag([0, 0], [2, 0]);
  await page.evaluate(() => location.assign("#v=1&pattern=glider"));
  await expectStats(page, { population: 5n });
  expect(await asksBeforeLeaving(page)).toBe(true);

  // A page that is kept for Back ends its worker.
  await page.evaluate(() => {
    for (const type of ["pagehide", "pageshow"]) dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
  });
  answer("continue");
  await expectStats(await ready(page), { population: 5n });
  await undo(await reload(page));
  await expectStats(page, { population: 7n });
});

withPrelude("a link that waits does not give its generation to the next one", async ({ visit }) => {
  const { page, answer } = await visitHeldUp(visit, "#v=1&pattern=brain-ship&generation=8");
  await expectText(page, "[role=status]", "Still downloading");
  await page.evaluate(async () => {
    location.assign("#v=1&pattern=glider");
    await new Promise((resolve) => addEventListener("hashchange", () => setTimeout(resolve)));
  });
  answer("continue");
  await saved(await ready(page));
  await expectStats(page, { rule: "B3/S23", generation: 0n, population: 5n });
});

withPrelude("a drawing on a link outlasts a reload before the app's module has come, once only", async ({ visit }) => {
  const prepare = async (page: Page) => page.on("dialog", (dialog) => dialog.accept());
  const { page, answer } = await visitHeldUp(visit, `#v=1&data=${gzipSync("2o$2o!").toString("base64url")}&play=0`, {
    prepare,
  });
  const desk = new Desk(page);
  await expectStats(page, { population: 4n });
  await desk.keys("Space");
  await desk.look(100n, 0n);
  await desk.drag([0, 0], [2, 0]);
  await expectStats(page, { generation: 1n, population: 7n });
  await page.reload();
  answer("continue");
  await expectStats(await ready(page), { generation: 1n, population: 7n });
  await undo(page);
  await expectStats(await reload(page), { generation: 1n, population: 4n });
});
