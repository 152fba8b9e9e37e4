// The element's methods, events and attributes.

import { gzipSync } from "node:zlib";
import { cells, embed, frames, GLIDER, GUN, generation, picture, R_PENTOMINO, soup, stats } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

const DIEHARD = "6bo$2o$bo3b3o!";
const message = (page) => page.locator("boundless-life [role=alert]");

test("methods run in order as soon as the element exists", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site });
  const results = await page.evaluate((text) => {
    const fresh = document.createElement("boundless-life");
    const calls = [
      fresh.load(new Blob([text])),
      fresh.step(4),
      fresh.step(4n),
      fresh.stats(),
      fresh.goTo(4),
      fresh.stats(),
    ];
    return Promise.all([...calls, fresh.reset(), fresh.export("rle")]);
  }, GLIDER);
  expect(results[3]).toMatchObject({ rule: "B3/S23", generation: 8n, population: 5n });
  expect(results[5].bounds).toEqual({ x: 1n, y: 1n, width: 3n, height: 3n });
  expect(results[7]).toContain(GLIDER);
});

test("every format, gzipped or not, loads what it exported", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GUN);
  const before = await cells(page);
  for (const format of ["rle", "cells", "life105", "life106", "mc", "snapshot"]) {
    const packed = gzipSync(await page.evaluate((format) => life.export(format), format));
    await page.evaluate((bytes) => life.load("o!").then(() => life.load(new Uint8Array(bytes))), [...packed]);
    expect(await cells(page), format).toEqual(before);
  }
});

test("a snapshot brings back the generation and the view", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  const view = { x: 2n ** 70n, y: -5n, zoom: 0.3 };
  const restored = await page.evaluate(async (view) => {
    await life.step(7);
    life.view = view;
    const snapshot = await life.export("snapshot");
    await life.load("o!");
    await life.load(snapshot);
    return life.view;
  }, view);
  expect(restored).toEqual(view);
  expect(await generation(page)).toBe(7n);
});

test("bad input is refused with its cause, and changes nothing", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  const before = await cells(page);
  const bomb = gzipSync(Buffer.alloc(513 * 2 ** 20, 32), { level: 1 });
  await page.route("**/bomb", (route) => route.fulfill({ body: bomb }));
  const errors = await page.evaluate(async () => {
    const bomb = await (await fetch("bomb")).blob();
    const calls = [
      life.load("<html><body>404 Not Found</body></html>"),
      life.load(new Uint8Array([0x1f, 0x8b, 8, 0])),
      life.load(bomb),
      life.load(42),
      life.step(1.5),
      life.goTo(-1),
      life.step(2n ** 1001n),
      life.export("bmp"),
    ];
    return (await Promise.allSettled(calls)).map(({ reason }) => reason instanceof Error && reason.message);
  });
  const causes = [/web page/, /gzip/, /512 MiB/, /string/, /whole number/, /negative/, /2\^1000/, /bmp|format/];
  expect(errors).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(await cells(page)).toEqual(before);
});

test("pause stops a hopeless step and those behind it, and frames follow a pan meanwhile", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site });
  const [first, second, now] = await page.evaluate(async (text) => {
    await life.load(text);
    const steps = [life.step(2 ** 20), life.step(2 ** 20)];
    for (const x of [0, 500, 1000]) {
      life.view = { x, y: 500, zoom: 2 };
      await new Promise((resolve) => life.addEventListener("frame", resolve, { once: true }));
    }
    await life.pause();
    return Promise.all([...steps, life.stats()]);
  }, soup(2000));
  expect(first).toBeLessThan(2n ** 20n);
  expect([second, now.generation]).toEqual([first, first]);
});

test("undo and redo cover runs and loads", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  await page.evaluate(() => Promise.all([life.step(8), life.load("3o!"), life.undo()]));
  expect(await stats(page)).toMatchObject({ generation: 8n, population: 5n });
  await page.evaluate(() => life.undo());
  expect(await generation(page)).toBe(0n);
  await page.evaluate(() => Promise.all([life.redo(), life.redo(), life.redo()]));
  expect(await stats(page)).toMatchObject({ generation: 0n, population: 3n });
});

test("play keeps to its speed, and full speed takes ever larger steps", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `speed="10" engine="hashlife"`, GUN);
  const { seconds, reached } = await page.evaluate(async () => {
    const start = performance.now();
    await life.play();
    while ((await life.stats()).generation < 8n) await new Promise(requestAnimationFrame);
    await life.pause();
    return { seconds: (performance.now() - start) / 1000, reached: Number((await life.stats()).generation) };
  });
  expect(reached).toBeLessThanOrEqual(10 * seconds + 1);
  await page.evaluate(() => life.setAttribute("speed", "max") ?? life.play());
  await expect.poll(() => generation(page)).toBeGreaterThan(10n ** 9n);
});

test("a paused element paints nothing and says nothing to its worker", async ({ visit, host, site }) => {
  const before = () => {
    window.activity = 0;
    window.uncountedFrame = requestAnimationFrame.bind(window);
    for (const [owner, name] of [
      [window, "requestAnimationFrame"],
      [Worker.prototype, "postMessage"],
    ]) {
      const original = owner[name];
      owner[name] = function (...args) {
        window.activity++;
        return original.apply(this, args);
      };
    }
  };
  const page = await embed({ visit, host, site }, "autoplay follow", GUN, { before });
  await expect.poll(() => generation(page)).toBeGreaterThan(2n);
  await page.evaluate(() => life.pause());
  const activityInAWhile = async () => {
    const start = window.activity;
    for (let frame = 0; frame < 25; frame++) await new Promise(window.uncountedFrame);
    return window.activity - start;
  };
  await expect.poll(() => page.evaluate(activityInAWhile)).toBe(0);
});

test("play rests in a hidden tab, though a jump carries on", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `autoplay speed="max"`, GUN);
  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await page.evaluate(hide, true);
  const rested = await generation(page);
  await frames(page, 12);
  expect(await generation(page)).toBe(rested);
  expect(await page.evaluate(() => life.step(2 ** 20))).toBe(rested + 2n ** 20n);
  await page.evaluate(() => life.play());
  await page.evaluate(hide, false);
  await expect.poll(() => generation(page)).toBeGreaterThan(rested + 2n ** 20n);
});

test("attributes say where it starts, and changes to them are followed", async ({ visit, host, site }) => {
  const files = { "/r.rle": R_PENTOMINO };
  const attributes = `pattern="glider" rule="HighLife" generation="1e3" zoom="5" alt="A glider"`;
  const page = await embed({ visit, host, site }, attributes, "", { files });
  expect(await stats(page)).toMatchObject({ rule: "B36/S23", generation: 1000n, population: 5n });
  await expect.poll(async () => (await picture(page)).black).toBe(5 * 25);
  expect(await page.getByLabel("A glider").count()).toBe(1);
  await page.evaluate(() => Promise.all([life.step(5), life.reset()]));
  expect(await generation(page)).toBe(1000n);
  await page.evaluate(() => {
    for (const name of ["pattern", "rule"]) life.removeAttribute(name);
    life.setAttribute("src", "r.rle");
    life.setAttribute("generation", "1103");
  });
  expect(await stats(page)).toMatchObject({ rule: "B3/S23", population: 116n });
  const changed = await page.evaluate(() => {
    life.removeAttribute("src");
    return life.stats().then(() => {
      life.textContent = "3o!";
      return life.stats();
    });
  });
  expect(changed.population).toBe(3n);
});

test("loop shows the same generations again and again", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `generation="60" loop="6" speed="30" autoplay`, GUN);
  const seen = await page.evaluate(async () => {
    const seen = [];
    while (seen.length < 30) {
      const { detail } = await new Promise((resolve) => life.addEventListener("frame", resolve, { once: true }));
      if (detail.generation > 60n || seen.length > 0) seen.push(Number(detail.generation));
    }
    return seen;
  });
  expect(seen.every((generation) => generation >= 60 && generation < 66)).toBe(true);
  expect(seen.some((generation, index) => generation < seen[index - 1])).toBe(true);
});

test("settled is fired when a run reaches the generation at which the pattern dies or settles", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `speed="max"`);
  for (const [text, expected] of [
    [DIEHARD, 130n],
    [R_PENTOMINO, 1103n],
  ]) {
    const settled = await page.evaluate(async (text) => {
      await life.load(text);
      life.play();
      return new Promise((resolve) => life.addEventListener("settled", (event) => resolve(event.detail.generation)));
    }, text);
    expect(settled).toBe(expected);
  }
});

test("reaching the memory limit pauses with a message, and the work can still be exported", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `max-memory="1" speed="max" rule="B2/S"`, soup(40));
  const error = await page.evaluate(() => {
    life.play();
    return new Promise((resolve) => life.addEventListener("error", (event) => resolve(event.message)));
  });
  expect(error).toMatch(/^Paused: .*memory limit of 1 MiB/);
  await expect.poll(() => message(page).textContent()).toContain(error);
  const stopped = await generation(page);
  await frames(page);
  expect(await generation(page)).toBe(stopped);
  expect(await page.evaluate(() => life.export("mc"))).toMatch(/^\[M2\]/);
});

test("a worker that dies is replaced from its last checkpoint, with a message", async ({ visit, host, site }) => {
  const before = () => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener("message", ({ data }) => {
          window.checkpoint = data.findLast(({ type }) => type === "checkpoint")?.source ?? window.checkpoint;
        });
      }
    };
  };
  const page = await embed({ visit, host, site }, "editable", GLIDER, { before });
  await page.evaluate(() => life.step(40));
  await page.mouse.click(20, 20);
  const drawn = await cells(page);
  expect(drawn).toHaveLength(6);
  await expect.poll(() => page.evaluate(() => window.checkpoint)).toMatch(/"population": ?"6"/);
  await page.workers()[0].evaluate(() => void setTimeout(() => self.noSuchFunction()));
  await expect.poll(() => message(page).textContent()).toContain("restarted from its last checkpoint");
  expect(await cells(page)).toEqual(drawn);
  expect(await page.evaluate(() => life.step())).toBe(41n);
});

test("a loop with no length repeats the whole story, though nobody listens for its end", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `loop autoplay speed="60"`, "5o!");
  await page.evaluate(() => {
    window.seen = [];
    life.addEventListener("frame", ({ detail }) => seen.push(Number(detail.generation)));
  });
  await expect.poll(() => page.evaluate(() => seen.filter((at, i) => at < seen[i - 1]).length)).toBeGreaterThan(1);
  expect(await page.evaluate(() => Math.max(...seen))).toBeLessThan(8);
  expect(await message(page).allInnerTexts()).not.toContainEqual(expect.stringContaining("restarted"));
});
