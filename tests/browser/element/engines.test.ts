// The real WebAssembly build, through the element, against a naive reference and published figures.

import { readFileSync } from "node:fs";
import { cells, embed, GLIDER, GUN, picture, R_PENTOMINO, seeded, soupIn, spot, stats } from "../support/embed.ts";
import { GALAXY, withGolly } from "../support/golly.ts";
import { expect, test } from "../support/harness.ts";

const ENGINES = ["tile", "hashlife"];

/** Counts each cell's neighbours. A cell is `x * 2^16 + y`, both offset to be positive. */
class Naive {
  live = new Set<number>();
  births: number[];
  survivals: number[];

  constructor(rule: string) {
    [this.births, this.survivals] = rule.split("/").map((part) => [...part.slice(1)].map(Number));
  }

  toggle(x: number, y: number) {
    const cell = (x + 2 ** 13) * 2 ** 16 + y + 2 ** 13;
    if (!this.live.delete(cell)) this.live.add(cell);
  }

  step(generations: number) {
    const around = [-65537, -65536, -65535, -1, 1, 65535, 65536, 65537];
    for (let done = 0; done < generations; done++) {
      const counts = new Map([...this.live].map((cell) => [cell, 0]));
      for (const cell of this.live)
        for (const step of around) counts.set(cell + step, (counts.get(cell + step) ?? 0) + 1);
      const next = [...counts].filter(([cell, n]) => (this.live.has(cell) ? this.survivals : this.births).includes(n));
      this.live = new Set(next.map(([cell]) => cell));
    }
  }

  cells() {
    return [...this.live].map((cell) => `${(cell >> 16) - 2 ** 13},${(cell & 0xffff) - 2 ** 13}`).sort();
  }

  load(page, rule: string) {
    const text = `#Life 1.06\n${this.cells().join("\n").replaceAll(",", " ")}\n`;
    return page.evaluate(
      async ([text, rule]) => {
        life.setAttribute("rule", "B3/S");
        await life.load(text);
        life.setAttribute("rule", rule);
      },
      [text, rule],
    );
  }
}

for (const engine of ENGINES) {
  test(`${engine} agrees with counting neighbours, through edits and changes of engine`, async ({
    visit,
    host,
    site,
  }) => {
    const page = await embed({ visit, host, site }, "editable");
    const use = (engine) => page.evaluate((engine) => life.setAttribute("engine", engine), engine);
    for (let seed = 0; seed < 8; seed++) {
      const random = seeded(seed);
      const rule = ["B3/S23", "B36/S23", "B3/S23", "B3678/S34678"][seed % 4];
      const naive = new Naive(rule);
      // Soups of this size, about the origin, cross tile edges and reach negative coordinates.
      const [left, top] = [random(60) - 70, random(60) - 70];
      for (let cell = 0; cell < 2500; cell++) naive.toggle(left + random(70), top + random(70));
      await use(engine);
      await naive.load(page, rule);
      for (let move = 0; move < 6; move++) {
        const generations = 1 + random(move % 2 ? 4 : 45);
        naive.step(generations);
        await page.evaluate((generations) => life.step(generations), generations);
        expect(await cells(page), `seed ${seed}, move ${move}`).toEqual(naive.cells());
        const [x, y] = [left + random(70), top + random(70)];
        await page.evaluate((view) => Object.assign(life, { view }) && null, { x, y, zoom: 8 });
        await page.mouse.click(300, 200);
        naive.toggle(x, y);
        if (seed >= 4) await use([...ENGINES, "auto"][random(3)]);
      }
    }
  });

  test(`${engine} stops an interrupted step on a whole generation`, async ({ visit, host, site }) => {
    const page = await embed({ visit, host, site }, `engine="${engine}"`);
    for (let seed = 0; seed < 3; seed++) {
      const [reached, stopped, straight] = await page.evaluate(
        async ([text, wait, engine]) => {
          const shown = (wanted) =>
            new Promise((done) => life.addEventListener("frame", ({ detail }) => wanted(detail.generation) && done()));
          life.setAttribute("engine", engine);
          await Promise.all([shown((generation) => generation === 0n), life.load(text)]);
          const jump = life.step(2 ** 30 - 1);
          await shown((generation) => generation > 0n);
          for (let frame = 0; frame < wait; frame++) await new Promise(requestAnimationFrame);
          await life.pause();
          const reached = await jump;
          await life.step(3);
          const stopped = await life.export("rle");
          life.setAttribute("engine", "tile");
          await life.load(text);
          await life.step(reached + 3n);
          return [reached, stopped, await life.export("rle")];
        },
        // It never settles, so however late the pause comes, the tile engine can soon catch up.
        [soupIn("B34/S34", 700, seed), 1 + seed, engine],
      );
      expect(reached).toBeGreaterThan(0n);
      expect(reached).toBeLessThan(2n ** 30n - 1n);
      expect(stopped === straight).toBe(true);
    }
  });

  test(`${engine} agrees with counting neighbours under a tiny memory cap`, async ({ visit, host, site }) => {
    const page = await embed({ visit, host, site }, `engine="${engine}" max-memory="1"`);
    const random = seeded(7);
    const naive = new Naive("B3/S23");
    for (let cell = 0; cell < 5000; cell++) naive.toggle(random(100) - 50, random(100) - 50);
    await naive.load(page, "B3/S23");
    for (const generations of [257, 511]) {
      naive.step(generations);
      await page.evaluate((generations) => life.step(generations), generations);
      expect(await cells(page)).toEqual(naive.cells());
      expect((await stats(page)).memoryBytes).toBeLessThanOrEqual(2 ** 20);
    }
  });

  test(`${engine} runs the classic patterns`, async ({ visit, host, site }) => {
    const page = await embed({ visit, host, site }, `engine="${engine}"`);
    const pulsar =
      "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
    const classics = [
      ["block", "2o$2o!", 1, 0, 0],
      ["beehive", "b2o$o2bo$b2o!", 1, 0, 0],
      ["boat", "2o$obo$bo!", 1, 0, 0],
      ["blinker", "3o!", 2, 0, 0],
      ["toad", "b3o$3o!", 2, 0, 0],
      ["beacon", "2o$2o$2b2o$2b2o!", 2, 0, 0],
      ["pulsar", pulsar, 3, 0, 0],
      ["glider", GLIDER, 4, 1, 1],
      ["LWSS", "bo2bo$o$o3bo$4o!", 4, -2, 0],
      ["HWSS", "3b2o$bo4bo$o$o5bo$6o!", 4, -2, 0],
    ];
    for (const [name, text, period, dx, dy] of classics) {
      await page.evaluate((text) => life.load(text), text);
      const moved = (await cells(page)).map((cell) => cell.split(",").map((n, axis) => Number(n) + [dx, dy][axis]));
      const expected = moved.map(String).sort().join(" ");
      for (let generation = 1; generation <= period; generation++) {
        await page.evaluate(() => life.step());
        expect((await cells(page)).join(" ") === expected, `${name} at ${generation}`).toBe(generation === period);
      }
    }
    const after = (text, generations) =>
      page.evaluate(
        ([text, generations]) => Promise.all([life.load(text), life.step(generations), life.stats()]),
        [text, generations],
      );
    expect((await after(R_PENTOMINO, 1103))[2]).toMatchObject({ population: 116n, generation: 1103n, engine });
    expect((await after("bo$3bo$2o2b3o!", 5206))[2].population).toBe(633n);
  });
}

test("counts and positions are exact far past 2^53", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GUN);
  await page.evaluate(() => life.step(2 ** 30));
  expect((await stats(page)).population).toBe(178_957_021n);
  await page.evaluate(() => life.goTo(2n ** 200n));
  expect((await stats(page)).population).toBe(267823007376498379256993682056860433753700498963798805883604n);
  await page.evaluate((text) => Promise.all([life.load(text), life.step(2 ** 40)]), GLIDER);
  expect(await stats(page)).toMatchObject({ population: 5n, bounds: { x: 274877906944n, y: 274877906944n } });
});

withGolly(
  "Golly's metapixel-galaxy is seen from the whole to single cells while it runs",
  async ({ visit, host, site }) => {
    const files = { "/galaxy.mc.gz": readFileSync(GALAXY) };
    const page = await embed({ visit, host, site }, `src="galaxy.mc.gz" speed="60"`, "", { files });
    await expect.poll(async () => (await picture(page)).grey).toBeGreaterThan(5000);
    await page.evaluate(() => life.play());
    const { bounds } = await stats(page);
    // The corner of a metapixel is full of machinery, and its middle may be empty.
    const corner = await spot(page, bounds.x + 60n, bounds.y + 60n);
    await page.mouse.click(corner.x, corner.y);
    for (let notch = 0; notch < 16; notch++) await page.mouse.wheel(0, -100);
    await expect.poll(() => page.evaluate(() => life.view.zoom)).toBeGreaterThanOrEqual(2);
    await expect.poll(async () => (await picture(page)).grey).toBe(0);
    expect((await picture(page)).black).toBeGreaterThan(100);
    await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(0n);
    await page.evaluate(() => life.goTo(2 ** 20));
    expect((await stats(page)).population).toBe(6_835_194n);
  },
);
