// Making a story in the app.

import { button, expectStats, expectText, fromMenu, openApp, reload, view } from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { GUN } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

const expectList = (page, ...rows) =>
  expect
    .poll(async () => (await page.locator(".scene-head .grow").allInnerTexts()).map((row) => row.replace("\n", ": ")))
    .toEqual(rows);

test("scenes are added, edited, reordered and previewed, and undo and a reload keep them", async ({ visit }) => {
  const page = await openApp(visit, GUN, { reducedMotion: "reduce" });
  await fromMenu(page, "Story");
  await button(page, "Add scene").click();
  await page.getByLabel("Caption").fill("<i>A gun</i>");
  await page.evaluate(() => universe.step(6).then(() => void Object.assign(universe, { view: { x: 2n ** 60n } })));
  await expectText(page, ".readout", "6");
  await button(page, "Add scene").click();
  await expectList(page, "<i>A gun</i>: Generation 0", "No caption: Generation 6");
  await page.getByLabel("Name, for links").fill("far");
  await page.getByLabel("Caption").fill("Nothing");

  await button(page, "Move earlier").press("Enter");
  await expectList(page, "Nothing: Generation 6 · far", "<i>A gun</i>: Generation 0");
  await expect.poll(() => page.evaluate(() => document.activeElement.title)).toBe("Move earlier");
  expect(await violations(page, "#chrome")).toEqual([]);
  await button(page, "Delete the scene").click();
  await expectList(page, "<i>A gun</i>: Generation 0");
  await page.evaluate(() => Promise.all([universe.undo(), universe.undo()]));
  await expectList(page, "<i>A gun</i>: Generation 0", "Nothing: Generation 6 · far");

  await page.locator(".scene-head").first().click();
  await expectStats(page, { generation: 0n });
  await page.getByLabel("Rest (s)").fill("0");
  await page.evaluate(() => universe.step(2));
  await expectText(page, ".readout", "2");
  await button(page, "Use this view").click();
  await expectList(page, "<i>A gun</i>: Generation 2", "Nothing: Generation 6 · far");
  await button(page, "Preview").click();
  await expectText(page, ".story-card [aria-live]", "Nothing");
  await expectStats(page, { generation: 6n });
  await expect.poll(async () => (await view(page)).x > 2n ** 59n).toBe(true);
  await button(page, "Preview").waitFor();

  await reload(page);
  await expectText(page, ".story-card [aria-live]", "A story in 2 scenes");
  await page.keyboard.press("PageDown");
  await expectText(page, ".story-card [aria-live]", "<i>A gun</i>");
  await expectStats(page, { generation: 2n });
});
