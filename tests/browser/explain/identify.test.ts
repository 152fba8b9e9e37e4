import {
  BLINKER,
  button,
  expectStats,
  expectText,
  expectToast,
  GLIDER,
  load,
  openApp,
  pixelOf,
  view,
} from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { expect, test } from "../support/harness.ts";
import { fromLibrary, overlaidAt } from "./support.ts";

const R_PENTOMINO = "b2o$2o$bo!";
const BLOCK_AND_GLIDER = "2o9bo$2o10bo$10b3o!";

test("the panel says what each pattern is, and follows changes", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await fromLibrary(page, "gosper-glider-gun");
  await button(page, "Identify").click();
  await expectText(page, ".panel", /Gun\n.*Period\s+30\n/s);
  await load(page, "bo2bo$o$o3bo$4o!");
  await expectText(page, ".panel", /Spaceship\n.*Period\s+4\s+Speed\s+c\/2 orthogonal.*\(-2, 0\).*xq4_6frc/s);
  await load(page, "x = 0, y = 0\n!");
  await expectText(page, ".panel", "no live cells");
});

test("the R-pentomino's census is listed, and choosing a row goes there", async ({ visit }) => {
  const page = await openApp(visit, R_PENTOMINO);
  await page.keyboard.press("i");
  await expectText(page, ".verdict", "Settles at generation 1,103");
  await expectText(
    page,
    ".census li",
    /^8\s+Block\s+xs4_33\s+6\s+Glider.*4\s+Beehive.*4\s+Blinker.*1\s+Boat.*1\s+Loaf.*1\s+Ship/s,
  );
  await page.locator("[data-apgcode=xs4_33] .menu-row").click();
  await expectStats(page, { generation: 1103n, population: 116n });
  await expect.poll(async () => (await view(page)).zoom).toBeLessThan(12);
});

test("a chosen row's objects are highlighted, also as they move", async ({ visit }) => {
  const page = await openApp(visit, BLOCK_AND_GLIDER);
  await page.locator("#universe").evaluate((life) => Object.assign(life, { view: { x: 12n, y: 5n, zoom: 16 } }));
  await page.keyboard.press("i");
  await page.locator("[data-apgcode=xq4_153] .menu-row").click();
  const lit = async (x, y) => overlaidAt(page, await pixelOf(page, x, y));
  await expect.poll(() => lit(11, 1)).toBe(true);
  expect(await lit(0, 0)).toBe(false);
  await page.locator("#universe").evaluate((life) => life.step(24));
  await expect.poll(() => lit(17, 7)).toBe(true);
  expect(await lit(11, 1)).toBe(false);
  await page.keyboard.press("Escape");
  await expect.poll(() => lit(17, 7)).toBe(false);
});

test("a selection is identified as if it were alone", async ({ visit }) => {
  const page = await openApp(visit, BLOCK_AND_GLIDER);
  await page.locator("#universe").evaluate((life) => Object.assign(life, { view: { x: 6n, y: 0n, zoom: 16 } }));
  await page.keyboard.press("F4");
  await page.mouse.move(...(await pixelOf(page, -2, -2)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, 4, 4)), { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("i");
  await expectText(page, ".verdict", "Still life");
  await page.keyboard.press("ControlOrMeta+K");
  await expectText(page, ".verdict", "Already settled");
});

test("a long search can be cancelled, and the page works meanwhile", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await fromLibrary(page, "turing-machine");
  await page.keyboard.press("i");
  await page.locator(".panel progress").waitFor();
  await page.locator("#universe").evaluate((life) => life.step(2));
  await button(page, "Cancel").click();
  await expectText(page, ".panel", "Cancelled");
  await expectStats(page, { generation: 2n });
});

test("pointing at an object names it", async ({ visit }) => {
  const page = await openApp(visit, BLOCK_AND_GLIDER);
  await page.mouse.move(...(await pixelOf(page, 1, 1)));
  await expectText(page, ".pointed", "Block\nxs4_33");
  await page.mouse.move(...(await pixelOf(page, 11, 2)));
  await expectText(page, ".pointed", "Glider\nc/4 diagonal · period 4 · xq4_153");
  await page.setViewportSize({ width: 1160, height: 800 });
  await page.mouse.move(...(await pixelOf(page, 11, 2)));
  await expectText(page, ".pointed", "Glider");
  const [name, bar] = [await page.locator(".pointed").boundingBox(), await page.locator("#chrome .bar").boundingBox()];
  expect(name.x + name.width).toBeLessThanOrEqual(bar.x);
  await page.mouse.move(...(await pixelOf(page, 5, 1)));
  await expectText(page, ".pointed", /^$/);
});

test("play stops at the very generation at which the pattern settles, and says so", async ({ visit }) => {
  const page = await openApp(visit, R_PENTOMINO);
  await page.keyboard.press("i");
  await page.getByRole("switch", { name: "Stop when it settles" }).click();
  const settled = await page.locator("#universe").evaluate((life) => {
    life.setAttribute("speed", "max");
    life.play();
    return new Promise((resolve) => life.addEventListener("settled", (event) => resolve(event.detail.generation)));
  });
  expect(settled).toBe(1103n);
  await expectToast(page, "It settled at generation 1,103.");
  await expectStats(page, { generation: 1103n, population: 116n });

  // There is nothing for a blinker to settle from, so it plays on.
  await load(page, BLINKER);
  await page.locator("#universe").evaluate((life) => life.play());
  await expect
    .poll(() => page.locator("#universe").evaluate(async (life) => (await life.stats()).generation > 9n))
    .toBe(true);
});

test("the camera locks on to a spaceship until it is panned", async ({ visit }) => {
  const page = await openApp(visit, BLOCK_AND_GLIDER);
  await page.keyboard.press("Shift+L");
  await expectText(page, ".lock", "Locked on to Glider");
  await page.keyboard.press("[");
  await page.locator("#universe").evaluate((life) => life.step(4_000_000));
  const offTarget = async () => {
    const { x, y } = await view(page);
    return Math.hypot(Number(x - 1_000_011n), Number(y - 1_000_001n));
  };
  await expect.poll(offTarget).toBeLessThan(8);
  await page.keyboard.press("ArrowLeft");
  await page.locator(".lock").waitFor({ state: "detached" });

  await load(page, BLINKER);
  await page.keyboard.press("Shift+L");
  await expectToast(page, "no spaceship");
});

test("an oscillator has its figures, a map of periods, a name from the Lexicon and a code to copy", async ({
  visit,
}) => {
  const page = await openApp(visit, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401");
  await page.keyboard.press("i");
  await expectText(
    page,
    ".vitals",
    /Period 1: 24\s+Period 3: 64.*48 – 72.*Heat\s+42\.7.*Volatility\s+0\.73.*B3ainq\/S2-cn3ejnr/s,
  );
  await expect.poll(() => page.locator(".census .picture animate").count()).toBe(1);
  expect(await violations(page, ".panel")).toEqual([]);

  await load(page, "xp8_2erore2z07x7");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy the code of Smiley").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("xp8_2erore2z07x7");
});
