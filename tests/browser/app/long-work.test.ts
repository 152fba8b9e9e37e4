// Work that takes long: it can be stopped, it keeps within the memory limit, and commands never vanish behind it.

import { button, drop, expectStats, expectText, expectToast, GLIDER, openApp, pixelOf, stats } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect, test } from "../support/harness.ts";

/** Long parallel lines at uneven distances: a small file, until it is crossed with itself. */
const LINES = `${Array.from({ length: 10_000 }, (_, i) => `200000o${2 + (((i * i * 7919 + i) % 9973) % 23)}$`).join("\n")}!`;
/** Chaos on a torus, which no engine can skip through. */
const ENDLESS = "x = 3, y = 3, rule = B2/S0:T300,301\nb2o$2o$bo!";

const withLimit = (mebibytes) => ({
  prepare: (page) => page.addInitScript((limit) => localStorage.setItem("boundless.1.memory", limit), `${mebibytes}`),
});

async function crossLines(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("#universe").focus();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+C");
  await expectToast(page, /Copied/);
  await page.keyboard.press("ControlOrMeta+V");
  await page.locator("[data-action=end-paste]").waitFor();
  await page.keyboard.press(">");
  await page.keyboard.press("D");
}

async function startJump(page) {
  await page.locator("#universe").evaluate((life) => {
    window.jumped = life.step(2n ** 40n);
  });
  await page.locator(".jump progress").waitFor();
}

test("a stamp past the memory limit is refused by name, and changes nothing", async ({ visit }) => {
  const page = await openApp(visit, LINES, withLimit(64));
  const { population } = await stats(page);
  await crossLines(page);
  await expectToast(page, /memory limit of 64 MiB/);
  expect(await stats(page)).toMatchObject({ population });
  await button(page, "Change limit").click();
  const held = await page.locator(".panel dt:text-is('Memory') + dd").innerText();
  expect(Number.parseFloat(held)).toBeGreaterThan(32);
  expect(Number.parseFloat(held)).toBeLessThan(100);
});

test("a long edit shows that it is working, and can be cancelled", async ({ visit }) => {
  const desk = await Desk.open(visit, "x = 2, y = 2, rule = B2/S\n2o$o!");
  await desk.selectAll();
  await desk.choose("More", "advance-by");
  await desk.submit({ count: "2^40" });
  await desk.page.locator(".jump").getByRole("button", { name: "Cancel" }).click();
  await desk.page.locator(".jump").waitFor({ state: "detached" });
  await desk.shows("0,0 2o$o!");
  expect(await desk.page.locator(".toasts").innerText()).not.toMatch(/memory|cancel/i);
});

test("drawing during a long jump stops it, and draws", async ({ visit }) => {
  const page = await openApp(visit, ENDLESS);
  await page.keyboard.press("1");
  const at = await pixelOf(page, 0, 0);
  await startJump(page);
  await page.mouse.click(...at);
  const reached = await page.evaluate(() => window.jumped);
  expect(reached).toBeLessThan(2n ** 40n);
  const { population } = await stats(page);
  await page.keyboard.press("ControlOrMeta+Z");
  await expect.poll(async () => ((await stats(page)).population - population) ** 2n).toBe(1n);
  await expectStats(page, { generation: reached });
});

test("a command that must wait for a long jump says so, and runs when it is stopped", async ({ visit }) => {
  const page = await openApp(visit, ENDLESS);
  await startJump(page);
  await page.locator("#universe").evaluate((life) => {
    window.exported = life.export();
  });
  await expectText(page, ".jump", /waiting/);
  await page.keyboard.press("Escape");
  expect(await page.evaluate(() => window.exported)).toContain("B2/S0:T300,301");
});

test("a refused file leaves a long jump running, and a good one ends it", async ({ visit }) => {
  const page = await openApp(visit, ENDLESS);
  await startJump(page);
  await drop(page, "notes.txt", "Nothing to see here");
  await expectToast(page, /no pattern was found/i);
  expect(await page.evaluate(() => Promise.race([window.jumped, "running"]))).toBe("running");
  await drop(page, "glider.rle", GLIDER);
  await expectStats(page, { population: 5n });
});

test("Identify says that it waits for a long jump, and can stop it", async ({ visit }) => {
  const page = await openApp(visit, ENDLESS);
  await startJump(page);
  await page.keyboard.press("I");
  await button(page, "Stop the jump here").click();
  expect(await page.evaluate(() => window.jumped)).toBeLessThan(2n ** 40n);
});

test("analysis runs in a second worker, whose death leaves the pattern alone", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const engine = page.workers()[0];
  await page.keyboard.press("I");
  await expectText(page, ".panel", /spaceship/i);
  const others = page.workers().filter((worker) => worker !== engine);
  expect(others).toHaveLength(1);
  await Promise.all([others[0].waitForEvent("close"), others[0].evaluate(() => void setTimeout(() => self.close()))]);
  await page.locator("#universe").evaluate((life) => life.load("3o!"));
  await expectText(page, ".panel", /oscillator/i);
  expect(page.workers()).toContain(engine);
});
