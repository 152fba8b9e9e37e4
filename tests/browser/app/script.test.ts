// LifeViewer's scripts in the app, and "Copy for the forum".

import type { Page } from "playwright-core";
import {
  drop,
  expectStats,
  expectText,
  expectToast,
  fromMenu,
  GLIDER,
  openApp,
  paste,
  reload,
  stats,
  view,
} from "../support/app.ts";
import { frames } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

const snapshot = async (page: Page) =>
  JSON.parse(await page.locator("#universe").evaluate((life) => life.export("snapshot")));

const cornerColour = (page: Page) =>
  page.locator("#universe").evaluate((life) => {
    const canvas = life.shadowRoot.querySelector("canvas");
    return [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data].slice(0, 3);
  });

test("a script opens its work once, and its pastes fill an empty universe as it plays", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const script = `AUTOSTART GRID OFF ZOOM 5 STEP 2 STOP 60 STARS COLOR BACKGROUND 0 0 90 PASTET EVERY 24 8 PASTE ${GLIDER} LABEL 0 -9 5 "Source"`;
  await drop(page, "stream.rle", `x = 0, y = 0\n!\n[[ ${script} ]]`);
  await expectToast(page, /have no effect here: STARS/);
  await expectStats(page, { generation: 60n, population: 15n });
  await expectText(page, "[part~=label]", "Source");
  expect((await view(page)).zoom).toBe(5);
  await expect.poll(() => cornerColour(page)).toEqual([0, 0, 90]);

  await page.locator("#universe").evaluate(async (life) => {
    life.view = { zoom: 9 };
    await life.goTo(80);
  });
  await reload(page);
  await expectText(page, "[part~=label]", "Source");
  expect([await stats(page), await view(page)]).toMatchObject([{ generation: 80n, population: 20n }, { zoom: 9 }]);
});

test("a script's TRACK and STOP carry on after a reload, until Fit or another work ends them", async ({ visit }) => {
  const page = await openApp(
    visit,
    `x = 3, y = 3\n${GLIDER}\n[[ ZOOM 8 STEP 4 TRACK 1/4 1/4 STOP 120 LABEL 1 -3 8 "Ship" ]]`,
  );
  await expectText(page, "[part~=label]", "Ship");
  const { x } = await view(page);
  await page.evaluate(() => universe.step(40));
  await expect.poll(async () => (await view(page)).x).toBe(x + 10n);
  await reload(page);
  await expectText(page, "[part~=label]", "Ship");
  await page.evaluate(() => universe.play());
  await expectStats(page, { generation: 120n });
  await expect.poll(async () => (await view(page)).x).toBe(x + 30n);

  // Once Fit has ended it, a reload does not bring it back.
  await page.keyboard.press("f");
  await page.evaluate(() => universe.step(4));
  await reload(page);
  await expectText(page, "[part~=label]", "Ship");
  const fitted = await view(page);
  await page.evaluate(() => universe.step(20));
  await frames(page, 4);
  expect(await view(page)).toEqual(fitted);

  await page.evaluate((glider) => universe.load(glider).then(() => universe.play()), GLIDER);
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(120n);
  expect((await view(page)).x).toBeLessThan(10n);
});

test("a post for the forum has the marks, the view and the figures, and opens as it was", async ({ visit }) => {
  const script = `COLOR LABEL 255 0 0 LABELZOOMRANGE 2 32 LABELTRACK 1/4 1/4 LABEL 1 -2 9 "## 1\\n[b]" ARROWZOOMRANGE OFF ARROW 0 0 5 5 8`;
  const page = await openApp(visit, `#C Seen in 1969.\nx = 3, y = 3, rule = LifeHistory\n.C$2.A$3A!\n[[ ${script} ]]`);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("#universe").evaluate(async (life) => {
    life.view = { x: 7, y: -3, zoom: 12 };
    await life.goTo(8);
  });
  const before = await snapshot(page);
  await fromMenu(page, "Copy for the forum");
  await expectToast(page, "Paste it into a forum post");
  const post = await page.evaluate(() => navigator.clipboard.readText());
  expect(post).toMatch(
    /^\[code\]\n#CXRLE Pos=0,0 Gen=8\n#C Seen in 1969\.\n#C \[\[ X .*LifeHistory\n.*!\n\[\/code\]\n$/s,
  );

  await page.keyboard.press("Escape");
  await page.locator("#universe").evaluate((life) => life.set(40, 40));
  await paste(page, post);
  await expectToast(page, "script is followed only if it is opened");
  await page.locator(".toasts").getByRole("button", { name: /Open/ }).click();
  await expect.poll(async () => (await snapshot(page)).cells).toBe(before.cells);
  const after = await snapshot(page);
  expect([after.generation, after.view]).toEqual(["8", before.view]);
  const [arrow, label] = ["arrow", "label"].map((kind) => before.story.find((tag) => tag.kind === kind));
  expect(after.story.slice(1)).toEqual([arrow, { ...label, x: "3", y: "0", from: "8" }]);
});
