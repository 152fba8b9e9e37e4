// What the page says about a pattern follows the work and its timeline, whatever changes them.

import {
  BLINKER,
  button,
  downloaded,
  drop,
  expectStats,
  expectText,
  expectToast,
  fromMenu,
  GLIDER,
  load,
  openApp,
  ready,
  stats,
} from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect, test } from "../support/harness.ts";

const DIEHARD = "6bo$2o$bo3b3o!";
const R_PENTOMINO = "b2o$2o$bo!";

const goTo = (page, generation) => page.evaluate((generation) => universe.goTo(generation), generation);
const gone = (page, selector) => page.locator(selector).waitFor({ state: "detached" });
const sharedLink = (page) => page.locator("dialog textarea").inputValue();

async function csvRows(page) {
  const { bytes } = await downloaded(page, () => button(page, "Download the graph as CSV").click());
  return String(bytes).trim().split("\n").slice(1);
}

async function loop(desk: Desk, length: number) {
  await fromMenu(desk.page, "Loop…");
  await desk.submit({ length: String(length) });
  await desk.page.locator(".loop").waitFor();
}

test("the graph holds only the figures of the work that is open, though another was at the same generation", async ({
  visit,
}) => {
  const page = await openApp(visit, DIEHARD);
  await goTo(page, 100);
  const saved = await page.evaluate(() => universe.export("snapshot"));
  const { population } = await stats(page);
  await load(page, BLINKER);
  await page.keyboard.press("Shift+G");
  await goTo(page, 100);
  expect(await csvRows(page)).toHaveLength(101);
  await load(page, saved);
  expect(await csvRows(page)).toEqual([`100,${population}`]);
  await page.evaluate(() => universe.undo());
  expect(await csvRows(page)).toEqual(Array.from({ length: 101 }, (_, generation) => `${generation},3`));
});

test("the palette downloads the graph as CSV, without its card, with the edits along the way", async ({ visit }) => {
  const desk = await Desk.open(visit, BLINKER);
  await goTo(desk.page, 3);
  await desk.drag([9, 9]);
  await goTo(desk.page, 5);
  await desk.keys("/");
  await desk.page.keyboard.type("csv");
  const { bytes } = await downloaded(desk.page, () => desk.keys("Enter"));
  expect(String(bytes)).toBe("generation,population\n0,3\n1,3\n2,3\n3,4\n4,3\n5,3\n");
});

test.for(["250", "1e6", "max"])(
  "at a speed of %s, every run of a pattern that dies ends there, with its timeline and its graph",
  async (speed, { visit }) => {
    const page = await openApp(visit, DIEHARD);
    await page.evaluate((speed) => universe.setAttribute("speed", speed), speed);
    for (const key of ["t", "Shift+G"]) await page.keyboard.press(key);
    for (let run = 0; run < 3; run++) {
      await page.evaluate(() => universe.reset().then(() => universe.play()));
      await expectStats(page, { generation: 130n, population: 0n });
      await button(page, "Play").waitFor();
      await expectText(page, ".timeline .end", /^130$/);
    }
    expect((await csvRows(page)).slice(129)).toEqual(["129,2", "130,0"]);
    // The page is drawn in a task, and from then on the button says Pause until play has stopped again.
    await page.evaluate(() => universe.play().then(() => new Promise((resolve) => setTimeout(resolve))));
    await button(page, "Play").waitFor();
    await expectStats(page, { generation: 130n });
  },
);

test("play in an empty universe stops, and says what to do", async ({ visit }) => {
  const { page } = await Desk.open(visit);
  await page.keyboard.press("Enter");
  await expectToast(page, "Nothing is alive");
  await button(page, "Play").waitFor();
  await expectStats(page, { generation: 0n });
});

test("play stops where an edit that it passes on the timeline settles", async ({ visit }) => {
  const desk = await Desk.open(visit, "2o$2o!");
  await goTo(desk.page, 3);
  await desk.drag([-11, -9], [-9, -9], [-10, -9], [-10, -8]);
  await goTo(desk.page, 0);
  await desk.keys("Shift+G");
  await desk.button("stop-when-settled").click();
  await desk.button("play").click();
  await expectToast(desk.page, "It settled at generation 12.");
  await desk.reaches(12n);
});

test("a verdict is the same at every generation, until an edit changes the story", async ({ visit }) => {
  const desk = await Desk.open(visit, DIEHARD);
  const { page } = desk;
  await goTo(page, 130);
  await desk.keys("i");
  await expectText(page, ".verdict", "Dies at generation 130");
  await goTo(page, 50);
  await button(page, "Go to generation 130").waitFor();

  await goTo(page, 140);
  await desk.look(0n, 0n);
  await desk.drag([-9, 0], [-7, 0]);
  await expectText(page, ".verdict", "Oscillator");
  await goTo(page, 139);
  await expectText(page, ".verdict", "Dies at generation 130");

  await load(page, R_PENTOMINO);
  await goTo(page, 2000);
  await expectText(page, ".verdict", "Settles at generation 1,103");
});

test("a selection's verdict, and the objects of a pattern that never settles, follow the generation", async ({
  visit,
}) => {
  const desk = await Desk.open(visit, GLIDER);
  await desk.selectAll();
  await desk.keys("i");
  await expectText(desk.page, ".verdict", "Spaceship");
  await goTo(desk.page, 40);
  await expectText(desk.page, ".panel", /selection at generation 40.*no live cells/s);
  await goTo(desk.page, 0);
  await expectText(desk.page, ".verdict", "Spaceship");

  await desk.page.evaluate(() => Object.assign(location, { hash: "pattern=gosper-glider-gun" }).hash);
  await expectText(desk.page, ".verdict", "Gun");
  await goTo(desk.page, 300);
  await expectText(desk.page, ".census", /generation 300\s+\d+\s+Glider/i);
});

test("the objects' names follow the language", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await page.keyboard.press("i");
  await expectText(page, ".census li", "Glider");
  await page.evaluate(() => document.documentElement.setAttribute("lang", "zh-CN"));
  await expectText(page, ".census li", "滑翔机");
});

test("a loop and a selection end with their work, and undo brings the loop back", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  await loop(desk, 8);
  await desk.keys("s");
  await gone(desk.page, ".loop");
  await desk.page.evaluate(async () => {
    await universe.pause();
    while ((await universe.stats()).population !== 5n) await universe.undo();
  });
  await expectText(desk.page, ".loop", "Looping 8 generations from 0");
  await desk.selectAll();
  await desk.keys("Shift+N");
  await gone(desk.page, "[data-action=deselect]");
  await gone(desk.page, ".loop");
});

test("an edit in mid-loop moves the loop's start, so that it stays on the screen and is shared", async ({ visit }) => {
  const desk = await Desk.open(visit, BLINKER);
  const { page } = desk;
  await loop(desk, 10);
  await page.evaluate(() => universe.pause().then(() => universe.goTo(6)));
  await desk.drag([-9, 0], [-7, 0]);
  await expectText(page, ".loop", "Looping 10 generations from 6");
  await desk.keys("Control+z");
  await expectText(page, ".loop", "Looping 10 generations from 0");
  await desk.keys("Control+y");
  await expectText(page, ".loop", "Looping 10 generations from 6");
  await desk.keys("Space", "r");
  await expectStats(page, { generation: 6n, population: 6n });

  await desk.keys("Enter");
  await button(page, "Share").click();
  const friend = await ready(await visit(await sharedLink(page)));
  await expectStats(friend, { population: 6n });
  await expectStats(page, { population: 6n });
});

test("the Share dialog follows a file that is dropped behind it", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await button(page, "Share").click();
  const old = await sharedLink(page);
  await page.getByRole("radio", { name: "Picture" }).check();
  await page.getByRole("radio", { name: "SVG" }).check();
  await page.locator(".share-preview img").waitFor();
  await drop(page, "line.rle", "7o!");
  await expectStats(page, { population: 7n });
  expect(String((await downloaded(page, () => button(page, "Download").click())).bytes)).toContain("h7v1h-7z");
  await page.getByRole("radio", { name: "Link" }).check();
  await expect.poll(() => sharedLink(page)).not.toBe(old);
  await expectStats(await ready(await visit(await sharedLink(page))), { population: 7n });
});

test.for(["the library", "a link"])(
  "a pattern from %s that is slow to come says so, and gives way to a later choice",
  async (source, { visit }) => {
    let letThrough = () => {};
    const line = new Promise<void>((resolve) => {
      letThrough = resolve;
    });
    const prepare = (page) => page.route(/turing/, (route) => line.then(() => route.continue()));
    const page = await openApp(visit, GLIDER, { prepare });
    await page.keyboard.press("l");
    if (source === "a link") await page.evaluate(() => location.assign("#pattern=turing-machine"));
    else await page.locator("[data-pattern=turing-machine] .specimen").click();
    await expectToast(page, "Downloading");
    await page.locator("[data-pattern=pulsar] .specimen").click();
    await expectStats(page, { population: 48n });
    await gone(page, ".toast");

    const response = page.waitForResponse(/turing/);
    letThrough();
    // Once the page has the file, whatever it does with it is asked of the worker before the count is.
    await page.evaluate(
      `import(${JSON.stringify((await response).url())}).then(() => new Promise(requestAnimationFrame))`,
    );
    expect((await stats(page)).population).toBe(48n);
  },
);
