// The GPU engine in Chromium, on its software adapter. tests/gpu has more rules and grids, on the same shaders.

import type { Page } from "playwright-core";
import { launchBrowser } from "../../../scripts/lib/browser.mjs";
import * as app from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { embedPage, GLIDER, soupIn } from "../support/embed.ts";
import { test as base, expect } from "../support/harness.ts";

const test = base.extend({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const browser = await launchBrowser(["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"]);
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
});

const PAIR = ["gpu", "tile"]
  .map(
    (engine) => `<boundless-life id="${engine}" engine="${engine}" speed="max" style="height:200px"></boundless-life>`,
  )
  .join("");

/** Calls a method of both elements. */
function both(page: Page, method: string, ...args: unknown[]) {
  return page.evaluate(
    ([method, args]) => Promise.all([gpu, tile].map((life) => life[method](...args))),
    [method, args],
  );
}

/** Takes the tile engine to the card's generation, and compares them. */
async function expectSame(page: Page, engine = "gpu") {
  const stats = await page.evaluate(() => gpu.stats());
  await page.evaluate((generation) => tile.goTo(generation), stats.generation);
  const [onCard, onTiles] = await both(page, "export", "rle");
  expect(onCard).toBe(onTiles);
  expect(stats).toEqual({ ...(await page.evaluate(() => tile.stats())), engine, memoryBytes: stats.memoryBytes });
}

/** Has every worker remember the device that it last submitted to. */
function spy(page: Page) {
  const install = () => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      self.device = this;
      return createCommandEncoder.call(this);
    };
  };
  return Promise.all(page.workers().map((worker) => worker.evaluate(install)));
}

async function playOn(page: Page, generations: bigint) {
  await page.evaluate(async (generations) => {
    const end = (await gpu.stats()).generation + generations;
    const shown = new Promise((resolve) => {
      gpu.addEventListener("frame", ({ detail }) => detail.generation >= end && resolve(null));
    });
    await gpu.play();
    await shown;
  }, generations);
}

test("the card agrees with tiles through odd sizes, edges, edits, stops and a lost device", async ({
  visit,
  host,
  site,
}) => {
  const page = await embedPage({ visit, host, site }, PAIR);
  for (const [rule, generations] of [
    ["R2,C3,S5-9,B6-8:T67,45", 5],
    ["B2-a/S12/4:P229,35", 21],
    ["B3/S23:T251,227", 37],
  ] as const) {
    await both(page, "load", soupIn(rule, 260));
    await both(page, "step", generations);
    await both(page, "setState", -33, 17, 1);
    await both(page, "paste", GLIDER, { x: 30, y: -17 });
    await both(page, "step", 3);
    await expectSame(page);
    await both(page, "undo");
    await both(page, "goTo", 3);
    await expectSame(page);
  }

  await spy(page);
  await playOn(page, 5n);
  const during = await page.evaluate(async () => {
    const [stats, text] = await Promise.all([gpu.stats(), gpu.export("life106"), gpu.pause()]);
    return [stats.population, BigInt(text.match(/^-?\d+ -?\d+$/gm).length)];
  });
  expect(during[0]).toBe(during[1]);
  await page.evaluate(async () => {
    const jump = gpu.step(1e9);
    await new Promise((resolve) => gpu.addEventListener("frame", resolve));
    await Promise.all([gpu.pause(), jump]);
  });
  await expectSame(page);

  await playOn(page, 5n);
  await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.device?.destroy())));
  await page.locator("#gpu").getByText("has stopped working").waitFor();
  await playOn(page, 5n);
  await page.evaluate(() => gpu.pause());
  await expectSame(page, "tile");
});

test("an embed says that a shader is being compiled, for as long as that takes", async ({ visit, host, site }) => {
  const page = await embedPage({ visit, host, site }, PAIR);
  await both(page, "load", GLIDER);
  // This compilation ends when the test says, and fails, which spares it the real one.
  const stall = () => {
    const failure = new Promise((_, reject) => (self.fail = reject));
    GPUDevice.prototype.createComputePipelineAsync = () => failure;
    failure.catch(() => {});
  };
  await expect.poll(() => page.workers().length).toBe(2);
  await Promise.all(page.workers().map((worker) => worker.evaluate(stall)));
  await both(page, "play");
  await page.locator("#gpu").getByText("Preparing the graphics card").waitFor();
  await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.fail(new Error("no shader")))));
  await page.locator("#gpu").getByText("no shader").waitFor();
});

base("with no adapter, an embed carries on and says why", async ({ visit, host, site }) => {
  const page = await embedPage({ visit, host, site }, PAIR);
  await both(page, "load", GLIDER);
  await both(page, "step", 8);
  await page
    .locator("#gpu")
    .getByText(/^The graphics card .* no graphics adapter is available.*\.$/)
    .waitFor();
  await expectSame(page, "tile");
  await page.evaluate(() => gpu.setAttribute("engine", "auto"));
  await page.locator("#gpu").getByText("not in use").waitFor({ state: "hidden" });
});

base("the app says why the card is not in use, for as long as that is so", async ({ visit }) => {
  const choose = () => localStorage.setItem("boundless.1.engine", '"gpu"');
  const page = await app.openApp(visit, GLIDER, { prepare: (page) => page.addInitScript(choose) });
  await app.load(page, soupIn("B3/S23:K20*,20", 10));
  await page.locator("#universe").evaluate((life) => life.step(4));
  await page.locator(".toast", { hasText: "a twist or a shift" }).getByText("Change").click();
  await app.expectText(page, ".panel", "a twist or a shift");

  await app.load(page, GLIDER);
  await page.locator("#universe").evaluate((life) => life.step(4));
  await app.expectToast(page, "no graphics adapter");
  await app.expectText(page, ".panel", "no graphics adapter");
  await page.getByRole("radio", { name: "HashLife" }).check();
  await app.redrawn(page);
  expect(await page.getByText("not in use").count()).toBe(0);

  // The page stops it, since a click from outside might come after the end.
  await app.button(page, "Measure this device").evaluate(async (button) => {
    button.click();
    while (button.textContent !== "Stop measuring") await new Promise((resolve) => setTimeout(resolve));
    button.click();
  });
  await app.button(page, "Measure this device").waitFor();
  expect(await page.locator("[data-measurement]").count()).toBe(0);
});

test("the app offers the card only if it is real, and measures the engines", async ({ visit }) => {
  // This page takes the software adapter for a real one, once it is told to.
  const pretend = () => {
    const { requestAdapter } = GPU.prototype;
    GPU.prototype.requestAdapter = async function (options) {
      const adapter = await requestAdapter.call(this, options);
      window.asked = true;
      return sessionStorage.real ? { info: { isFallbackAdapter: false } } : adapter;
    };
  };
  const page = await app.openApp(visit, undefined, { prepare: (page) => page.addInitScript(pretend) });
  const runSlowly = async () => {
    // Under a rule of parity, a small soup soon fills its torus, and never rests.
    const odd = Array.from({ length: 24 }, (_, half) => 2 * half + 1);
    await app.load(page, soupIn(`R3,C0,S${odd},B${odd}:T5003,5003`, 200));
    await page.locator("#universe").evaluate((life) => void life.step(1e9).catch(() => {}));
    await page.waitForFunction(() => window.asked);
  };
  await runSlowly();
  await page.locator("#universe").evaluate((life) => life.pause());
  await app.redrawn(page);
  expect(await app.button(page, "Use it").count()).toBe(0);

  await page.evaluate(() => sessionStorage.setItem("real", "yes"));
  await app.reload(page);
  await runSlowly();
  await app.button(page, "Use it").click();
  await app.load(page, GLIDER);
  await page.locator("#universe").evaluate((life) => life.step(4));
  await app.expectStats(page, { engine: "gpu", population: 5n, generation: 4n });

  await app.fromMenu(page, "Performance");
  expect(await page.getByRole("radio", { name: "GPU" }).isChecked()).toBe(true);
  expect(await page.evaluate(() => localStorage.getItem("boundless.1.engine"))).toBe(null);
  await app.button(page, "Measure this device").click();
  await expect
    .poll(() => page.locator("[data-measurement] dd").allInnerTexts(), { timeout: 100_000 })
    .toEqual(Array(3).fill(expect.stringMatching(/^[\d.]+ [bm]illion$/)));
  expect(await violations(page, ".panel")).toEqual([]);
  await app.expectStats(page, { generation: 4n });
});
