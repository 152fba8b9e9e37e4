// The pages that are made of the element: the iframe, the example post, and the way from an embed to the app.

import { ready } from "../support/app.ts";
import { cells, embed, embedPage, GLIDER, R_PENTOMINO } from "../support/embed.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const inspect = (frame) =>
  frame.evaluate(async () => {
    const life = document.querySelector("boundless-life");
    return { ...(await life?.stats?.()), view: life?.view };
  });

test("Open in Boundless carries the cells, the generation and the view, and so does its link in an iframe", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `controls="minimal" rule="B36/S23"`, R_PENTOMINO);
  const view = { x: -7n, y: 3n, zoom: 9 };
  await page.evaluate((view) => life.step(5).then(() => void Object.assign(life, { view })), view);
  const state = { rule: "B36/S23", generation: 5n, population: BigInt((await cells(page)).length), view };
  const opening = page.context().waitForEvent("page");
  const asked = new Promise((resolve) => {
    page
      .context()
      .on("page", (tab) => tab.on("framenavigated", (frame) => frame.url().includes("#") && resolve(frame.url())));
  });
  await page.getByRole("button", { name: "Open in Boundless" }).click();
  const app = await opening;
  await ready(app);
  await expect.poll(() => inspect(app)).toMatchObject(state);
  const framed = await visit(`embed.html${new URL(await asked).hash}`);
  await expect.poll(() => inspect(framed)).toMatchObject(state);
});

test("embed.html takes its attributes from the query, in an iframe on another origin", async ({
  visit,
  host,
  site,
}) => {
  const query = new URLSearchParams({ text: GLIDER, generation: "8", controls: "full", lang: "zh" });
  const tags = [`?${query}`, "#v=1&data=H4sI"].map((rest) => `<iframe src="${site.url}embed.html${rest}"></iframe>`);
  const page = await embedPage({ visit, host, site }, tags.join(""));
  const [good, damaged] = page.mainFrame().childFrames();
  await expect.poll(() => inspect(good)).toMatchObject({ generation: 8n, population: 5n });
  expect(await good.getByRole("button", { name: "后退一代" }).count()).toBe(1);
  await expect.poll(() => damaged.locator("[role=alert]").textContent()).toContain("link is damaged");
});

test("every pattern in the example post loads, and nothing overflows a phone", async ({ visit, host }) => {
  const page = await visit(`${(await host({ base: "/sub/path/" })).url}blog/`, PHONE);
  const populations = await page.$$eval("boundless-life", (all) =>
    Promise.all(all.map(async (life) => (await life.stats()).population)),
  );
  expect(populations).toHaveLength(6);
  expect(populations).not.toContain(0n);
  expect(await page.locator("[role=alert]:visible").count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
