// Where the camera goes when the pattern is far away, gone or replaced.

import { button, expectStats, expectText, expectToast, load, openApp, view } from "../support/app.ts";
import { fingers, frames, GUN } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";
import { expectInTheClear, painted, swipe, tapInMenu, UPRIGHT } from "./support.ts";

const zoomOf = async (page) => (await view(page)).zoom;
const zoomTo = (page, zoom) => page.evaluate((zoom) => Object.assign(universe, { view: { zoom } }).id, zoom);

test("a lock from a census row outlasts its sheet, a pinch and a turn of the phone", async ({ visit }) => {
  const page = await openApp(visit, "bo$2bo$3o!", UPRIGHT);
  await tapInMenu(page, "identify");
  await button(page, "Lock on to Glider").tap();
  await page.locator(".lock").waitFor();
  await expectInTheClear(page);
  await button(page, "Close").tap();
  await page.locator(".panel").waitFor({ state: "detached" });
  const hand = await fingers(page);
  await hand.down({ x: 100, y: 300 }, { x: 300, y: 300 });
  await hand.move({ x: 150, y: 310 }, { x: 250, y: 310 });
  await hand.up();
  await expect.poll(() => zoomOf(page)).toBeLessThan(16);
  await page.setViewportSize({ width: 844, height: 390 });
  await page.evaluate(() => universe.step(4000));
  await expect.poll(async () => (await view(page)).x).toBeGreaterThan(990n);
  await expectInTheClear(page);
  await expectText(page, ".lock", "Locked on to Glider");
});

test("zooming in from a fit of a gun at 2^40 ends on its gliders", async ({ visit }) => {
  const page = await openApp(visit, GUN);
  await page.evaluate(() => universe.goTo(2n ** 40n));
  await page.keyboard.press("f");
  await expect.poll(() => zoomOf(page)).toBeLessThan(1e-8);
  for (let press = 0; press < 33; press++) await page.keyboard.press("]");
  expect(await zoomOf(page)).toBeGreaterThan(8);
  // An older frame, which shows nothing at this zoom, may be there first.
  await frames(page);
  await expect.poll(() => painted(page)).not.toBeNull();
});

test("Clear comes close enough to draw, and Undo goes back to the view before", async ({ visit }) => {
  const page = await openApp(visit, GUN, UPRIGHT);
  await zoomTo(page, 5);
  const before = await view(page);
  await tapInMenu(page, "clear");
  await expect.poll(() => zoomOf(page)).toBe(16);
  await page.touchscreen.tap(200, 400);
  await expectStats(page, { population: 1n });
  for (const population of [0n, 36n]) {
    await page.locator(".bar [data-action=undo]").tap();
    await expectStats(page, { population });
  }
  await expect.poll(() => view(page)).toEqual(before);
});

test("drawing from too far out says so, and offers to come closer", async ({ visit }) => {
  const page = await openApp(visit, "x = 0, y = 0\n!", UPRIGHT);
  await zoomTo(page, 0.01);
  await swipe(page, [100, 400], [100, 0]);
  await expectToast(page, "too small to draw on");
  await page.locator(".toast").getByRole("button", { name: "Zoom in" }).tap();
  await page.locator(".toast").waitFor({ state: "detached" });
  await page.touchscreen.tap(200, 400);
  await expectStats(page, { population: 1n });
});

test("undoing and redoing the opening of a distant pattern shows each in turn", async ({ visit }) => {
  const page = await openApp(visit, GUN, UPRIGHT);
  await load(page, "#CXRLE Pos=1000000,-5000\n3o!");
  await page.locator(".bar [data-action=undo]").tap();
  await expectStats(page, { population: 36n });
  await expectInTheClear(page, 300);
  await page.evaluate(() => universe.redo());
  await expect.poll(async () => (await view(page)).x).toBe(1000001n);
});
