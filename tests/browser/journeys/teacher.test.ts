import { BLINKER, button, expectStats, expectText, expectToast, fromMenu, openApp, ready } from "../support/app.ts";
import { expect, test } from "../support/harness.ts";

const ACROSS = { width: 3n, height: 1n };
const UPRIGHT = { width: 1n, height: 3n };

/** Opens a prepared link, and then the same page again with the server gone. */
async function offlineLesson({ host, visit }, locale) {
  const site = await host();
  const page = await ready(
    await visit(`${site.url}#v=1&pattern=blinker&speed=60`, { serviceWorkers: "allow", locale }),
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await page.reload();
  await expectStats(await ready(page), { generation: 0n, bounds: ACROSS });
  return page;
}

test("a teacher, offline, steps a blinker both ways and watches Diehard die", async ({ host, visit }) => {
  const page = await offlineLesson({ host, visit }, "en-US");
  await fromMenu(page, "Why cells change");
  await expectText(page, ".legend", "Dies of loneliness: only 1 neighbour");
  await page.locator(".bar [data-action=step]").click();
  await expectStats(page, { generation: 1n, bounds: UPRIGHT });
  await page.locator(".bar [data-action=step-back]").click();
  await expectStats(page, { generation: 0n, bounds: ACROSS });

  await button(page, "Library").click();
  await button(page, "Methuselahs").click();
  await page.getByRole("button", { name: /^Diehard/ }).click();
  await expectStats(page, { population: 7n });
  await fromMenu(page, "Population graph");
  await page.locator(".bar [data-action=play]").click();
  await expectToast(page, "It died out at generation 130.");
  await expectStats(page, { generation: 130n, population: 0n });
  await expectText(page, ".graph .levels", /^40\s+0$/);
  await expectText(page, ".graph .span", /^0\s+130$/);
});

test("the teacher does it all again by keyboard alone, in Chinese", async ({ host, visit }) => {
  const page = await offlineLesson({ host, visit }, "zh-CN");
  const { keyboard } = page;
  await keyboard.press("e");
  await expectText(page, ".legend", "死于孤独：只有 1 个邻居");
  await keyboard.press("Space");
  await expectStats(page, { generation: 1n, bounds: UPRIGHT });
  await keyboard.press("Backspace");
  await expectStats(page, { generation: 0n, bounds: ACROSS });
  await keyboard.press("k");
  await expectText(page, ".remark", "此处");
  await keyboard.press("k");

  await keyboard.press("l");
  await keyboard.insertText("顽固");
  await keyboard.press("Enter");
  await expectStats(page, { population: 7n });
  await keyboard.press("Shift+G");
  await keyboard.press("Enter");
  await expectToast(page, "它在第 130 代消亡。");
  await expectStats(page, { generation: 130n, population: 0n });
  await expectText(page, ".graph", "细胞数图表");
});

test("a class changes its mind about a rule, and the search is in the one that it ends with", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  const searched = () => page.locator("[data-panel=search] [name=rule]").inputValue();
  await fromMenu(page, "Soup search");
  await expect.poll(searched).toBe("B3/S23");
  await fromMenu(page, "Rule");
  await button(page, "Birth with 6").click();
  await expectStats(page, { rule: "B36/S23" });
  await fromMenu(page, "Soup search");
  await expect.poll(searched).toBe("B36/S23");
  await page.locator("#universe").evaluate((life) => life.load("x = 2, y = 1, rule = /2/3\n2A!"));
  await expect.poll(searched).toBe("B3/S23");
  await expectText(page, "[data-panel=search]", "more than two states");
  await page.locator("#universe").evaluate((life) => life.load("x = 2, y = 1, rule = WireWorld\n2C!"));
  await fromMenu(page, "Rule");
  await expectText(page, ".rule-toggles", "Choose Life below");
});
