// Storage that is full, slow, denied or cleared, and when the browser asks before leaving.

import {
  button,
  downloaded,
  expectStats,
  expectText,
  expectToast,
  fromMenu,
  GLIDER,
  load,
  reload,
  saved,
  stats,
} from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect, test } from "../support/harness.ts";
import {
  asksBeforeLeaving,
  drawn,
  drawSecondRow,
  expectWorks,
  faultyStorage,
  killWorker,
  MINE,
  openWork,
  ROW,
  setStorage,
  TWO_ROWS,
  versionsOf,
} from "../support/saving.ts";

test("the browser asks before leaving only while something that was made is unsaved", async ({ visit }) => {
  const desk = await drawn(visit, faultyStorage());
  const { page } = desk;
  expect(await asksBeforeLeaving(page)).toBe(false);
  await setStorage(page, "stuck");
  await page.evaluate(() => universe.step(1).then(() => universe.reset()));
  expect(await asksBeforeLeaving(page)).toBe(false);
  const { x, y } = desk.at([0, 2]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  expect(await asksBeforeLeaving(page)).toBe(true);
  await expectStats(page, { population: 5n });
  expect(await asksBeforeLeaving(page)).toBe(true);
  await page.mouse.up();
  await stats(page);
  expect(await asksBeforeLeaving(page)).toBe(true);
  await setStorage(page, "");
  await saved(page);
  expect(await asksBeforeLeaving(page)).toBe(false);
});

test("no transaction waits behind a write, where WebKit would keep it open if its worker ended", async ({ visit }) => {
  const desk = await drawn(visit, faultyStorage());
  const { page } = desk;
  await setStorage(page, "stuck");
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    Object.assign(self, { writing: 0, waited: 0 });
    IDBDatabase.prototype.transaction = function (stores, mode, options) {
      if (writing > 0) waited += 1;
      const made = transaction.call(this, stores, mode, options);
      if (mode !== "readwrite") return made;
      writing += 1;
      for (const ending of ["complete", "abort"]) made.addEventListener(ending, () => writing--);
      return made;
    };
  });
  await desk.drag([0, 2], [3, 2]);
  await expect.poll(() => worker.evaluate(() => writing)).toBe(1);
  await fromMenu(page, "Saved work");
  const isReading = async () =>
    waited > 0 || (await navigator.locks.query()).pending.some(({ mode }) => mode === "shared");
  await expect.poll(() => worker.evaluate(isReading)).toBe(true);
  await setStorage(page, "");
  await expectWorks(page, ["Mine"]);
  expect(await worker.evaluate(() => waited)).toBe(0);
});

test("persistent storage is asked for at the first edit, and not for looking", async ({ visit }) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      window.asked = 0;
      navigator.storage.persist = async () => ++window.asked > 0;
    });
  const desk = await Desk.open(visit, MINE, { prepare });
  await saved(desk.page);
  expect(await desk.page.evaluate(() => window.asked)).toBe(0);
  await desk.drag([0, 0], [3, 0]);
  await drawSecondRow(desk);
  await saved(desk.page);
  expect(await desk.page.evaluate(() => window.asked)).toBe(1);
});

test("what a full store refuses is listed, outlives the worker, and is written once there is room", async ({
  visit,
}) => {
  const desk = await drawn(visit, faultyStorage());
  const { page } = desk;
  await setStorage(page, "full");
  await drawSecondRow(desk);
  await expectToast(page, "storage is full");
  await load(page, GLIDER);
  await saved(page);
  await killWorker(page);
  await expectStats(page, { population: 5n });
  expect(await asksBeforeLeaving(page)).toBe(true);
  await openWork(page, "Mine");
  await expectText(page, ".works", "Not saved");
  await desk.shows(TWO_ROWS);
  const { bytes } = await downloaded(page, () => button(page, "Save to a file").click());
  expect(JSON.parse(bytes).population).toBe("8");

  await setStorage(page, "");
  await page.getByText("storage is full").first().waitFor({ state: "detached" });
  expect(await asksBeforeLeaving(page)).toBe(false);
  await reload(page);
  await desk.shows(TWO_ROWS);
  expect(await (await versionsOf(page, "Mine")).count()).toBe(2);
});

test("with no room for the undo history, the work is still saved and reopens, and the page says so", async ({
  visit,
}) => {
  const desk = await drawn(visit, faultyStorage());
  await setStorage(desk.page, "cramped");
  await drawSecondRow(desk);
  await expectToast(desk.page, "undo history will not survive");
  expect(await asksBeforeLeaving(desk.page)).toBe(false);
  await reload(desk.page);
  await desk.shows(TWO_ROWS);
});

test("edits that pile up behind a slow store each become a version, in order", async ({ visit }) => {
  const desk = await drawn(visit, faultyStorage());
  await setStorage(desk.page, "stuck");
  for (const x of [0, 1, 2]) await desk.drag([x, 0]);
  await desk.shows("3,0 o!");
  await load(desk.page, GLIDER);
  await setStorage(desk.page, "");
  await saved(desk.page);
  const versions = await (await versionsOf(desk.page, "Mine")).allInnerTexts();
  expect(versions.map((text) => text.at(-1))).toEqual(["1", "2", "3", "4"]);
});

test("an unsaved copy survives the deletion of its original on a full store", async ({ visit }) => {
  const desk = await drawn(visit, faultyStorage());
  const { page } = desk;
  await setStorage(page, "full");
  await versionsOf(page, "Mine");
  await button(page, "Duplicate").click();
  await button(page, "Delete “Mine”").click();
  await expectWorks(page, ["Mine (copy)"]);
  await load(page, GLIDER);
  await setStorage(page, "");
  await expect.poll(() => asksBeforeLeaving(page)).toBe(false);
  await reload(page);
  await openWork(page, "Mine (copy)");
  await desk.shows(ROW);
});

test("with all storage denied the page says so, and keeps works for the visit", async ({ visit }) => {
  const deny = () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  };
  const prepare = (page) =>
    faultyStorage("denied")
      .prepare(page)
      .then(() => page.addInitScript(deny));
  const desk = await drawn(visit, { prepare });
  await expectToast(desk.page, "does not allow storage");
  await load(desk.page, GLIDER);
  await openWork(desk.page, "Mine");
  await desk.shows(ROW);
  expect(await asksBeforeLeaving(desk.page)).toBe(true);
});

test("the open work is written again, whole, if the site's data is cleared under it", async ({ visit, site }) => {
  const desk = await drawn(visit);
  const devtools = await desk.page.context().newCDPSession(desk.page);
  await devtools.send("Storage.clearDataForOrigin", { origin: new URL(site.url).origin, storageTypes: "indexeddb" });
  await drawSecondRow(desk);
  await expect.poll(() => asksBeforeLeaving(desk.page)).toBe(false);
  await reload(desk.page);
  await desk.shows(TWO_ROWS);
  await desk.keys("Control+z");
  await desk.shows(ROW);
});
