// LifeViewer's scripts in an embed. The places and the times are those that LifeViewer shows.

import type { Page } from "playwright-core";
import { embed, GLIDER, generation, picture, population, spot } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

const SLAB = "x = 5, y = 3\n5o$5o$5o!\n";
const view = (page: Page) => page.evaluate(() => life.view);
const load = (page: Page, text: string) => page.evaluate((text) => life.load(text), text);

test("a script takes effect only with the switch, which a warning names", async ({ visit, host, site }) => {
  const script = '[[ X 3 Y 2 ZOOM 10 PASTE o! 9 0 LABEL 2 8 10 "&lt;b&gt;slab&lt;/b&gt;" STARS STARS ]]';
  const page = await embed({ visit, host, site }, "", SLAB + script);
  const warnings: string[] = [];
  page.on("console", (message) => warnings.push(message.text()));
  expect([await population(page), await page.locator("[part~=label]").count()]).toEqual([15n, 0]);
  expect((await load(page, SLAB + script)).warnings).toEqual([expect.stringContaining("switch story")]);

  await page.evaluate(() => life.toggleAttribute("story"));
  await expect.poll(() => picture(page)).toMatchObject({ left: 250, top: 170, right: 349, bottom: 199 });
  await expect.poll(() => warnings.filter((text) => text.includes("STARS"))).toHaveLength(1);
  const label = page.locator("[part~=label]");
  await expect.poll(() => label.allTextContents()).toEqual(["<b>slab</b>"]);
  const { x, y, width, height } = await label.boundingBox();
  expect([x + width / 2, y + height / 2]).toEqual([expect.closeTo(275, -0.5), expect.closeTo(255, -0.5)]);
});

test("it plays to its stop with the camera tracking, and the next pattern is free of it", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed(
    { visit, host, site },
    `story editable controls="minimal"`,
    `${GLIDER}\n[[ AUTOSTART Z 8 STEP 7 STOP 400 TRACK 1/4 1/4 ]]`,
  );
  await expect.poll(() => generation(page)).toBe(400n);
  await expect.poll(() => view(page)).toEqual({ x: 101n, y: 101n, zoom: 8 });
  await page.evaluate(() => {
    life.view = { x: 111 };
    return life.step(40);
  });
  await expect.poll(() => view(page)).toEqual({ x: 121n, y: 111n, zoom: 8 });

  // Another worker takes the work up, as it does after an embed has been painted for print.
  const element = await page.locator("#life").elementHandle();
  await element.evaluate((life) => life.remove());
  await expect.poll(() => page.workers()).toHaveLength(0);
  await element.evaluate((life) => document.body.append(life));
  await page.evaluate(() => life.step(40));
  await expect.poll(() => view(page)).toEqual({ x: 131n, y: 121n, zoom: 8 });

  // A reader's Reset loads the pattern again, and it is still the same work.
  await page.mouse.click(...Object.values(await spot(page, 140, 121)));
  await page.getByRole("button", { name: "Reset" }).click();
  await expect.poll(() => generation(page)).toBe(0n);
  await page.evaluate(() => life.step(80));
  await expect.poll(() => view(page)).toEqual({ x: 31n, y: 21n, zoom: 8 });

  await load(page, GLIDER);
  const before = await spot(page, 0, 0);
  await page.evaluate(() => life.goTo(399).then(() => life.play()));
  await expect.poll(() => generation(page)).toBeGreaterThan(401n);
  expect(await spot(page, 0, 0)).toEqual(before);
});

test("a point of interest takes the camera from a tracking run, which then goes on from there", async ({
  visit,
  host,
  site,
}) => {
  const script = "[[ AUTOSTART Z 8 TRACK 1/4 1/4 POI X 20.5 Y 0.5 Z 4 POITRANS 30 ]]";
  const page = await embed({ visit, host, site }, "story", `${GLIDER}\n${script}`);
  await expect.poll(() => generation(page)).toBeGreaterThan(0n);
  await page.evaluate(() => life.show(1));
  expect([await generation(page), await view(page)]).toEqual([0n, { x: 21n, y: 1n, zoom: 4 }]);
  await page.evaluate(() => life.play());
  await expect.poll(() => generation(page)).toBeGreaterThan(0n);
  await page.evaluate(() => life.goTo(400));
  await expect.poll(() => view(page)).toEqual({ x: 121n, y: 101n, zoom: 4 });
});

test("waypoints play by themselves with their captions, unless attributes say otherwise", async ({
  visit,
  host,
  site,
}) => {
  const tour = `${GLIDER}\n[[ AUTOSTART Z 8 X 0 Y 0 THEME Mono PAUSE .1 T 20 X 9.5 Y 9.5 Z 4 "There" ]]\n[[ STOP 20 ]]`;
  const page = await embed({ visit, host, site }, "story", tour);
  await expect.poll(async () => [await generation(page), await view(page)]).toEqual([20n, { x: 10n, y: 10n, zoom: 4 }]);
  await expect.poll(() => page.getByText("There").count()).toBeGreaterThan(0);
  await expect.poll(async () => (await picture(page)).black).toBeGreaterThan(200_000);

  const overruled = await embed({ visit, host, site }, 'story autoplay="false" zoom="20" theme="light"', tour);
  await expect.poll(async () => (await picture(overruled)).black).toBe(5 * 20 * 20);
  expect(await generation(overruled)).toBe(0n);
});

test("a snapshot keeps timed pastes", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "story", `x = 0, y = 0\n!\n[[ PASTET EVERY 24 8 PASTE ${GLIDER} ]]`);
  await page.evaluate(() => life.goTo(56));
  expect(await population(page)).toBe(15n);
  // An element without the switch, and so with the smaller worker, runs the snapshot in the same way.
  const other = await embed({ visit, host, site }, "", await page.evaluate(() => life.export("snapshot")));
  await other.evaluate(() => life.goTo(104));
  expect(await population(other)).toBe(25n);
});
