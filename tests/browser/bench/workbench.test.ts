import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { outOfReach, SIDEWAYS, UPRIGHT } from "../phone/support.ts";
import {
  button,
  expectStats,
  expectText,
  expectToast,
  GLIDER,
  openApp,
  paste,
  pixelOf,
  reload,
} from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { expect, test } from "../support/harness.ts";

const CROSSING = "bo$o$3o!";
const SAMPLE = JSON.parse(readFileSync(new URL("samples/shelf-1.json", import.meta.url), "utf8"));

function look(page: Page, x: number, y: number): Promise<unknown> {
  return page
    .locator("#universe")
    .evaluate((life, [x, y]) => void Object.assign(life, { view: { x: BigInt(x), y: BigInt(y), zoom: 12 } }), [x, y]);
}

function step(page: Page, generations: number): Promise<unknown> {
  return page.locator("#universe").evaluate((life, generations) => life.step(generations), generations);
}

test("a selected glider is rewound along its lane, and says what it would hit while it is dragged", async ({
  visit,
}) => {
  const page = await openApp(visit, "bo$2bo$3o7$9b2o$9b2o!");
  await look(page, 5, 5);
  await page.keyboard.press("3");
  await page.mouse.move(...(await pixelOf(page, 0, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, 2, 2)));
  await page.mouse.up();
  await expectText(page, ".bench-card", /Leaves nothing, at generation 26\s+lane 0 · timing −5 · c\/4 diagonal/);
  for (const key of "{{{{{}") await page.keyboard.press(key);
  await expectText(page, ".bench-card", /Leaves nothing, at generation 30\s+lane 0 · timing −1 /);
  await expectStats(page, { generation: 0n, population: 9n, bounds: { x: -1n, y: -1n } });

  await page.mouse.move(...(await pixelOf(page, 0, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, 12, 0)));
  await expectText(page, ".bench-card", /Nothing collides\s+lane 12 /);
  await page.mouse.up();

  await page.keyboard.press("ControlOrMeta+A");
  await expectText(page, ".course", "2 pieces");
  await page.keyboard.press("ControlOrMeta+K");
  await expectText(page, ".dock", /^$/);
});

test("every collision of two gliders is tried from the keyboard, and a chosen one does as it says", async ({
  visit,
}) => {
  const page = await openApp(visit, GLIDER);
  await look(page, 0, 0);
  await page.mouse.move(...(await pixelOf(page, 14, 1)));
  await paste(page, CROSSING);
  await expectText(page, ".forecast", "Leaves 6 blinkers, at generation 38");
  // The answer goes with the very move that outdates it.
  const afterMove = await page.evaluate(async () => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp" }));
    await new Promise((resolve) => setTimeout(resolve));
    return document.querySelector(".forecast").textContent;
  });
  expect(afterMove).toBe("Looking ahead…");

  await page.keyboard.press("Shift+T");
  await expect
    .poll(() => page.locator(".tried").allInnerTexts(), { timeout: 60_000 })
    .toEqual([expect.stringMatching(/ (\d+) of \1 /)]);
  const names = (await page.locator(".outcomes b").allTextContents()).slice(0, 7);
  expect(names.sort()).toEqual(["a beehive", "a blinker", "a block", "a glider", "a pond", "an eater 1", "nothing"]);
  expect([...(await violations(page, ".panel")), ...(await violations(page, ".bench-card"))]).toEqual([]);

  for (const [name, population] of [
    ["a pond", 8n],
    ["an eater 1", 7n],
  ] as const) {
    await page.locator(".outcomes .tile", { has: page.getByText(name, { exact: true }) }).press("Enter");
    await expectText(page, ".forecast", `Leaves ${name}, at generation`);
    await expectStats(page, { generation: 0n, population: 10n });
    await step(page, 100);
    await expectStats(page, { generation: 100n, population });
  }
});

test("beside a gun the card tells of the part, and on a phone on its side it leaves room for the cells", async ({
  visit,
}) => {
  const gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";
  const page = await openApp(visit, `${gun}32$bo$2bo$3o7$9b2o$9b2o!`, SIDEWAYS);
  await page.keyboard.press("Shift+H");
  await look(page, 1, 43);
  await page.keyboard.press("3");
  await page.mouse.move(...(await pixelOf(page, 0, 40)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, 2, 42)));
  await page.mouse.up();
  await expectText(page, ".forecast", "Leaves nothing new (1 destroyed), at generation 26");
  const [states, bar] = await Promise.all(
    [".state-bar", ".editor-bar"].map((card) => page.locator(card).boundingBox()),
  );
  expect(Math.abs(states.y - bar.y)).toBeLessThan(10);
  expect(await outOfReach(page, ".dock")).toEqual([]);
});

test("on a phone, the shelf opens what version 1 stored, and keeps a part between visits", async ({ visit }) => {
  const page = await openApp(visit, "2o$2o!", UPRIGHT);
  await page.evaluate(
    (sample) => Object.assign(localStorage, sample, { "boundless.part.1.damaged": "{" }) && null,
    SAMPLE,
  );
  await look(page, -8, -8);
  await paste(page, `#N Scout\n${GLIDER}`);
  await button(page, "Forward one phase").tap();
  await expectText(page, ".course", "lane 0 · timing 30");
  expect(await outOfReach(page, ".bench-card")).toEqual([]);
  await button(page, "Try every lane and timing").tap();
  await expectText(page, ".outcomes b", "4 beehives");
  await page.getByRole("radio", { name: "Shelf" }).tap();
  await page.locator(".panel [data-action=keep-part]").tap();
  await button(page, "Keep").tap();
  await expectToast(page, "Scout is on the shelf.");

  await reload(page);
  await page.keyboard.press("Shift+W");
  await expectText(page, ".kept-parts b", /^Scout\n<b>Fishhook<\/b>$/);
  expect(await violations(page, ".panel")).toEqual([]);
  await button(page, "Remove Scout").tap();
  await expectText(page, ".kept-parts b", /^<b>Fishhook<\/b>$/);
  await look(page, 20, 20);
  await button(page, "<b>Fishhook</b>").tap();
  await page.locator("[data-action=stamp]").tap();
  await expectStats(page, { population: 11n });
});
