import axe from "axe-core";
import {
  BLINKER,
  button,
  downloaded,
  expectStats,
  expectText,
  expectToast,
  fromMenu,
  load,
  openApp,
  pixelOf,
  stats,
} from "../support/app.ts";
import { expect, test } from "../support/harness.ts";
import { overlaidAt } from "./support.ts";

const DIEHARD = "6bo$2o$bo3b3o!";

const csvOf = async (page) =>
  String((await downloaded(page, () => button(page, "Download the graph as CSV").click())).bytes);

test("the graph records a run, moves along the timeline and is exported", async ({ visit }) => {
  const page = await openApp(visit, "b2o$2o$bo!");
  await fromMenu(page, "Population graph");
  await page.locator("#universe").focus();
  for (const generation of [1, 2, 3, 4]) {
    await page.keyboard.press("Space");
    await expectText(page, "[data-reading=generation]", String(generation));
  }
  expect(await csvOf(page)).toBe("generation,population\n0,5\n1,6\n2,7\n3,9\n4,8\n");

  const line = () => page.locator(".graph polyline").getAttribute("points");
  expect(await line()).toMatch(/^0,44\.5 /);
  await button(page, "Log").click();
  await expect.poll(line).toMatch(/^0,22\.2 /);

  const { x, y, width, height } = await page.locator(".graph .area").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expectStats(page, { generation: 2n });
  await page.keyboard.press("ArrowLeft");
  await expectStats(page, { generation: 1n });

  await load(page, BLINKER);
  expect(await csvOf(page)).toBe("generation,population\n0,3\n");
});

test("the generations that a jump skipped are filled in", async ({ visit }) => {
  const page = await openApp(visit, DIEHARD);
  await page.locator("#universe").evaluate((life) => life.step(130));
  await page.keyboard.press("Shift+G");
  await expect.poll(async () => (await csvOf(page)).split("\n").length).toBe(133);
  expect(await csvOf(page)).toMatch(/^generation,population\n0,7\n1,8\n.*\n129,2\n130,0\n$/s);
});

test("a pattern that dies out stops there by itself, at any speed", async ({ visit }) => {
  const page = await openApp(visit, DIEHARD);
  await page.locator("#universe").evaluate((life) => {
    life.setAttribute("speed", "max");
    life.play();
  });
  await expectToast(page, "It died out at generation 130.");
  await expectStats(page, { generation: 130n, population: 0n });
});

test("the teaching overlay marks and explains each change, in the current rule", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  await page.keyboard.press("e");
  await expectText(
    page,
    ".legend",
    /Born: 3 neighbours.*×2.*Survives: it has 2 neighbours.*×1.*loneliness: only 1 neighbour\s+×2/s,
  );
  const marked = async (x, y) => overlaidAt(page, await pixelOf(page, x, y));
  await expect.poll(() => marked(0, 0)).toBe(true);
  expect([await marked(3, 0), await marked(1, 2)]).toEqual([true, false]);
  await page.mouse.move(...(await pixelOf(page, 0, -1)));
  await expectText(page, ".remark", "Stays empty: no birth with 2 neighbours");

  await page.keyboard.press("Space");
  await expect.poll(() => marked(1, 2)).toBe(true);
  await load(page, `x = 3, y = 1, rule = B2/S\n${BLINKER}`);
  await expectText(page, ".legend", /Born: 2 neighbours.*×4.*no cell survives with 1 or 2 neighbours\s+×3/s);
  await load(page, "x = 3, y = 1, rule = /2/3\nABA!");
  await expectText(page, ".legend", /Born: 2 neighbours.*×2.*Dies.*×2.*Fades.*×1/s);
  await load(page, "x = 4, y = 1, rule = WireWorld\nBA2C!");
  await expectText(page, ".legend", /becomes a tail.*×1.*becomes wire.*×1.*becomes a head.*×1.*0 heads stays wire/s);
  await expect.poll(() => marked(2, 0)).toBe(true);
  await load(page, BLINKER);

  await page.locator("#universe").evaluate((life) => Object.assign(life, { view: { ...life.view, zoom: 2 } }));
  await button(page, "Zoom in to see each cell's neighbours").click();
  await page.locator(".legend").waitFor();
  await button(page, "Hide the explanations").click();
  await expect.poll(() => marked(0, 0)).toBe(false);
});

test("the teaching overlay does not flicker during a run", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  await page.keyboard.press("e");
  await expectText(page, ".legend", "Survives");
  const middle = await pixelOf(page, 1, 0);
  await expect.poll(() => overlaidAt(page, middle)).toBe(true);
  await page.keyboard.press("Enter");
  do expect(await overlaidAt(page, middle)).toBe(true);
  while ((await stats(page)).generation < 20n);
});

test("axe-core finds nothing in a census, a lock, the graph and the legend, in any theme", async ({ visit }) => {
  const page = await openApp(visit, "3o8bo$12bo$10b3o!", { reducedMotion: "reduce" });
  for (const key of ["Shift+G", "e", "i"]) await page.keyboard.press(key);
  await page.locator("[data-apgcode=xp2_7] .menu-row").click();
  await button(page, "Lock on to Glider").click();
  await page.locator(".lock").waitFor();
  await page.evaluate(axe.source);
  for (const theme of ["light", "dark", "contrast"]) {
    const { violations } = await page.evaluate((theme) => {
      document.documentElement.dataset.theme = theme;
      return window.axe.run(".panel, .lessons, .lock", { resultTypes: ["violations"] });
    }, theme);
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${theme} ${id}: ${node.html}`))).toEqual([]);
  }
});
