// What rules with states, icons, hexagons and triangles look like, and where a click lands among them.

import { embed, picture, seeded, spot } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";
import { COUNTER, COUNTERS, coloursAt, states } from "../support/states.ts";

const WHITE = [255, 255, 255];
const LATTICES = [
  { name: "hexagons", rule: "B2/S34H", skew: -0.5, rise: Math.sqrt(3) / 2 },
  { name: "triangles", rule: "R1,C2,S3-4,B4,NL", skew: 0, rise: Math.sqrt(3) },
];

const show = (page, text: string, view: object) =>
  page.evaluate(
    ([text, view]) => life.load(text).then(() => void Object.assign(life, { view })),
    [`#CXRLE Pos=0,0\n${text}`, view],
  );
const setBackground = (page, colour: string) =>
  page.evaluate((colour) => life.style.setProperty("--life-background", colour), colour);
const firstCells = async (page, count: number) =>
  coloursAt(page, await Promise.all(Array.from({ length: count }, (_, x) => spot(page, x, 0))));

test("a file's colours are kept where they can be seen, near and far, and marks keep their hues", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, "marks");
  await show(page, `${COUNTERS}\n${COUNTER}`, { x: 0, y: 0, zoom: 20 });
  await setBackground(page, "#000");
  await expect.poll(() => firstCells(page, 4)).toEqual([[200, 0, 0], WHITE, [0, 80, 255], [0, 0, 0]]);
  await setBackground(page, "#fff");
  await expect.poll(async () => (await firstCells(page, 4))[3]).toEqual(WHITE);
  const [red, wasWhite, blue] = await firstCells(page, 3);
  expect([red, blue]).toEqual([
    [200, 0, 0],
    [0, 80, 255],
  ]);
  expect(Math.max(...wasWhite)).toBeLessThan(100);

  await show(page, `x = 128, y = 64, rule = Counter\n${"64A64C$".repeat(64)}!\n${COUNTER}`, {
    x: 64,
    y: 32,
    zoom: 0.25,
  });
  const sides = [292, 308].map((x) => ({ x, y: 200 }));
  await expect.poll(() => coloursAt(page, sides)).toEqual([red, blue]);

  await show(page, "x = 4, y = 1, rule = LifeHistory\nDAB!", { x: 0, y: 0, zoom: 20 });
  const strongest = async () =>
    (await firstCells(page, 3)).map((colour) => "rgb"[colour.indexOf(Math.max(...colour))]).join("");
  await expect.poll(strongest).toBe("rgb");
  await setBackground(page, "#000");
  await expect.poll(async () => (await firstCells(page, 4))[3]).toEqual([0, 0, 0]);
  expect(await strongest()).toBe("rgb");
});

test("icons are drawn in large cells, and small ones are filled", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site });
  const rows = Array.from({ length: 7 }, (_, y) => `"${y < 3 ? "XXXXXXX" : "......."}"`);
  const icons = `@ICONS\nXPM\n"7 7 2 1"\n". c #000000"\n"X c #FFFFFF"\n${rows.join("\n")}\n`;
  const halves = (reach: number) =>
    coloursAt(
      page,
      [-reach, reach].map((dy) => ({ x: 300, y: 200 + dy })),
    );
  await show(page, `${COUNTERS}\n${COUNTER}${icons}`, { x: 0, y: 0, zoom: 32 });
  await expect.poll(() => halves(10)).toEqual([[200, 0, 0], WHITE]);
  await page.evaluate(() => void Object.assign(life, { view: { zoom: 4 } }));
  await expect
    .poll(() => halves(1))
    .toEqual([
      [200, 0, 0],
      [200, 0, 0],
    ]);
});

test("without the larger painter, a message says so and the cells are still shown", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site });
  await page.route(/\/rich-/, (route) => route.abort());
  await show(page, "x = 2, y = 1, rule = WireWorld\nAC!", { x: 0, y: 0, zoom: 10 });
  await page.getByRole("alert").getByText("could not be downloaded").waitFor();
  await expect.poll(async () => (await picture(page)).black).toBe(200);
});

for (const { name, rule, skew, rise } of LATTICES) {
  test(`${name} are painted where they are clicked, stay there when zoomed out, and are fitted whole`, async ({
    visit,
    host,
    site,
  }) => {
    const page = await embed({ visit, host, site }, `editable rule="${rule}"`);
    const placeOf = (x: number, y: number, zoom: number) => ({
      x: 300 + (x + skew * y) * zoom,
      y: 200 + rise * y * zoom,
    });
    const random = seeded(3);
    await page.evaluate(() => void Object.assign(life, { view: { x: 0, y: 0, zoom: 40 } }));
    const inked = async () => {
      const { black, grey } = await picture(page);
      return black + grey / 2;
    };
    for (let round = 0; round < 5; round++) {
      const [x, y] = [random(9) - 4, random(5) - 2];
      // A hexagon's lowest point, or the end of a triangle's base: both lie outside the cell's own rectangle.
      const [dx, dy] = skew ? [0, 20] : [28, (x + y) % 2 ? 30 : -30];
      const tip = { x: Math.round(placeOf(x, y, 40).x + dx), y: Math.round(placeOf(x, y, 40).y + dy) };
      await page.mouse.click(tip.x, tip.y);
      await expect
        .poll(() => coloursAt(page, [tip, placeOf(x, y, 40)]))
        .toEqual([
          [0, 0, 0],
          [0, 0, 0],
        ]);
      expect(await page.evaluate(([x, y]) => life.get(x, y), [x, y])).toBe(true);
      expect((await inked()) / (rise * 40 ** 2)).toBeCloseTo(1, 1);
      await page.mouse.click(tip.x, tip.y);
      await expect.poll(inked).toBe(0);
    }

    await page.evaluate(() => life.paste(`${"8o$".repeat(8)}!`, { x: 16, y: 24 }));
    for (const zoom of [3, 2, 1, 0.5]) {
      await page.evaluate((zoom) => void Object.assign(life, { view: { zoom } }), zoom);
      const wanted = placeOf(19.5, 27.5, zoom);
      const error = async () => {
        const { left, right, top, bottom } = await picture(page);
        return Math.hypot((left + right + 1) / 2 - wanted.x, (top + bottom + 1) / 2 - wanted.y);
      };
      await expect.poll(error).toBeLessThan(1.5);
    }

    expect(await states(page)).toHaveLength(64);
    await page.evaluate((text) => life.load(text), `x = 60, y = 60, rule = ${rule}\n${"60o$".repeat(60)}!`);
    await expect.poll(inked).toBeGreaterThan(10_000);
    const { left, right, top, bottom } = await picture(page);
    expect(Math.min(left, top, 599 - right, 399 - bottom)).toBeGreaterThan(10);
    expect(Math.abs(left + right - 599) + Math.abs(top + bottom - 399)).toBeLessThan(4);
  });

  test(`${name} that were painted change by change look as they do painted afresh`, async ({ visit, host, site }) => {
    const page = await embed({ visit, host, site }, "grid");
    const random = seeded(5);
    const rows = Array.from({ length: 20 }, () => Array.from({ length: 20 }, () => "bo"[random(2)]).join(""));
    await show(page, `x = 20, y = 20, rule = ${rule}:T44,44\n${rows.join("$")}!`, { x: 0, y: 0, zoom: 9 });
    await page.evaluate(async () => {
      for (let done = 1n; done <= 6n; done++) {
        const shown = new Promise((resolve) =>
          life.addEventListener("frame", ({ detail }) => detail.generation === done && resolve()),
        );
        await Promise.all([shown, life.step()]);
      }
    });
    const stepwise = await picture(page);
    await page.evaluate(() => void Object.assign(life, { view: { x: 500 } }));
    await expect.poll(async () => (await picture(page)).black).toBe(0);
    await page.evaluate(() => void Object.assign(life, { view: { x: 0 } }));
    await expect.poll(async () => (await picture(page)).black).toBe(stepwise.black);
    expect(stepwise.black).toBeGreaterThan(0);
  });
}
