// What a page learns from the element, and what a reader's buttons do.

import { readdirSync, readFileSync } from "node:fs";
import { ready } from "../support/app.ts";
import { cells, embed, embedPage, GLIDER, generation, spot } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

const button = (page, name) => page.getByRole("button", { name });

test("identify reports on the cells of the moment of its call, and play goes on", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  const [ship, , pair] = await page.evaluate(() =>
    Promise.all([life.identify(), life.load("2o!"), life.identify(), life.load("3o!"), life.play()]),
  );
  expect(ship).toMatchObject({ kind: "spaceship", period: 4n, dx: 1n, census: [{ name: "glider", count: 1 }] });
  expect(pair).toMatchObject({ kind: "dies", settlesAt: 1n });
  expect(await page.evaluate(() => life.identify())).toMatchObject({ kind: "oscillator", period: 2n });
  const now = await generation(page);
  await expect.poll(() => generation(page)).toBeGreaterThan(now);
});

test("edit tells of a reader's changes alone, and Reset takes just those back", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `controls="minimal" editable zoom="16"`, "2o$2o!");
  await page.evaluate(() => {
    window.heard = [];
    life.addEventListener("edit", () => heard.push(life.stats().then(({ population }) => Number(population))));
  });
  const heard = () => expect.poll(() => page.evaluate(() => Promise.all(heard)));
  const click = async (x, y) => page.mouse.click(...Object.values(await spot(page, x, y)));
  const block = await cells(page);
  await click(5, 5);
  await heard().toEqual([5]);
  await button(page, "Reset").click();
  await heard().toEqual([5, 4]);
  expect(await cells(page)).toEqual(block);
  await page.keyboard.press("ControlOrMeta+Z");
  await heard().toEqual([5, 4, 5]);

  // What a script has changed is part of the figure.
  await page.evaluate(() => Promise.all([life.load("2o$2o!"), life.set(-4, 0)]));
  const view = await page.evaluate(() => Object.assign(life, { view: { x: 3, y: 2, zoom: 20 } }).view);
  await click(6, 6);
  await heard().toEqual([5, 4, 5, 6]);
  await button(page, "Step").click();
  await expect.poll(() => generation(page)).toBe(1n);
  await button(page, "Reset").click();
  await heard().toEqual([5, 4, 5, 6, 5]);
  expect([await cells(page), await page.evaluate(() => life.view)]).toEqual([["-4,0", ...block], view]);
});

test("Reset clears a reader's cells from the example post's editable figure", async ({ visit }) => {
  const page = await visit("blog/");
  const life = page.locator("boundless-life[editable]:defined");
  const population = () => life.evaluate(async (life) => (await life.stats()).population);
  expect(await population()).toBe(13n);
  await life.click({ position: { x: 30, y: 30 } });
  await expect.poll(population).toBe(14n);
  // A page that lets readers draw, and then runs and resets their drawing, must get it back.
  await life.evaluate((life) => Promise.all([life.step(3), life.reset()]));
  expect(await population()).toBe(14n);
  await button(life, "Reset").click();
  await expect.poll(population).toBe(13n);
});

test("Open in Boundless is there only if it leads somewhere, and takes child tags along", async ({
  visit,
  host,
  site,
}) => {
  const paths = ["boundless-life.js", ...readdirSync("dist/lib").map((name) => `lib/${name}`)];
  const files = Object.fromEntries(paths.map((path) => [`/${path}`, readFileSync(`dist/${path}`)]));
  files["/index.html"] = "Somebody's own home page";
  files["/post.html"] = `<!doctype html><script type="module" src="boundless-life.js"></script>
    <boundless-life id="alone">3o!</boundless-life>
    <boundless-life id="unsafe" app="java\tscript:alert(1)">3o!</boundless-life>
    <boundless-life id="linked" app="${site.url}">3o!<life-label x="1" y="0">Here</life-label></boundless-life>`;
  const page = await visit(new URL("/post.html", (await host({ base: "/nothing/", files })).url).href);
  await button(page.locator("#alone"), "Reset").waitFor();
  await expect.poll(() => button(page, "Open in Boundless").count()).toBe(1);
  const [app] = await Promise.all([page.context().waitForEvent("page"), button(page, "Open in Boundless").click()]);
  await (await ready(app)).locator("[part=label]").getByText("Here").waitFor();

  const refused = await embedPage({ visit, host, site }, `<boundless-life app="">3o!</boundless-life>`);
  await button(refused, "Reset").waitFor();
  expect(await button(refused, "Open in Boundless").count()).toBe(0);
});
