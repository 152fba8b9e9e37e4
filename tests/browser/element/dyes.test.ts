// Palettes, dyes and envelopes in an embed, and sparse patterns from far away.

import type { Page } from "playwright-core";
import { embed, GLIDER, GUN, picture } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

/** How many pixels of the cells' canvas have each colour, by `rrggbb`. */
function colours(page: Page): Promise<Record<string, number>> {
  return page.evaluate(() => {
    const canvas = life.shadowRoot.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const counts = new Map<number, number>();
    for (let at = 0; at < data.length; at += 4) {
      const colour = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    return Object.fromEntries([...counts].map(([colour, count]) => [colour.toString(16).padStart(6, "0"), count]));
  });
}

test("a palette comes from the attribute or else a tag, and the page's colours come back", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `colors="ember" zoom="10"`, "3o!");
  await expect.poll(() => colours(page)).toEqual({ "0b0506": 239_700, ffa033: 300 });
  await page.evaluate(() => life.step());
  await expect.poll(() => colours(page)).toMatchObject({ fffbe6: 200, e0481a: 200 });
  await page.evaluate(() => life.removeAttribute("colors"));
  await expect.poll(() => colours(page)).toEqual({ ffffff: 239_700, "000000": 300 });
  const tag = `<life-palette background="navy" alive="oklch(100% 0 0) nonsense"></life-palette>`;
  await page.evaluate((tag) => life.insertAdjacentHTML("beforeend", tag), tag);
  await expect.poll(() => colours(page)).toEqual({ "000080": 239_700, ffffff: 300 });
  await page.evaluate(() => life.querySelector("life-palette").remove());
  await expect.poll(() => colours(page)).toEqual({ ffffff: 239_700, "000000": 300 });
});

test("gliders stay dyed after a jump, a step back and an edit, and a rule that cannot be dyed says so", async ({
  visit,
  host,
  site,
}) => {
  const dye = `<life-dye x="24" y="12" width="12" height="8" color="red"></life-dye>`;
  const page = await embed({ visit, host, site }, "", `#CXRLE Pos=0,0\nx = 36, y = 9\n${GUN}\n${dye}`);
  // Only the stream is in view.
  await page.evaluate(() => Object.assign(life, { view: { x: 130, y: 110, zoom: 4 } }).id);
  const dyedCells = async (generation: number) => {
    await page.evaluate((generation) => life.goTo(generation), generation);
    const area = { x: 55n, y: 60n, width: 151n, height: 101n };
    return page.evaluate(async (area) => [...(await life.cells(area))].length, area);
  };
  for (const generation of [3e9, 420]) {
    const cells = await dyedCells(generation);
    expect(cells).toBeGreaterThan(20);
    await expect.poll(async () => Math.abs((await colours(page)).ff0000 / 16 - cells)).toBeLessThan(3);
    expect(await colours(page)).not.toHaveProperty("000000");
  }
  await page.evaluate((glider) => life.paste(glider, { x: 150, y: 70 }).then(() => life.step(8)), GLIDER);
  await expect.poll(() => colours(page)).toMatchObject({ "000000": 5 * 16, ff0000: expect.any(Number) });

  const envelope = `<life-envelope x="140" y="60" width="30" height="30" color="blue"></life-envelope>`;
  await page.evaluate((tag) => life.insertAdjacentHTML("beforeend", tag), envelope);
  await expect.poll(async () => (await colours(page)).bdbdff).toBeGreaterThan(5 * 16);

  await page.evaluate(() => life.setAttribute("rule", "B0/S"));
  await expect.poll(() => page.locator("[part=message]").innerText()).toMatch(/dyes and envelopes are not shown/i);
  await page.evaluate(() => life.setAttribute("rule", "B3/S23"));
  await page.locator("[part=message]").waitFor({ state: "hidden" });
});

test.for([1, 3])(
  "from far away a glider is some CSS pixels wide, at a device ratio of %i",
  async (ratio, { visit, host, site }) => {
    const page = await embed({ visit, host, site }, `zoom="0.001"`, GLIDER, { deviceScaleFactor: ratio });
    await expect.poll(async () => (await picture(page)).grey / ratio ** 2).toBeGreaterThanOrEqual(6);
  },
);
