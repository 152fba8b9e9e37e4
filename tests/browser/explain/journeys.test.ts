// Whole visits, by a newcomer and by a teacher, with nothing but what the page offers.

import { button, expectStats, expectToast, fromMenu, pixelOf, ready, stats, view } from "../support/app.ts";
import { fingers } from "../support/embed.ts";
import { expect, PHONE, test } from "../support/harness.ts";
import { expectText } from "./support.ts";

const ACROSS = { width: 3n, height: 1n };
const UPRIGHT = { width: 1n, height: 3n };

test("a newcomer on a phone draws, pinches, plays, finds a gun and sends a link", async ({ visit }) => {
  const page = await ready(await visit("", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] }));
  await expectText(page, ".welcome", "Conway's Game of Life");
  await button(page, "Dismiss the introduction").tap();
  await page.locator("[data-action=menu]").tap();
  await page.locator("[data-action=clear]").tap();
  await expectStats(page, { population: 0n });

  const hand = await fingers(page);
  const { zoom } = await view(page);
  await hand.down({ x: 160, y: 400 }, { x: 230, y: 400 });
  for (const spread of [20, 40, 70]) await hand.move({ x: 160 - spread, y: 400 }, { x: 230 + spread, y: 400 });
  await hand.up();
  await expect.poll(async () => (await view(page)).zoom).toBeGreaterThan(2 * zoom);

  const centre = await view(page);
  const at = async (offset) => {
    const [x, y] = await pixelOf(page, Number(centre.x) + offset, Number(centre.y));
    return { x, y };
  };
  const [from, to] = [await at(-1), await at(1)];
  await hand.down(from);
  await hand.move(to);
  await hand.up();
  await expectStats(page, { population: 3n, bounds: ACROSS });
  await page.locator(".bar [data-action=play]").tap();
  await expectStats(page, { population: 3n, bounds: UPRIGHT });

  await button(page, "Library").tap();
  await button(page, "Guns").tap();
  await page.getByRole("button", { name: /^Gosper glider gun/ }).tap();
  await expect.poll(async () => (await stats(page)).population).toBeGreaterThan(60n);

  await button(page, "Share").tap();
  await button(page, "Copy link").tap();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain("pattern=gosper-glider-gun");
  const friend = await ready(await visit(await copied(), PHONE));
  await expectText(friend, ".identity", "Gosper glider gun");
});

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
