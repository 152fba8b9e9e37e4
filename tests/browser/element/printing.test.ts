import { embedPage, GLIDER, GUN, generation } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

test("embeds that nobody has seen are painted for print, keep no worker, and play from their start once seen", async ({
  visit,
  host,
  site,
}) => {
  const label = `<life-label x="0" y="4">A block</life-label>`;
  const body = `<boundless-life style="width:300px">${GLIDER}</boundless-life><div style="height:3000px"></div>
    <boundless-life id="life" autoplay speed="max" generation="7">${GUN}${label}</boundless-life>
    <boundless-life pattern="no-such-pattern"></boundless-life><div style="height:3000px"></div>
    <boundless-life id="ship" autoplay>x = 2, y = 2, rule = /2/3\n2A$2B!</boundless-life>`;
  const page = await embedPage({ visit, host, site }, body);
  const painted = () =>
    page.$$eval("boundless-life", (all) =>
      all.map(({ shadowRoot }) => {
        const canvas = shadowRoot.querySelector("canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size > 1;
      }),
    );
  await expect.poll(painted).toEqual([true, true, false, true]);
  await expect.poll(() => page.workers().length).toBe(1);
  expect(await page.locator("#life [part=label]").allTextContents()).toEqual(["A block"]);
  expect(await generation(page)).toBe(7n);

  await page.evaluate(() => life.scrollIntoView());
  await expect.poll(() => generation(page)).toBeGreaterThan(7n);

  // A step ends play, also in an embed that has been painted but never seen.
  await page.evaluate(async () => {
    await ship.step(5);
    ship.scrollIntoView();
    await new Promise((resolve) => ship.addEventListener("frame", resolve));
  });
  expect(await page.locator("#ship").getByRole("button", { name: "Play" }).count()).toBe(1);
  expect(await page.evaluate(async () => (await ship.stats()).generation)).toBe(5n);
});

test("paper has a story's captions under its picture, and a stand-in for an embed that is not ready", async ({
  visit,
  host,
  site,
}) => {
  const dot = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
  const scenes = ["First", "", "Last"].map((caption) => `<life-scene>${caption}</life-scene>`).join("");
  const body = `<boundless-life id="life" style="width:400px;height:300px">${GLIDER}${scenes}</boundless-life>
    <div style="height:3000px"></div><boundless-life id="bare" src="/slow.rle"></boundless-life>
    <boundless-life id="still" src="/slow.rle"><noscript><img alt="" src="${dot}" /></noscript></boundless-life>`;
  let arrive = (): void => {};
  const arrival = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const prepare = (page) => page.route("**/slow.rle", (route) => arrival.then(() => route.fulfill({ body: GLIDER })));
  const page = await embedPage({ visit, host, site }, body, { prepare });
  const captions = page.locator("#life li");
  await expect.poll(() => captions.count()).toBe(2);
  await page.locator("#still img").waitFor({ state: "attached" });
  expect(await page.locator("li:visible, img:visible").count()).toBe(0);

  await page.emulateMedia({ media: "print" });
  expect(await captions.evaluateAll((all) => all.map((item) => `${item.value} ${item.textContent}`))).toEqual([
    "1 First",
    "3 Last",
  ]);
  const [whole, cells, last] = await page.evaluate(() =>
    [life, ...life.shadowRoot.querySelectorAll(".cells, li:last-child")].map((part) =>
      part.getBoundingClientRect().toJSON(),
    ),
  );
  expect([cells.width, cells.height]).toEqual([400, 300]);
  expect([last.y > cells.y + 300, last.y + last.height <= whole.y + whole.height]).toEqual([true, true]);
  const excuses = () =>
    page
      .locator(".frame")
      .evaluateAll((all) => all.map((frame) => getComputedStyle(frame, "::before").content.includes("Print again")));
  await expect.poll(excuses).toEqual([false, true, true]);
  expect(await page.locator("#still img:visible").getAttribute("src")).toBe(dot);
  arrive();
  await expect.poll(() => page.locator("img").count()).toBe(0);
  await expect.poll(excuses).toEqual([false, false, false]);
});

test("an embed that is narrower on paper than on the screen prints its cells", async ({ visit, host, site }) => {
  const page = await embedPage(
    { visit, host, site },
    `<boundless-life id="life" style="height:300px">${GUN}</boundless-life>`,
  );
  await expect.poll(() => page.locator(".frame").getAttribute("data-unready")).toBe("");
  const { width, height } = await page.locator(".cells").boundingBox();
  // A canvas is an image in the file, with as many pixels as it has.
  expect(String(await page.pdf())).toMatch(new RegExp(`/Subtype /Image\\s+/Width ${width}\\s+/Height ${height}`));
});

test("a story in an iframe prints its captions inside the frame, under a picture of the same shape", async ({
  visit,
}) => {
  const text = `x = 3, y = 3\n${GLIDER}\n[[ PAUSE 1 "First" T 8 "Second" T 16 "Last" ]]`;
  const viewport = { width: 600, height: 400 };
  const page = await visit(`embed.html?story&text=${encodeURIComponent(text)}`, { viewport });
  await expect.poll(() => page.locator("li").count()).toBe(3);
  await page.emulateMedia({ media: "print" });
  const [cells, list] = [await page.locator(".cells").boundingBox(), await page.locator("ol").boundingBox()];
  expect(cells.width / cells.height).toBeCloseTo(1.5, 1);
  expect(cells.height).toBeGreaterThan(250);
  expect(list.y).toBeGreaterThanOrEqual(cells.y + cells.height - 1);
  expect(list.y + list.height).toBeLessThanOrEqual(401);
});

test("a dark system's embeds print light, seen or not, unless the author chose a theme", async ({
  visit,
  host,
  site,
}) => {
  const body = `<boundless-life theme="dark">${GLIDER}</boundless-life><div style="height:3000px"></div>
    <boundless-life>${GLIDER}</boundless-life>`;
  const figure = `<boundless-life style="width:400px">${GLIDER}<life-arrow x="0" y="0" to-x="5" to-y="5"></life-arrow></boundless-life>`;
  const page = await embedPage({ visit, host, site }, figure + body, {
    colorScheme: "dark",
  });
  await expect.poll(() => page.locator(".frame[data-unready='']").count()).toBe(3);
  await page.evaluate(() => {
    const isLight = ({ shadowRoot }) =>
      shadowRoot.querySelector("canvas").getContext("2d").getImageData(1, 1, 1, 1).data[0] > 128;
    window.lights = () => Array.from(document.querySelectorAll("boundless-life"), isLight);
    addEventListener("beforeprint", () => (window.onPaper = lights()));
  });
  // If Chromium replayed the arrow's canvas in place of an image, that would cover the cells with white.
  const { width, height } = await page.locator(".shapes:visible").boundingBox();
  expect(String(await page.pdf())).toMatch(new RegExp(`/Width ${width}\\s+/Height ${height}[^>]*/SMask`));
  expect(await page.evaluate(() => onPaper)).toEqual([true, false, true]);
  await expect.poll(() => page.evaluate(() => lights())).toEqual([false, false, false]);
});
