import { readFileSync } from "node:fs";
import {
  button,
  downloaded,
  drop,
  expectText,
  expectToast,
  fromMenu,
  GLIDER,
  openApp,
  ready,
  reload,
} from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const NATIVE = JSON.parse(readFileSync(new URL("../../../src/search/samples/report-1.json", import.meta.url), "utf8"));

const soups = async (page) => Number((await page.locator("[data-figure=soups] dd").innerText()).replaceAll(",", ""));
const text = async (page, name) => (await downloaded(page, () => button(page, name).click())).bytes.toString();

async function start(page, fields) {
  for (const [name, value] of Object.entries(fields)) await page.locator(`.panel [name=${name}]`).fill(value);
  await page.locator(".panel form .primary").click();
}

test("a search finds what the command does, and each find opens its soup", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await fromMenu(page, "Soup search");
  await start(page, { rule: "B2/S/C3" });
  await expectText(page, ".panel [role=alert]", "two states");
  expect(await violations(page, ".panel")).toEqual([]);
  await start(page, { rule: "Life", seed: "boundless", soups: "20" });
  await button(page, "Carry on").waitFor();
  expect({ ...JSON.parse(await text(page, "Report as JSON")), seconds: NATIVE.seconds }).toEqual(NATIVE);
  expect(await text(page, "Census as CSV")).toContain(
    `\nxs4_33,block,${NATIVE.census.find(({ name }) => name === "block").count},boundless0\n`,
  );

  const shown = await page.locator(".finds > li").evaluateAll((cards) => cards.map((card) => card.dataset.apgcode));
  const counts = shown.map((code) => NATIVE.census.find(({ apgcode }) => apgcode === code).count);
  expect(counts).toEqual(NATIVE.census.map(({ count }) => count).reverse());
  await page.locator("[data-apgcode=xq4_153] animate").waitFor({ state: "attached" });
  expect(await violations(page, ".panel")).toEqual([]);

  await page.locator("[data-apgcode=xs8_6996] .tile").click();
  await expectToast(page, "Pond appears at generation");
  const [toast, panel] = await Promise.all([".toast", ".panel"].map((card) => page.locator(card).last().boundingBox()));
  expect(toast.x + toast.width).toBeLessThanOrEqual(panel.x);
  const life = page.locator("#universe");
  const ponds = () =>
    life.evaluate(async (life) => {
      const cells = [...(await life.cells())];
      const alive = new Set(cells.map(({ x, y }) => `${x},${y}`));
      const pond = ["?....?", "..oo..", ".o..o.", ".o..o.", "..oo..", "?....?"];
      const fits = (x, y, letter) => letter === "?" || alive.has(`${x},${y}`) === (letter === "o");
      const isPond = ({ x, y }) =>
        pond.every((row, j) => [...row].every((letter, i) => fits(Number(x) + i - 2, Number(y) + j - 1, letter)));
      return cells.filter(isPond).length;
    });
  const after = await ponds();
  await life.evaluate(async (life) => life.goTo((await life.stats()).generation - 1n));
  expect(await ponds()).toBe(after - 1);

  await page.getByLabel("Longest-lived soups").check();
  const [{ seed, lifespan }] = NATIVE.longestLived;
  await page.locator(`[data-soup=${seed}] .tile`).click();
  await expectText(page, "body", `Soup ${seed}`);
  await button(page, "Pause").waitFor();
  await life.evaluate((life) => life.pause().then(() => life.goTo(0)));
  expect(await life.evaluate(async (life) => `${(await life.identify()).settlesAt}`)).toBe(lifespan);
});

test("the rule in force is searched, be it of long range or from a file", async ({ visit }) => {
  const page = await openApp(visit, "x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM\no!", PHONE);
  await fromMenu(page, "Soup search");
  await start(page, { seed: "boundless", soups: "40" });
  await button(page, "Carry on").waitFor();
  await page.locator(".finds > li[data-apgcode^=xq] .tile").first().click();
  await expectToast(page, /Spaceship of period \d+ appears/);
  const [words, offer] = await Promise.all(
    ["p", ".button"].map((part) => page.locator(`.toast > ${part}`).last().boundingBox()),
  );
  expect(words.width).toBeGreaterThan(offer.width);

  await drop(page, "Mine.rule", "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n100000");
  await expectToast(page, "Mine");
  await fromMenu(page, "Soup search");
  await button(page, "New search").click();
  await start(page, { rule: "Mine", soups: "2" });
  await expectText(page, ".search-name", "B/S1234V");
});

test("a search runs on behind a closed panel, stops, and carries on after a reload", async ({ visit }) => {
  const page = await openApp(visit, GLIDER, { ...PHONE, viewport: { width: 844, height: 390 } });
  await fromMenu(page, "Soup search");
  await start(page, { seed: "again" });
  await expect.poll(() => soups(page)).toBeGreaterThan(0);
  // The form had to be scrolled, but Stop is in sight.
  expect(await page.locator(".sheet-body").evaluate((body) => body.scrollTop)).toBe(0);
  await page.setViewportSize(PHONE.viewport);
  await page.locator(".panel .sheet-head button").click();
  await button(page, "Stop the search").click();
  await page.locator(".search-reminder").waitFor({ state: "detached" });
  await fromMenu(page, "Soup search");
  const found = await soups(page);

  await fromMenu(await reload(page), "Soup search");
  expect(await soups(page)).toBe(found);
  await button(page, "Carry on").click();
  await expect.poll(() => soups(page)).toBeGreaterThan(found);
  await button(page, "New search").click();
  await button(page, /^Delete the search .* again$/).click();
  await page.locator(".searches").waitFor({ state: "detached" });
  await page.locator(".toasts").getByRole("button", { name: "Undo" }).click();
  await expectText(page, ".searches", "B3/S23 · C1 · again");
});

test("the single file searches from disk, and sets aside soups that explode", async ({ visit }) => {
  const page = await ready(
    await visit(new URL("../../../dist/boundless.html", import.meta.url).href, { locale: "zh-CN" }),
  );
  await fromMenu(page, "随机汤搜索");
  await start(page, { rule: "B2/S", soups: "3" });
  await expectText(page, ".set-aside", "有 3 个爆炸");
});
