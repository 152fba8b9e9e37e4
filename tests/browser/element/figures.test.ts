// Figures in an embed, written as child tags.

import type { Page } from "playwright-core";
import { violations } from "../support/axe.ts";
import { embed, embedPage, frames, GLIDER, generation, population, spot } from "../support/embed.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const texts = (page: Page) => page.locator("[part=label]").allTextContents();
const look = (page: Page, view: object) => page.evaluate((view) => void Object.assign(life, { view }), view);

/** The box round the pixels of the figures that are pure red. */
function redBox(page: Page) {
  return page.evaluate(() => {
    const canvas = life.shadowRoot.querySelector(".shapes:not([hidden])");
    if (!canvas) return null;
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const [xs, ys] = [[], []];
    for (const [index, pixel] of new Uint32Array(data.buffer).entries()) {
      if (pixel !== 0xff0000ff) continue;
      xs.push(index % width);
      ys.push(Math.floor(index / width));
    }
    return xs.length ? [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1] : null;
  });
}

test("tags survive a blog's paragraphs and curled quotes, and are no part of the pattern", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed(
    { visit, host, site },
    "",
    `<p>${GLIDER}
      <life-label x=“1” y=”0″ until=“7” track=“1/4, 1/4”>3o$3o <i>nose</i></life-label></p>
    <p><life-polygon points=“0,0 4,0 4,2 0,2” color=“rgb(255, 0, 0)” min-zoom=“5” /></p>`,
  );
  const warnings: string[] = [];
  // The browser has advice of its own about the way in which this test reads the canvas.
  page.on("console", (message) => message.text().includes("<life-") && warnings.push(message.text()));
  await look(page, { x: 0, y: 0, zoom: 10 });
  expect(await population(page)).toBe(5n);
  await expect.poll(() => texts(page)).toEqual(["3o$3o nose"]);
  await expect.poll(() => redBox(page)).toEqual([299, 199, 341, 221]);

  await page.evaluate(async () => {
    await life.step(8);
    life.insertAdjacentHTML(
      "beforeend",
      `\n<life-arrow x="0" y="no"></life-arrow>\n<life-label x="0" y="9">new</life-label>\n`,
    );
  });
  await expect.poll(() => texts(page)).toEqual(["new"]);
  await expect.poll(() => warnings.join()).toMatch(/^A <life-arrow> was left out, because its y .*"no"/);
  await page.evaluate(() => life.querySelector("life-label").setAttribute("until", "8"));
  await expect.poll(async () => (await texts(page)).sort()).toEqual(["3o$3o nose", "new"]);
  await look(page, { zoom: 4 });
  await expect.poll(() => redBox(page)).toBe(null);
  expect(await generation(page)).toBe(8n);
  expect(warnings).toHaveLength(1);
  expect(await page.locator("life-label").first().isVisible()).toBe(false);
});

test("a figure keeps to its glider in every frame, at 2^62, and round joined edges", async ({ visit, host, site }) => {
  const tags = `<life-label x="1" y="1" track="1/4,1/4">glider</life-label>
    <life-box x="0" y="0" width="3" height="3" track="1/4,1/4" color="red"></life-box>`;
  const page = await embed({ visit, host, site }, 'speed="60"', GLIDER + tags);
  await look(page, { x: 0, y: 0, zoom: 4 });
  await expect.poll(() => texts(page)).toEqual(["glider"]);
  const errors = await page.evaluate(async () => {
    const errors = [];
    const seen = new Promise((resolve) => {
      life.addEventListener("frame", ({ detail }) => {
        const { x, width } = life.shadowRoot.querySelector("[part=label]")?.getBoundingClientRect() ?? {};
        if (errors.length < 12) errors.push(Math.abs(x + width / 2 - (304 + Number(detail.generation))));
        else resolve();
      });
    });
    life.setAttribute("loop", "100");
    await life.play();
    await seen;
    life.removeAttribute("loop");
    await life.pause();
    return errors;
  });
  expect(Math.max(...errors)).toBeLessThan(0.6);

  const expectBoxed = async (): Promise<void> => {
    const { x, y } = (await page.evaluate(() => life.stats())).bounds;
    await look(page, { x, y, zoom: 10 });
    const corner = await spot(page, x, y);
    await expect.poll(() => redBox(page)).toEqual([corner.x - 8, corner.y - 8, corner.x + 28, corner.y + 28]);
  };
  await page.evaluate(() => life.goTo(2n ** 62n));
  await expectBoxed();
  for (const grid of ["T30,20", "T30+5,20", "T30,20-3", "K30*,20", "K30,20*", "K30*+1,20", "T0,20"]) {
    await page.evaluate((grid) => life.load(`#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:${grid}\nbo$2bo$3o!`), grid);
    for (const generation of [80, 160, 244]) {
      await page.evaluate((generation) => life.goTo(generation), generation);
      await expectBoxed();
    }
  }
});

test("on a phone, labels wrap, stay inside and keep apart, also in a host's larger letters", async ({
  visit,
  host,
  site,
}) => {
  const words = [
    "The input stream comes from the left, and a very long remark goes with it",
    "输入的滑翔机流从左边过来，然后在这里相撞。",
    "A",
    "B",
  ];
  const tags = words.flatMap((text, index) =>
    [-17, 17].map(
      (x) => `<life-label x="${x}" y="${index - 22}" color="${["yellow", "navy"][index] ?? ""}">${text}</life-label>`,
    ),
  );
  const page = await embedPage(
    { visit, host, site },
    `<style>::part(label) { font: 16px / 1.5 serif; padding: 4px 10px }</style>
    <boundless-life id="life" style="height:700px" area="-18,-24,37,48">${GLIDER}${tags.join("")}</boundless-life>`,
    PHONE,
  );
  await expect.poll(async () => (await texts(page)).length).toBeGreaterThanOrEqual(6);
  await frames(page);
  const frame = await page.locator("#life").boundingBox();
  const boxes = await Promise.all((await page.locator("[part=label]").all()).map((label) => label.boundingBox()));
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  expect(boxes.filter(({ x, y, width }) => x < frame.x || y < frame.y || x + width > frame.x + frame.width)).toEqual(
    [],
  );
  expect(await violations(page, "#life")).toEqual([]);
});

test("a crowd of labels is painted while it moves, and is text in its place once it rests", async ({
  visit,
  host,
  site,
}) => {
  const place = (index: number) => `x="${(index % 8) * 6 - 24}" y="${(index >> 3) * 4 - 12}"`;
  const tags = Array.from(
    { length: 48 },
    (_, index) => `<life-label ${place(index)} color="red">${index}</life-label>`,
  );
  const page = await embed({ visit, host, site }, "", GLIDER + tags.join(""));
  await look(page, { x: 0, y: 0, zoom: 10 });
  const first = page.locator("[part=label]").getByText("0", { exact: true });
  const middle = () => first.boundingBox().then(({ x, width }) => Math.round((x + width / 2) / 10));
  await expect.poll(middle).toBe(6);
  const pan = await page.evaluateHandle(() => {
    let x = 0;
    return setInterval(() => Object.assign(life, { view: { x: x++ % 3 } }), 10);
  });
  await expect.poll(() => redBox(page)).not.toBe(null);
  await pan.evaluate((pan) => clearInterval(pan));
  await look(page, { x: -4 });
  await expect.poll(middle).toBe(10);
  await expect.poll(() => redBox(page)).toBe(null);
  expect(await page.locator(".labels").evaluate((labels) => getComputedStyle(labels).opacity)).toBe("1");
});

test("a fit shows the figures near the cells, unless the author chose the area", async ({ visit, host, site }) => {
  const tags = `<life-label x="40" y="-20">Near</life-label><life-label x="9000" y="0">Far</life-label>`;
  const body = ["", `area="0,0,3,3"`].map(
    (area) => `<boundless-life style="width:400px" ${area}>3o!${tags}</boundless-life>`,
  );
  const page = await embedPage({ visit, host, site }, body.join(""));
  await expect.poll(() => page.locator("[part=label]:visible").allTextContents()).toEqual(["Near"]);
  const centres = () => page.$$eval("boundless-life", (all) => all.map(({ view }) => view.x));
  await expect.poll(centres).toEqual([20n, 1n]);
});
