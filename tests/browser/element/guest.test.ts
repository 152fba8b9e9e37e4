// The element as a guest in somebody else's page, on another origin.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { embed, embedPage, fingers, frames, GLIDER, GUN, generation, picture, population } from "../support/embed.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const TALL = `<div style="height:3000px"></div>`;
const scrolled = (page) => page.evaluate(() => scrollY);
const alerts = (page) => page.locator("[role=alert]:visible").allTextContents();
const policy = (origin, { wasm = "'wasm-unsafe-eval'", worker = "blob:", connect = origin } = {}) => ({
  "Content-Security-Policy": `default-src 'none'; script-src ${origin} ${wasm}; worker-src ${worker}; connect-src ${connect}`,
});

test("a narrow embed leaves out the figures that it has no room for", async ({ visit, host, site }) => {
  const tags = [170, 320].map((width) => `<boundless-life style="width:${width}px">${GLIDER}</boundless-life>`);
  const page = await embedPage({ visit, host, site }, tags.join(""));
  const shown = () => page.locator(".readout").evaluateAll((all) => all.map((one) => one.checkVisibility()));
  await expect.poll(shown).toEqual([false, true]);
});

test("it fits a page 360 px wide, which still scrolls, and two quick taps step twice", async ({
  visit,
  host,
  site,
}) => {
  const body = `<boundless-life id="life" controls="full" editable>${GLIDER}</boundless-life>${TALL}`;
  const page = await embedPage({ visit, host, site }, body, { ...PHONE, viewport: { width: 360, height: 640 } });
  expect(await population(page)).toBe(5n);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  for (const button of await page.locator("button:visible").all()) {
    const { x, width, height } = await button.boundingBox();
    expect(x + width).toBeLessThanOrEqual(352);
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }
  const touch = await fingers(page);
  await touch.down({ x: 100, y: 150 });
  for (let y = 130; y > 20; y -= 20) await touch.move({ x: 100, y });
  await touch.up();
  await expect.poll(() => scrolled(page)).toBeGreaterThan(0);
  expect(await population(page)).toBe(5n);

  await page.reload();
  await page.evaluate(() => scrollTo(0, 0));
  const step = page.getByRole("button", { name: "Step", exact: true });
  await step.tap();
  await step.tap();
  await expect.poll(() => generation(page)).toBe(2n);
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
});

test("it takes the wheel and the keys only once it is focused", async ({ visit, host, site }) => {
  const page = await embedPage({ visit, host, site }, `<boundless-life id="life">${GLIDER}</boundless-life>${TALL}`);
  await population(page);
  const zoom = () => page.evaluate(() => life.view.zoom);
  const before = await zoom();
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => scrolled(page)).toBe(100);
  await page.keyboard.press("Enter");
  expect([await zoom(), await generation(page)]).toEqual([before, 0n]);
  await page.mouse.click(300, 300);
  const resting = await scrolled(page);
  await page.keyboard.press("Space");
  await page.mouse.wheel(0, 100);
  await expect.poll(zoom).toBeLessThan(before);
  expect([await generation(page), await scrolled(page)]).toEqual([1n, resting]);
});

test("it starts when it is seen, and idles off screen", async ({ visit, host, site }) => {
  const body = `${TALL}<boundless-life id="life" autoplay speed="max">${GUN}</boundless-life>`;
  const page = await embedPage({ visit, host, site }, body);
  await frames(page);
  expect(page.workers()).toEqual([]);
  expect(site.requests.filter((path) => path.endsWith(".wasm"))).toEqual([]);
  await page.evaluate(() => life.scrollIntoView());
  await expect.poll(() => generation(page)).toBeGreaterThan(0n);
  await page.evaluate(() => {
    scrollTo(0, 0);
    // Observers are told in the order in which they were made, so the element has heard by then.
    return new Promise((resolve) => new IntersectionObserver(() => resolve()).observe(life));
  });
  const resting = await generation(page);
  await frames(page, 10);
  expect(await generation(page)).toBe(resting);
});

test("with reduced motion it waits to be played", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `controls="minimal" autoplay speed="max"`, GUN, {
    reducedMotion: "reduce",
  });
  await frames(page, 10);
  expect(await generation(page)).toBe(0n);
  await page.getByRole("button", { name: "Play" }).click();
  await expect.poll(() => generation(page)).toBeGreaterThan(0n);
});

test("it survives a move, frees its worker when removed, and carries on when put back", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `zoom="5"`, "3o!");
  await page.evaluate(() => life.step(41).then(() => document.body.prepend(life)));
  expect(await generation(page)).toBe(41n);
  const element = await page.evaluateHandle(() => life);
  await element.evaluate((life) => life.play().then(() => life.remove()));
  await expect.poll(() => page.workers().length).toBe(0);
  await element.evaluate((life) => document.body.append(life));
  await expect.poll(() => page.workers().length).toBe(1);
  const resumed = await generation(page);
  expect(resumed).toBeGreaterThanOrEqual(41n);
  await expect.poll(() => generation(page)).toBeGreaterThan(resumed);
  await expect.poll(async () => (await picture(page)).black).toBe(75);
});

test("ten download the engine once, and each failure shows its own message while the rest run", async ({
  visit,
  host,
  site,
}) => {
  const broken = [`src="gone.rle">`, `pattern="no-such-thing">`, ">x = 3, y = 1, rule = B9/S\n3o!"];
  const tags = [...broken, ...Array(7).fill(`>${GLIDER}`)].map(
    (rest) => `<boundless-life autoplay ${rest}</boundless-life>`,
  );
  const again = `<script type="module" src="${site.url}boundless-life.js?again"></script>`;
  const before = () => document.addEventListener("error", () => (window.errors = (window.errors ?? 0) + 1), true);
  const body = `<style>boundless-life { width: 240px; float: left }</style>${tags.join("")}${again}`;
  const page = await embedPage({ visit, host, site }, body, { before });
  const causes = [/gone\.rle.*404/, /no pattern called "no-such-thing"/, /B9\/S/];
  await expect.poll(() => alerts(page)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(await page.evaluate(() => window.errors)).toBe(3);
  const running = () =>
    page.$$eval("boundless-life", async (all) => {
      const stats = await Promise.all(all.map((life) => life.stats()));
      return stats.filter(({ generation, population }) => generation > 0n && population === 5n).length;
    });
  await expect.poll(running).toBe(7);
  expect(site.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});

test("it runs under the documented content security policy, and names what a stricter one blocks", async ({
  visit,
  host,
  site,
}) => {
  const { origin } = new URL(site.url);
  const open = (options) =>
    embedPage({ visit, host, site }, `<boundless-life id="life" pattern="glider"></boundless-life>`, options);
  const page = await open({ headers: policy(origin) });
  expect(await page.evaluate(() => life.step(4))).toBe(4n);
  expect(await population(page)).toBe(5n);
  expect((await page.locator("boundless-life").boundingBox()).height).toBeGreaterThan(200);
  const failures = [
    [{ headers: policy(origin, { wasm: "" }) }, /wasm-unsafe-eval/],
    [{ headers: policy(origin, { worker: "'none'" }) }, /worker-src/],
    [{ headers: policy(origin, { connect: "'none'" }) }, /connect-src/],
    [{ before: () => Object.assign(WebAssembly, { validate: () => false }) }, /too old/],
  ];
  for (const [options, cause] of failures) {
    const page = await open(options);
    await expect.poll(() => alerts(page)).toEqual([expect.stringMatching(cause)]);
    expect(await page.evaluate(() => life.stats().catch((error) => error.message))).toMatch(cause);
  }
});

test("the page's styles stay out, and its custom properties come in as they change", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `controls="minimal" zoom="10"`, "2o$2o!");
  const bar = () => page.locator("[part=controls]").screenshot();
  await expect.poll(async () => (await picture(page)).black).toBe(400);
  const before = await bar();
  await page.addStyleTag({
    content: "* { color: red; font: italic 40px serif; letter-spacing: 9px } div, canvas { margin: 50px }",
  });
  expect((await bar()).equals(before)).toBe(true);
  await page.evaluate(() => life.style.setProperty("--life-cell", "hsl(0 0% 50%)"));
  await expect.poll(() => picture(page)).toMatchObject({ black: 0, grey: 400 });
});

test("markup in a name or a label stays text, and labels move with their cells", async ({ visit, host, site }) => {
  const markup = `<img src=x onerror="window.ran=1">`;
  const page = await embed({ visit, host, site });
  await page.evaluate(async (markup) => {
    await life.load(`#N ${markup}\no!`);
    const snapshot = JSON.parse(await life.export("snapshot"));
    snapshot.labels = [{ x: "0", y: "0", text: markup }];
    await life.load(JSON.stringify(snapshot));
    life.view = { x: 10, y: 0, zoom: 10 };
  }, markup);
  const label = page.locator("[part=label]");
  await expect.poll(() => label.textContent()).toBe(markup);
  await expect.poll(() => label.boundingBox().then(({ x, width }) => Math.round(x + width / 2))).toBe(200);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator("canvas").first().getAttribute("aria-label")).toContain(markup);
});

test("axe finds no violation in any theme, and the words follow the page's language", async ({ visit, host, site }) => {
  const tags = ["light", "dark", "contrast"].map(
    (theme) =>
      `<boundless-life style="width:400px" lang="zh-CN" theme="${theme}" controls="full" editable src="gone"></boundless-life>`,
  );
  const page = await embedPage({ visit, host, site }, `<main><h1>Life</h1>${tags.join("")}</main>`);
  await expect.poll(() => alerts(page)).toEqual(Array(3).fill(expect.stringContaining("无法加载")));
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  expect((await page.evaluate(() => axe.run())).violations.map(({ id }) => id)).toEqual([]);
});

test("an embed with no size of its own fits a turned phone's screen", async ({ visit, host, site }) => {
  const styles = ["", "width:400px", "height:600px", "aspect-ratio:1;width:500px"];
  const body = styles.map((style) => `<boundless-life style="${style}"></boundless-life>`).join("");
  const page = await embedPage({ visit, host, site }, body, { viewport: { width: 844, height: 390 } });
  const heights = () => page.$$eval("boundless-life", (all) => all.map((life) => life.offsetHeight));
  await expect.poll(heights).toEqual([351, 250, 600, 500]);
});
