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
