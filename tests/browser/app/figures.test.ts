// Making figures in the app, and keeping them.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { button, expectToast, GLIDER, openApp, ready, reload, saved } from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { Desk } from "../support/desk.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const SAMPLE = readFileSync(new URL("../element/samples/story.json", import.meta.url), "utf8");

async function kept(page: Page) {
  const { labels, story = [] } = JSON.parse(await page.evaluate(() => universe.export("snapshot")));
  return { labels, story };
}

const expectStory = (page: Page, story: object[]) => expect.poll(async () => (await kept(page)).story).toEqual(story);

test("figures are drawn, reshaped, coloured, set on a spaceship, limited, deleted and undone", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  const { page } = desk;
  await desk.goTo("40");
  await desk.reaches(40n);
  await desk.look(10n, 10n);
  await desk.keys("7");
  await desk.drag([1, 0]);
  await desk.submit({ text: "nose" });
  expect(await kept(page)).toEqual({ labels: [{ x: "11", y: "10", text: "nose" }], story: [] });
  await desk.button("figure-ship").click();
  await expectToast(page, /glider/i);
  const label = { kind: "label", x: "1", y: "0", text: "nose", track: "1/4,1/4" };
  await expect.poll(() => kept(page)).toEqual({ labels: [], story: [label] });

  await desk.button("figure-when").click();
  await button(page, "From now").click();
  await desk.answer({ until: "39" });
  await page.getByText("would never show").waitFor();
  expect(await violations(page, "dialog")).toEqual([]);
  await desk.submit({ until: "1e3" });
  Object.assign(label, { x: "11", y: "10", from: "40", until: "1000" });
  await expectStory(page, [label]);

  await desk.button("make-arrow").click();
  await desk.drag([-12, -8], [-6, -3]);
  await desk.button("figure-delete").waitFor();
  await desk.drag([-6, -3], [-6, -8]);
  const arrow = { kind: "arrow", x: "-2", y: "2", "to-x": "4", "to-y": "2" };
  await expectStory(page, [label, arrow]);
  await page.locator('summary[aria-label="Colour"]').click();
  expect(await violations(page, ".dock")).toEqual([]);
  await button(page, "Blue").click();
  await desk.button("figure-ship").click();
  await expectToast(page, /no spaceship/);
  await desk.drag([-9, -8], [-9, -9]);
  await expectStory(page, [label, { ...arrow, y: "1", "to-y": "1", color: "dodgerblue" }]);
  await desk.keys("Delete");
  await expectStory(page, [label]);
  await desk.keys("Control+z", "Control+z", "Control+z");
  await expectStory(page, [label, arrow]);
  expect(await desk.stat("population")).toBe(5n);

  await desk.button("make-label").click();
  await desk.drag([-12, -8]);
  await desk.submit({ text: "tail" });
  await expectStory(page, [label, arrow, { kind: "label", x: "-2", y: "2", color: "dodgerblue", text: "tail" }]);
});

test("the keyboard alone, and a finger alone, make and move figures", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  await desk.keys("7", "7", "7", "7");
  await expect.poll(() => desk.button("make-box").getAttribute("aria-pressed")).toBe("true");
  await desk.keys("k", "ArrowRight", "d");
  // The box holds all of the glider's phases.
  const box = { kind: "box", x: "0", y: "0", width: "4", height: "4" };
  await expectStory(desk.page, [box]);
  await desk.keys("Escape", "8", "Alt+ArrowDown", "Alt+ArrowDown");
  await expectStory(desk.page, [{ ...box, y: "2" }]);

  const phone = await Desk.open(visit, GLIDER, PHONE);
  await phone.choose("Tools", "tool-label");
  await phone.button("make-dye").tap();
  await phone.touch([
    [3, 3],
    [1, 1],
    [-1, -1],
  ]);
  const area = { x: "-1", y: "-1", width: "5", height: "5" };
  await expectStory(phone.page, [{ kind: "dye", ...area, color: "tomato", from: "0", until: "0" }]);
  await phone.button("figure-delete").waitFor();
  await phone.touch([
    [1, 1],
    [1, -2],
  ]);
  await expect.poll(async () => (await kept(phone.page)).story).toMatchObject([{ ...area, y: "-4" }]);
  await phone.button("figure-delete").tap();
  await expectStory(phone.page, []);
});

test("a stored story survives a snapshot, a reload and a link", async ({ visit }) => {
  const { labels, story } = JSON.parse(SAMPLE);
  const expectWhole = async (page: Page): Promise<void> => {
    await expect.poll(() => kept(page)).toEqual({ labels, story });
    await expect.poll(() => page.locator("[part=label]").allTextContents()).toEqual(["plain", story[0].text]);
  };
  const page = await openApp(visit, SAMPLE);
  await expectWhole(page);
  await saved(page);
  await expectWhole(await reload(page));
  await new Desk(page).button("share").click();
  const link = page.locator("dialog :is(input, textarea)[readonly]").first();
  await expect.poll(() => link.inputValue()).toContain("data=");
  await expectWhole(await ready(await visit(await link.inputValue())));
});
