// The gallery of saved work.

import axe from "axe-core";
import {
  BLINKER,
  button,
  downloaded,
  expectStats,
  expectText,
  expectToast,
  GLIDER,
  load,
  openApp,
  reload,
  saved,
  view,
} from "../support/app.ts";
import { Desk, EMPTY } from "../support/desk.ts";
import { expect, PHONE, test } from "../support/harness.ts";
import { countRows, expectWorks, gallery, openWork, secondTab, versionsOf } from "../support/saving.ts";

async function saveAs(page, name) {
  const cards = await gallery(page);
  const before = await cards.count();
  await page.getByLabel("Save in this browser as").fill(name);
  await button(page, "Save").click();
  await expect.poll(() => cards.count()).toBeGreaterThan(before);
}

/** A work called Mine, in which version n has n cells. */
async function withVersions(visit, count, options) {
  const desk = await Desk.open(visit, `#N Mine\n${EMPTY}`, options);
  await saved(desk.page);
  for (let index = 0; index < count; index += 1) {
    await desk.drag([(index % 8) - 4, Math.floor(index / 8) - 12]);
    await expectStats(desk.page, { population: BigInt(index + 1) });
    await saved(desk.page);
  }
  return desk;
}

test("a named save restores exactly, however it is played afterwards", async ({ visit }) => {
  const page = await openApp(visit, `#CXRLE Pos=-50,70 Gen=12\n${GLIDER}`);
  await page.evaluate(() => Object.assign(universe, { view: { x: -40, y: 60, zoom: 5 } }).id);
  await saved(page);
  await saveAs(page, "Keeper");
  for (let round = 0; round < 2; round += 1) {
    await load(page, BLINKER);
    await openWork(page, "Keeper");
    await expectStats(page, { generation: 12n, population: 5n, bounds: { x: -50n, y: 70n } });
    await expect.poll(() => view(page)).toEqual({ x: -40n, y: 60n, zoom: 5 });
    await expect.poll(() => page.title()).toContain("Keeper");
    await page.evaluate(() => universe.step(8));
    await saved(page);
  }
  await expectText(page, ".works", "1 version");
});

test("saving under a name that is taken, in another tab too, or under none, replaces nothing", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const other = await secondTab(page);
  await load(other, BLINKER);
  await saveAs(page, "Same");
  await saveAs(other, "Same");
  await saveAs(other, "");
  await saveAs(other, "");
  await expectWorks(other, ["Untitled", "Untitled", "Same", "Same"]);
  await expectText(other, ".works", /Same\s+Generation 0\s+Population 3.*Same\s+Generation 0\s+Population 5/s);
});

test("an earlier version opens without changing the work, and editing it keeps the later ones", async ({ visit }) => {
  const desk = await withVersions(visit, 3);
  const { page } = desk;
  const versions = await versionsOf(page, "Mine");
  await versions.last().click();
  await expectStats(page, { population: 1n });
  await reload(page);
  await gallery(page);
  await expectText(page, ".works", /Population 3.*3 versions/s);
  await desk.keys("Escape");
  await desk.drag([0, 0], [5, 0]);
  await versionsOf(page, "Mine");
  await expect
    .poll(async () => (await versions.allInnerTexts()).map((text) => text.at(-1)))
    .toEqual(["7", "3", "2", "1"]);
});

test("a work opens at the generation where it was left", async ({ visit }) => {
  const { page } = await withVersions(visit, 3);
  await page.evaluate(() => universe.goTo(7));
  await saved(page);
  await load(page, GLIDER);
  await openWork(page, "Mine");
  await expectStats(page, { generation: 7n, population: 3n });
  await page.evaluate(() => universe.undo());
  await expectStats(page, { generation: 0n, population: 5n });
});

test("a work that is not open can be renamed, duplicated and exported", async ({ visit }) => {
  const { page } = await withVersions(visit, 3);
  await load(page, GLIDER);
  await versionsOf(page, "Mine");
  await page.getByLabel("Name", { exact: true }).fill("<b>Row</b>");
  await button(page, "Rename").click();
  await expectWorks(page, ["<b>Row</b>"]);
  await versionsOf(page, "<b>Row</b>");
  const { name, bytes } = await downloaded(page, () => button(page, "Export").click());
  expect([name, JSON.parse(bytes)]).toMatchObject(["b-row-b.json", { name: "<b>Row</b>", population: "3" }]);
  await button(page, "Duplicate").click();
  await expectWorks(page, ["<b>Row</b> (copy)", "<b>Row</b>"]);
  await expectStats(page, { population: 5n });
  await reload(page);
  await openWork(page, "<b>Row</b> (copy)");
  await expectStats(page, { population: 3n });
  await expect.poll(() => page.title()).toContain("<b>Row</b> (copy)");
});

test("a name from the gallery outlasts edits to an earlier version, and gives way to one typed in the details", async ({
  visit,
}) => {
  const desk = await withVersions(visit, 2);
  const { page } = desk;
  const versions = await versionsOf(page, "Mine");
  await load(page, GLIDER);
  await page.getByLabel("Name", { exact: true }).fill("Given");
  await button(page, "Rename").click();
  await versions.last().click();
  await expectStats(page, { population: 1n });
  await desk.keys("Escape");
  await desk.drag([0, 0]);
  await expectStats(page, { population: 2n });
  await saved(page);
  await expectWorks(page, ["Given"]);
  await page.locator(".pattern-name").click();
  await page.getByLabel("Name", { exact: true }).fill("Typed");
  await expectWorks(page, ["Typed"]);
});

test("a name given to the open work outlasts an edit to an earlier version", async ({ visit }) => {
  const desk = await withVersions(visit, 2);
  const { page } = desk;
  const versions = await versionsOf(page, "Mine");
  await page.getByLabel("Name", { exact: true }).fill("Given");
  await button(page, "Rename").click();
  await expect.poll(() => page.title()).toContain("Given");
  await saved(page);
  await versions.last().click();
  await expectStats(page, { population: 1n });
  await desk.keys("Escape");
  await desk.drag([0, 0]);
  await expectStats(page, { population: 2n });
  await saved(page);
  await expectWorks(page, ["Given"]);
});

test("a double click on a bin deletes one work, and Undo brings back all its versions", async ({ visit }) => {
  const { page } = await withVersions(visit, 2);
  await load(page, GLIDER);
  await saveAs(page, "Other");
  const box = await button(page, "Delete “Other”").boundingBox();
  await page.mouse.click(box.x + 9, box.y + 9);
  await expectWorks(page, ["Mine"]);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await reload(page);
  await expectWorks(page, ["Mine"]);

  await button(page, "Delete “Mine”").click();
  await expectToast(page, "Deleted “Mine”");
  await expectWorks(page, []);
  await page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  await expectWorks(page, ["Mine"]);
  await reload(page);
  await (await versionsOf(page, "Mine")).last().click();
  await expectStats(page, { population: 1n });
});

test("deleting a work frees its blocks, and not those that another work shares", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await saved(page);
  await saveAs(page, "One");
  await saveAs(page, "Two");
  await load(page, BLINKER);
  await reload(page);
  await gallery(page);
  const blocks = () => countRows(page, "boundless-works", "blocks");
  const both = await blocks();
  await button(page, "Delete “One”").click();
  await expectWorks(page, ["Two"]);
  await versionsOf(page, "Two");
  const { bytes } = await downloaded(page, () => button(page, "Export").click());
  expect(JSON.parse(bytes).population).toBe("5");
  await button(page, "Delete").click();
  await expect.poll(blocks).toBeLessThan(both);
});

test("on a phone many versions fold, the oldest can be reached by keyboard, and axe finds nothing", async ({
  visit,
}) => {
  const { page } = await withVersions(visit, 14, PHONE);
  await page.evaluate(axe.source);
  const violations = async () => {
    await page.evaluate(() => Promise.allSettled(document.getAnimations().map((animation) => animation.finished)));
    return (await page.evaluate(() => window.axe.run(".panel"))).violations.map(({ id }) => id);
  };
  await expectWorks(page, ["Mine"]);
  expect(await violations()).toEqual([]);
  const versions = await versionsOf(page, "Mine");
  expect(await versions.count()).toBe(6);
  await page.getByRole("button", { name: /8 versions/, expanded: false }).press("Enter");
  await expect.poll(() => versions.count()).toBe(14);
  expect(await violations()).toEqual([]);
  expect(await page.locator(".panel .sheet-body").evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(0);
  await versions.last().press("Enter");
  await expectStats(page, { population: 1n });
});
