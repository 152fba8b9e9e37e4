// Palettes in Settings, full screen and its tour, and cells made of text or a picture.

import type { Page } from "playwright-core";
import {
  button,
  expectStats,
  expectToast,
  fromMenu,
  GLIDER,
  openApp,
  reload,
  saved,
  stats,
  view,
} from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { Desk } from "../support/desk.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const background = (page: Page) =>
  page.locator("#universe .frame").evaluate((frame) => getComputedStyle(frame).backgroundColor);
const [OCEAN, INK] = ["rgb(2, 10, 24)", "rgb(245, 239, 224)"];

test("a palette outlives a reload and goes in a link, which leaves the reader's own choice alone", async ({
  visit,
}) => {
  const page = await openApp(visit, GLIDER);
  await page.keyboard.press(",");
  await page.getByRole("radio", { name: "Ocean" }).check();
  await expect.poll(() => background(page)).toBe(OCEAN);
  expect(await violations(page, ".panel")).toEqual([]);
  await reload(page);
  await expect.poll(() => background(page)).toBe(OCEAN);
  await page.locator("[data-action=share]").click();
  await expect.poll(() => page.locator("dialog textarea").first().inputValue()).toContain("&colors=ocean");

  await page.goto(new URL("#v=1&pattern=acorn&colors=ink", page.url()).href);
  await expect.poll(() => background(page)).toBe(INK);
  expect(await page.evaluate(() => localStorage.getItem("boundless.1.palette"))).toBe('"ocean"');
});

test("without the Fullscreen API a tour still fills the page, and leaves the work and its saves as they were", async ({
  visit,
}) => {
  const prepare = (page: Page) => page.addInitScript(() => delete Element.prototype.requestFullscreen);
  const page = await openApp(visit, GLIDER, { ...PHONE, prepare });
  await page.evaluate(() => universe.set(9, 9));
  await saved(page);
  const records = () =>
    page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const [{ name }] = await indexedDB.databases();
      const database = await done(indexedDB.open(name));
      const stores = [...database.objectStoreNames];
      const counts = await Promise.all(
        stores.map((store) => done(database.transaction(store).objectStore(store).count())),
      );
      database.close();
      return counts;
    });
  const standing = async () => [await page.evaluate(() => universe.export("rle")), await view(page), await records()];
  const before = await standing();

  await fromMenu(page, "Full screen");
  await expect.poll(() => page.locator("#chrome .bar").isVisible()).toBe(false);
  await page.touchscreen.tap(100, 300);
  await page.keyboard.press("s");
  await page.keyboard.press("Shift+Z");
  const title = page.locator(".cinema-title h2");
  const first = await title.innerText();
  await expect
    .poll(() => page.locator(".tour").evaluate(async (life) => (await life.stats()).generation))
    .toBeGreaterThan(0n);
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => title.innerText()).not.toBe(first);
  await page.keyboard.press("Tab");
  expect(await violations(page, ".cinema")).toEqual([]);
  await page.goBack();
  await page.locator("#chrome .bar").waitFor();
  expect(await page.locator(".tour").count()).toBe(0);
  await expect.poll(standing).toEqual(before);
  await page.evaluate(() => universe.undo());
  await expectStats(page, { population: 5n });
});

test("typed text floats as a paste, and a dropped picture opens as its dark parts", async ({ visit }) => {
  const desk = await Desk.open(visit, "o!");
  const { page } = desk;
  await page.evaluate(() => universe.set(0, 0));
  await fromMenu(page, "Text as cells…");
  await page.getByRole("textbox", { name: "Text" }).fill(" ");
  await button(page, "Paste").click();
  await expect.poll(() => page.locator("dialog .problem").innerText()).toMatch(/no cells/);
  await page.getByRole("textbox", { name: "Text" }).fill("Life 生命");
  expect(await violations(page, "dialog")).toEqual([]);
  await button(page, "Paste").click();
  await desk.button("end-paste").waitFor();
  await desk.keys("d");
  await expect.poll(async () => (await stats(page)).bounds.width).toBeGreaterThan(35n);

  await page.evaluate(() => universe.setAttribute("rule", "B36/S23"));
  const drop = (broken: boolean) =>
    page.evaluate(async (broken) => {
      const context = new OffscreenCanvas(8, 8).getContext("2d");
      context.fillRect(1, 2, 3, 1);
      context.fillRect(1, 3, 1, 2);
      const dataTransfer = new DataTransfer();
      const bytes = broken ? "text" : await context.canvas.convertToBlob();
      dataTransfer.items.add(new File([bytes], "corner.png", { type: "image/png" }));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, broken);
  await drop(true);
  await expectToast(page, /corner\.png.*could not be read as a picture/);
  await drop(false);
  await button(page, "New pattern").click();
  await expect.poll(() => desk.cells()).toMatch(/ 3o\$o\$o!$/);
  await expectStats(page, { rule: "B36/S23" });
});

test("a new soup reaches every edge of the window", async ({ visit }) => {
  const page = await openApp(visit, GLIDER, PHONE);
  await fromMenu(page, "New random soup");
  await expect
    .poll(async () => {
      const [{ bounds }, { zoom }] = [await stats(page), await view(page)];
      return [(Number(bounds.width) * zoom) / 390, (Number(bounds.height) * zoom) / 844].every(
        (share) => share >= 1 && share < 1.1,
      );
    })
    .toBe(true);
});
