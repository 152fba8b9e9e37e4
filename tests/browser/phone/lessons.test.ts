// The introduction and the teaching overlay, by touch.

import { BLINKER, button, expectStats, expectText, load, openApp, reload, stats } from "../support/app.ts";
import { expect, test } from "../support/harness.ts";
import { expectInTheClear, spotOf, swipe, tapInMenu, UPRIGHT } from "./support.ts";

const press = (page, name) => page.locator(".welcome").getByRole("button", { name, exact: true }).tap();
const says = (page, text) => expectText(page, ".welcome", text);
const expectSpeed = (page, speed) =>
  expect.poll(() => page.locator(".speed label input").first().inputValue()).toBe(speed);

async function reachSecondLesson(page) {
  for (const name of ["Show me", "Step", "Next"]) await press(page, name);
  await says(page, "Add a cell in the marked square");
}

test("with the overlay on, a tap gives a cell's reason, and only a second changes it", async ({ visit }) => {
  const page = await openApp(visit, BLINKER, UPRIGHT);
  await tapInMenu(page, "teaching");
  await expectText(page, ".remark", "Tap a cell");
  await page.touchscreen.tap(...(await spotOf(page, 0, 0)));
  await expectText(page, ".remark", /loneliness.*Tap again/);
  const middle = await spotOf(page, 1, 0);
  await page.touchscreen.tap(...middle);
  await expectText(page, ".remark", "Survives");
  expect((await stats(page)).population).toBe(3n);
  await page.touchscreen.tap(...middle);
  await expectStats(page, { population: 2n });
  await expectText(page, ".remark", "Stays empty");
});

test("the second lesson reports only births that happened", async ({ visit }) => {
  const page = await openApp(visit, undefined, UPRIGHT);
  await reachSecondLesson(page);
  const step = () => page.locator(".bar [data-action=step]").tap();
  await step();
  await says(page, "Nothing was born");
  await press(page, "Start again");
  await says(page, "Add a cell");
  await page.touchscreen.tap(...(await spotOf(page, 2, 2)));
  await says(page, "three cells in a row");
  await step();
  await says(page, "no longer the lesson's cells");
  await press(page, "Start again");
  await says(page, "Add a cell");
  await page.touchscreen.tap(...(await spotOf(page, 1, 0)));
  await press(page, "Step");
  await says(page, "Two cells were born");
});

test("the greeting survives a swipe, and so does a lesson", async ({ visit }) => {
  const page = await openApp(visit, undefined, { ...UPRIGHT, reducedMotion: "reduce" });
  const { population } = await stats(page);
  await swipe(page, [60, 140], [200, 0]);
  await expect.poll(async () => (await stats(page)).population).toBeGreaterThan(population);
  await reachSecondLesson(page);
  await swipe(page, [60, 200], [100, 0]);
  await says(page, /2 of 4.*three cells in a row/s);
  await expectSpeed(page, "4");
  await load(page, BLINKER);
  await page.locator(".welcome").waitFor({ state: "detached" });
  await expectSpeed(page, "15");
});

test("a lesson survives a reload, drawn on or not, and still gives the speed back", async ({ visit }) => {
  const page = await openApp(visit, undefined, UPRIGHT);
  await reachSecondLesson(page);
  await reload(page);
  await says(page, /2 of 4.*Add a cell/s);
  await press(page, "Add it");
  await says(page, "Now the two marked squares");
  await reload(page);
  await says(page, /2 of 4.*Now the two marked squares/s);
  await expectSpeed(page, "4");
  await button(page, "Dismiss the introduction").tap();
  await expectSpeed(page, "15");
});

test("the last lesson keeps its glider in view, and gives the speed back", async ({ visit }) => {
  const page = await openApp(visit, undefined, UPRIGHT);
  await reachSecondLesson(page);
  for (const name of ["Add it", "Step", "Next", "Step", "Next", "Play"]) await press(page, name);
  await says(page, "This is a glider");
  await page.locator(".bar [data-action=play]").tap();
  await reload(page);
  await says(page, "4 of 4");
  await button(page, "Dismiss the introduction").tap();
  await expectSpeed(page, "15");
  await page.evaluate(() => universe.step(4000));
  await expect.poll(() => page.evaluate(() => universe.view.x)).toBeGreaterThan(900n);
  await expectInTheClear(page);
  await load(page, BLINKER);
  await expect.poll(() => page.locator("[data-action=follow]").getAttribute("aria-pressed")).toBe("false");
});
