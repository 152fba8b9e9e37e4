// What survives a reload, other tabs and a dead worker. The gallery, and storage that fails, have their own files.

import {
  BLINKER,
  button,
  downloaded,
  drop,
  expectStats,
  expectToast,
  fromMenu,
  GLIDER,
  load,
  openApp,
  ready,
  reload,
  saved,
  stats,
  view,
} from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect, test } from "../support/harness.ts";
import {
  countRows,
  drawn,
  drawSecondRow,
  expectWorks,
  gallery,
  killWorker,
  openWork,
  ROW,
  secondTab,
  TWO_ROWS,
  versionsOf,
} from "../support/saving.ts";

const goTo = (page, generation) => page.evaluate((generation) => universe.goTo(generation), generation);

test("a reload brings back cells, rule, generation, view and the way to reset", async ({ visit }) => {
  const page = await openApp(visit, `#N Mine\nx = 3, y = 3, rule = B36/S23\n${GLIDER}`);
  await page.locator("#universe").evaluate(async (life) => {
    life.view = { x: 2n ** 38n, y: 2n ** 38n, zoom: 8 };
    await life.step(2n ** 40n);
  });
  const { rule, generation, bounds } = await stats(page);
  await reload(page);
  await expectStats(page, { rule, generation, bounds });
  expect(await view(page)).toEqual({ x: 2n ** 38n, y: 2n ** 38n, zoom: 8 });
  await button(page, "Reset").click();
  await expectStats(page, { generation: 0n, bounds: { x: 0n, y: 0n } });
});

test("undo and redo survive reloads, and undoing everything leaves the drawing in the gallery", async ({ visit }) => {
  const desk = await drawn(visit);
  await drawSecondRow(desk);
  for (const cells of [ROW, ""]) {
    await reload(desk.page);
    await desk.keys("Control+z");
    await desk.shows(cells);
  }
  await reload(desk.page);
  await desk.shows("");
  await desk.keys("Control+y");
  await desk.shows(ROW);
  await (await versionsOf(desk.page, "Mine")).first().click();
  await desk.shows(TWO_ROWS);
});

test("the timeline's future survives a reload, and is in a named save", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  const { page } = desk;
  await goTo(page, 20);
  await desk.drag([-9, 0], [-7, 0]);
  await expectStats(page, { population: 8n });
  await goTo(page, 19);
  await gallery(page);
  await page.getByLabel("Save in this browser as").fill("Before");
  await button(page, "Save").click();
  await expectToast(page, "Saved “Before”");
  await reload(page);
  await goTo(page, 20);
  await expectStats(page, { population: 8n });
  await load(page, BLINKER);
  await openWork(page, "Before");
  await expectStats(page, { generation: 19n, population: 5n });
  await goTo(page, 20);
  await expectStats(page, { population: 8n });
});

test("looking at patterns and opening refused files add no work and no version", async ({ visit }) => {
  const desk = await drawn(visit);
  const { page } = desk;
  await drop(page, "bad.rle", "x = 1, y = 1, rule = Nonsense\no!");
  await expectToast(page, "needs the rule file Nonsense.rule");
  for (let index = 0; index < 14; index += 1) {
    await load(page, `#N Seen ${index}\n${GLIDER}`);
    await page.evaluate(() => universe.step(3).then(() => universe.reset()));
  }
  await reload(page);
  await expectWorks(page, ["Mine"]);
  expect(await (await versionsOf(page, "Mine")).count()).toBe(1);
  await openWork(page, "Mine");
  await desk.shows(ROW);
});

test("a new tab starts from the latest work, and from then on each tab keeps its own", async ({ visit }) => {
  const first = await drawn(visit);
  const second = new Desk(await secondTab(first.page));
  await second.shows(ROW);
  await first.page.bringToFront();
  await drawSecondRow(first);
  await saved(first.page);
  await reload(second.page);
  await second.shows(ROW);
  await reload(first.page);
  await first.shows(TWO_ROWS);
});

test("a duplicated tab starts from its original, and does not write to its desk", async ({ visit }) => {
  const first = await drawn(visit);
  const [copy] = await Promise.all([
    first.page.waitForEvent("popup"),
    first.page.evaluate(() => void open(location.href)),
  ]);
  await new Desk(await ready(copy)).shows(ROW);
  await load(copy, GLIDER);
  await saved(copy);
  await reload(first.page);
  await first.shows(ROW);
});

test("the last work opens at the next visit, even if it has died out", async ({ visit }) => {
  const desk = await drawn(visit);
  await load(desk.page, "#N Brief\no!");
  await desk.look(0n, 0n);
  await desk.drag([5, 5]);
  await expectStats(desk.page, { population: 2n });
  await goTo(desk.page, 1);
  await saved(desk.page);
  const next = await secondTab(desk.page);
  await expectStats(next, { generation: 1n, population: 0n });
  await button(next, "Reset").click();
  await expectStats(next, { population: 2n });
});

test("a comment that is being typed survives a reload, and stays with its work when a file is dropped", async ({
  visit,
}) => {
  const page = await openApp(visit, `#N Mine\n${GLIDER}`);
  const comments = page.getByLabel("Comments");
  await page.locator(".pattern-name").click();
  await comments.pressSequentially("Half a");
  await reload(page);
  await page.locator(".pattern-name").click();
  await expect.poll(() => page.evaluate(() => universe.export("rle"))).toContain("Half a");
  await comments.fill("Half a thought");
  await drop(page, "next.rle", `#N Next\n${BLINKER}`);
  await expect.poll(() => page.title()).toContain("Next");
  await expect.poll(() => comments.inputValue()).toBe("");
  await expectWorks(page, ["Mine"]);
  await openWork(page, "Mine");
  await expect.poll(() => page.evaluate(() => universe.export("rle"))).toContain("Half a thought");
});

test("a label and a save's name that are being typed survive a reload, and a dismissed label does not", async ({
  visit,
}) => {
  const desk = await Desk.open(visit, GLIDER);
  const { page } = desk;
  const labels = () =>
    page.evaluate(async () => JSON.parse(await universe.export("snapshot")).labels.map(({ text }) => text));
  await gallery(page);
  await page.getByLabel("Save in this browser as").fill("Unfini");
  await desk.keys("Escape");
  await desk.choose("More tools", "tool-label");
  await desk.drag([-9, -9]);
  await page.locator("dialog input").fill("dismissed");
  await desk.keys("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await desk.drag([1, 1]);
  await page.locator("dialog input").fill("nose");
  await reload(page);
  await expect.poll(labels).toEqual(["nose"]);
  await gallery(page);
  expect(await page.getByLabel("Save in this browser as").inputValue()).toBe("Unfini");
});

test("a reload in the middle of a long jump finds a recent generation, and old checkpoints are gone", async ({
  visit,
}) => {
  const page = await openApp(visit, "x = 3, y = 3, rule = B34/S34:T256,256\n5o$ob3o$4o$ob2o$5o!");
  await saved(page);
  await page.evaluate(() => void universe.goTo(10n ** 12n).catch(() => {}));
  const savedAt = () =>
    page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await done(indexedDB.open("boundless-works"));
      return (await done(database.transaction("desks").objectStore("desks").getAll()))[0].savedAt;
    });
  const rows = [];
  for (let save = 0; save < 3; save += 1) {
    const before = await savedAt();
    await expect.poll(savedAt).toBeGreaterThan(before);
    rows.push(await countRows(page, "boundless-works", "blocks"));
  }
  await expect.poll(() => countRows(page, "boundless-works", "blocks")).toBeLessThanOrEqual(rows[0] + 1);
  await page.reload();
  expect((await stats(await ready(page))).generation).toBeGreaterThan(0n);
});

test("a large soup is saved whole, and a click on it adds only a few blocks", async ({ visit }) => {
  const desk = await Desk.open(visit);
  const { page } = desk;
  const blocks = () => countRows(page, "boundless-works", "blocks");
  // Large enough to take more than one transaction.
  await desk.keys("Shift+S");
  await desk.submit({ width: "6000", height: "6000" });
  await desk.look(0n, 0n);
  await saved(page);
  const [before, population] = [await blocks(), await desk.stat("population")];
  expect(before).toBeGreaterThan(500);
  await desk.drag([0, 0]);
  await expect.poll(() => desk.stat("population")).not.toBe(population);
  await saved(page);
  expect((await blocks()) - before).toBeLessThan(15);
  await reload(page);
  await page.evaluate(() => universe.undo());
  await expectStats(page, { population });
});

test("speed, follow and play come back after a reload", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  const { page } = desk;
  const speed = page.getByRole("textbox", { name: "Generations a second" });
  await speed.fill("2");
  await speed.press("Enter");
  await desk.button("follow").click();
  await button(page, "Play").click();
  await button(page, "Pause").waitFor();
  await reload(page);
  await button(page, "Pause").waitFor();
  expect([await speed.inputValue(), await desk.button("follow").getAttribute("aria-pressed")]).toEqual(["2", "true"]);
});

test("a dead worker is replaced with the work, its undo history and its future", async ({ visit }) => {
  const desk = await drawn(visit);
  await drawSecondRow(desk);
  await desk.keys("Control+z");
  await desk.shows(ROW);
  await saved(desk.page);
  await killWorker(desk.page);
  await desk.shows(ROW);
  await desk.page.evaluate(() => universe.redo());
  await desk.shows(TWO_ROWS);
});

test("a page that is kept for Back starts no worker until it is shown, and then has its work", async ({ visit }) => {
  const page = await openApp(visit);
  await load(page, GLIDER);
  await saved(page);
  const started = await page.evaluate(async () => {
    let count = 0;
    window.Worker = new Proxy(Worker, {
      construct(target, args) {
        count += 1;
        return new target(...args);
      },
    });
    dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
    await document
      .querySelector("boundless-life")
      .stats()
      .catch(() => {});
    return count;
  });
  expect(started).toBe(0);
  await page.evaluate(() => dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })));
  await expectStats(page, { population: 5n });
});

test("a snapshot file restores, and a newer or damaged one gets a message", async ({ visit }) => {
  const page = await openApp(visit, `#CXRLE Pos=3,4 Gen=7\n${GLIDER}`);
  await fromMenu(page, "Saved work");
  const { name, bytes } = await downloaded(page, () => button(page, "Save a snapshot file").click());
  await load(page, BLINKER);
  await drop(page, name, JSON.stringify({ ...JSON.parse(bytes), version: 99 }));
  await expectToast(page, /newer/);
  await drop(page, name, bytes.subarray(0, -20));
  await expectToast(page, /damaged/);
  await expectStats(page, { population: 3n });
  await drop(page, name, bytes);
  await expectStats(page, { generation: 7n, bounds: { x: 3n, y: 4n } });
});

test("opening a link keeps the work, and editing what it opened survives a reload", async ({ visit }) => {
  const { page } = await drawn(visit);
  await page.goto(`${page.url()}#v=1&pattern=pulsar`);
  await expect.poll(() => page.title()).toContain("Pulsar");
  await expectToast(page, "earlier work is kept");
  await goTo(page, 2);
  await expectStats(await reload(page), { generation: 2n });
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("Delete");
  await expectStats(page, { population: 0n });
  await expectStats(await reload(page), { population: 0n });
  await expectWorks(page, ["Pulsar", "Mine"]);
});

test("the memory limit refuses a pattern that is too large for it, and the work stays", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await fromMenu(page, "Performance");
  await page.getByLabel("Memory limit").selectOption("16 MiB");
  const scattered = Array.from(
    { length: 200_000 },
    (_, index) => `${(index * 7919 * index) % 1_000_003} ${index * 61}`,
  );
  await drop(page, "scattered.lif", `#Life 1.06\n${scattered.join("\n")}\n`);
  await expectToast(page, "memory limit of 16 MiB");
  await expectStats(page, { population: 5n });
});

test("a damaged link gives a message, and the work comes back", async ({ visit }) => {
  const page = await openApp(visit, `#N Mine\n${GLIDER}`);
  await saved(page);
  const address = page.url();
  await page.goto("about:blank");
  await page.goto(`${address}#v=1&data=broken`);
  await expectStats(await ready(page), { population: 5n });
  await expectToast(page, "damaged");
});

test("a stroke that is undone before the pointer is let go is still a version", async ({ visit }) => {
  const desk = await drawn(visit);
  const { x, y } = desk.at([3, 0]);
  await desk.page.mouse.move(x, y);
  await desk.page.mouse.down();
  await desk.shows("0,0 3o!");
  await desk.keys("Control+z");
  await desk.page.mouse.up();
  await desk.shows(ROW);
  await saved(desk.page);
  await (await versionsOf(desk.page, "Mine")).first().click();
  await desk.shows("0,0 3o!");
});
