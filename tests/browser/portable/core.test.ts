// The core of the product in Firefox and WebKit. A browser that is not installed is skipped, except in CI.

import { describe } from "vitest";
import { test as base, expect } from "../support/harness.ts";
import { runsOf } from "../support/rle.ts";
import type { Driver } from "./driver.ts";
import { firefox } from "./firefox.ts";
import { webkit } from "./webkit.ts";

/** Starting a browser on a busy machine can take most of a minute. */
const TIMEOUT = 300_000;

/** Waits for the element of a new page, and from then on collects uncaught errors. */
async function arrive(driver: Driver, selector: string): Promise<void> {
  await expect.poll(() => driver.run((selector) => !!document.querySelector(selector), selector)).toBe(true);
  await driver.run(() => {
    window.life = document.querySelector("boundless-life");
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message), { capture: true });
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  });
}

async function go(driver: Driver, address: string, selector = "html[data-ready]"): Promise<void> {
  expect(await driver.run(() => window.faults ?? [])).toEqual([]);
  // Otherwise an address that differs only in its fragment would keep the page.
  await driver.open("about:blank");
  await driver.open(address);
  await arrive(driver, selector);
}

async function state(driver: Driver) {
  const { rle, ...counts } = await driver.run(async () => {
    const [{ generation, population }, rle] = await Promise.all([life.stats(), life.export("rle")]);
    return { generation: Number(generation), population: Number(population), rle };
  });
  return { ...counts, cells: runsOf(rle) };
}

/** Clicks, with the real mouse, the control in the page or in the element that has this name. */
async function click(driver: Driver, name: string): Promise<void> {
  const locate = () =>
    driver.run(async (name) => {
      await Promise.allSettled(
        document
          .getAnimations()
          .filter((each) => each.animationName === "appear")
          .map((each) => each.finished),
      );
      const control = [document, life.shadowRoot]
        .flatMap((root) => [...root.querySelectorAll("button, label")])
        .filter((control) => (control.getAttribute("aria-label") ?? control.textContent.trim()) === name)
        .find((control) => control.offsetWidth > 0);
      control?.scrollIntoView({ block: "nearest" });
      const box = control?.getBoundingClientRect();
      return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
    }, name);
  await expect.poll(locate).not.toBeNull();
  await driver.drag(await locate());
}

/** Which of the 3 × 3 cells round the view's centre are painted alive, a row to a word. */
function painted(driver: Driver): Promise<string> {
  return driver.run(() => {
    const canvas = life.shadowRoot.querySelector("canvas");
    const side = life.view.zoom * devicePixelRatio;
    const red = (x, y) =>
      canvas.getContext("2d").getImageData(canvas.width / 2 + x * side, canvas.height / 2 + y * side, 1, 1).data[0];
    const row = (y) => [-1, 0, 1].map((x) => (Math.abs(red(x, y) - red(5, 5)) > 50 ? "O" : ".")).join("");
    return [-1, 0, 1].map(row).join(" ");
  });
}

async function sharedText(driver: Driver, start: RegExp): Promise<string> {
  const text = () => driver.run(() => document.querySelector("dialog textarea")?.value ?? "");
  await expect.poll(text).toMatch(start);
  return text();
}

for (const [name, engine] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  const test = base.extend<{ driver: Driver }>({
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern.
    driver: async ({}, use) => {
      if (engine.missing) throw new Error(`The tests in ${name} need ${engine.missing}.`);
      const driver = await engine.launch();
      await use(driver);
      const faults = await driver.run(() => window.faults ?? []).finally(() => driver.close());
      expect(faults).toEqual([]);
    },
  });
  const title = engine.missing ? `${name} (needs ${engine.missing})` : name;

  describe.skipIf(engine.missing && !process.env.BOUNDLESS_NEEDS_BROWSERS)(title, { timeout: TIMEOUT }, () => {
    test("the app plays, draws, steps, keeps its work and shares it by link", async ({ driver, site }) => {
      await go(driver, site.url);
      await expect.poll(async () => (await state(driver)).generation).toBeGreaterThan(0);
      await click(driver, "Menu");
      await driver.press("Escape");
      await driver.run(async () => {
        await life.load("x = 0, y = 0\n!");
        life.view = { x: 0, y: 0, zoom: 16 };
      });

      const [x, y] = await driver.run(() => [innerWidth / 2, innerHeight / 2]);
      await driver.drag({ x: x - 16, y }, { x: x + 16, y });
      await expect.poll(() => painted(driver)).toBe("... OOO ...");
      await driver.press(" ");
      await expect.poll(() => painted(driver)).toBe(".O. .O. .O.");
      await driver.press("Enter");
      await expect.poll(async () => (await state(driver)).generation).toBeGreaterThan(5);
      await click(driver, "Pause");
      await click(driver, "Share");
      const link = await sharedText(driver, /#v=1&data=/);
      const work = await state(driver);
      expect(work.population).toBe(3);

      await driver.press("Escape");
      await click(driver, "Menu");
      await driver.run(() => document.querySelector(".panel [data-action=saves]").click());
      const saved = () => driver.run(() => document.querySelector(".saves")?.textContent ?? "");
      await expect.poll(saved).toContain(`Generation ${work.generation.toLocaleString("en")} `);
      for (const address of [site.url, link]) {
        await go(driver, address);
        expect(await state(driver)).toEqual(work);
      }
    });

    test("an embed runs on another origin, in both engines, and opens in the app", async ({ driver, site, host }) => {
      await go(driver, `${site.url}#v=1&pattern=r-pentomino`);
      await click(driver, "Share");
      await sharedText(driver, /#v=1&pattern=r-pentomino/);
      await click(driver, "Embed");
      const blog = await host({ files: { "/post.html": await sharedText(driver, /<script/) } });

      await go(driver, `${blog.url}post.html`, "boundless-life:defined");
      await expect.poll(async () => (await state(driver)).generation).toBeGreaterThan(0);
      for (const engine of ["tile", "hashlife"]) {
        const result = await driver.run(async (engine) => {
          life.setAttribute("engine", engine);
          await life.reset();
          await life.step(1103);
          const stats = await life.stats();
          return `${stats.engine} ${stats.population}`;
        }, engine);
        expect(result).toBe(`${engine} 116`);
      }

      // This rule needs the larger worker and the larger painter.
      await driver.run(async () => {
        await life.load("#CXRLE Pos=-1,0\nx = 3, y = 1, rule = WireWorld\nCBC!");
        life.view = { x: 0, y: 0, zoom: 16 };
        life.style.setProperty("--life-background", "black");
      });
      await expect.poll(() => painted(driver)).toBe("... OOO ...");

      const seen = await state(driver);
      await click(driver, "Open in Boundless");
      await expect.poll(() => driver.followPopup()).toBe(true);
      await arrive(driver, "html[data-ready]");
      expect(await state(driver)).toEqual(seen);
    });
  });
}
