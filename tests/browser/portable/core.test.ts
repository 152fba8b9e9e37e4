// The core of the product in Firefox and WebKit. A browser that is not installed is skipped, except in CI.

import { readFileSync } from "node:fs";
import { afterAll, describe } from "vitest";
import { GLIDER } from "../support/embed.ts";
import { test as base, expect } from "../support/harness.ts";
import { COUNTER } from "../support/states.ts";
import type { Driver } from "./driver.ts";
import { firefox } from "./firefox.ts";
import { arrive, click, expectText, fill, fromMenu, go, look, openApp, painted, sharedText, state } from "./steps.ts";
import { webkit } from "./webkit.ts";

/** Starting a browser on a busy machine can take most of a minute. */
const TIMEOUT = 300_000;

const REPORT = JSON.parse(readFileSync(new URL("../../../src/search/samples/report-1.json", import.meta.url), "utf8"));
const STORY = `<boundless-life zoom="16" style="--life-background:#000">${GLIDER}
  <life-label x="1" y="-2" track="1/4,1/4">A glider</life-label>
  <life-box x="0" y="0" width="3" height="3" until="3" color="#f00" thickness="4"></life-box>
  <life-dye x="0" y="0" width="3" height="3" color="#00f"></life-dye>
  <life-scene generation="0" view="1,1,16" glide="0.1">It starts.</life-scene>
  <life-scene name="moved" generation="8" speed="100" view="3,3,20" glide="0.1">It has moved.</life-scene>
</boundless-life>`;
const RED_BOX = { kind: "box", x: "-1", y: "-1", width: "5", height: "5", color: "#f00", thickness: "8" };

/** Which of red and blue can be seen in the canvases, pictures or videos that a selector finds. */
function coloursIn(driver: Driver, selector: string): Promise<string[]> {
  return driver.run((selector) => {
    const sources = [document, life.shadowRoot].flatMap((root) => [...root.querySelectorAll(selector)]);
    const context = Object.assign(document.createElement("canvas"), { width: 480, height: 480 }).getContext("2d");
    for (const source of sources) if (source.offsetWidth > 0) context.drawImage(source, 0, 0, 480, 480);
    const { data } = context.getImageData(0, 0, 480, 480);
    const has = (strong, weak) =>
      data.some((_, at) => at % 4 === 0 && data[at + strong] > 180 && data[at + 1] < 90 && data[at + weak] < 90);
    return [has(0, 2) && "red", has(2, 0) && "blue"].filter(Boolean);
  }, selector);
}

/** The media type of the Share dialog's preview, which is the file itself. Nothing until it has loaded. */
function previewType(driver: Driver): Promise<string> {
  return driver.run(async () => {
    const { src, complete, readyState } = document.querySelector(".share-preview [src]") ?? {};
    return complete || readyState > 1 ? (await (await fetch(src)).blob()).type : "";
  });
}

for (const [name, engine] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  // The tests share one launch. Each has a site on a new port, and so a store of its own.
  let launched: Promise<Driver> | undefined;
  const test = base.extend<{ driver: Driver }>({
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern.
    driver: async ({}, use) => {
      if (engine.missing) throw new Error(`The tests in ${name} need ${engine.missing}.`);
      launched ??= engine.launch();
      const driver = await launched;
      await use(driver);
      expect(await driver.run(() => window.faults?.splice(0) ?? [])).toEqual([]);
    },
  });
  const title = engine.missing ? `${name} (needs ${engine.missing})` : name;

  describe.skipIf(engine.missing && !process.env.BOUNDLESS_NEEDS_BROWSERS)(title, { timeout: TIMEOUT }, () => {
    afterAll(async () => (await launched)?.close());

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
      await fromMenu(driver, "saves");
      await expectText(driver, ".saves", `Generation ${work.generation.toLocaleString("en")} `);
      for (const address of [site.url, link]) {
        await go(driver, address);
        expect(await state(driver)).toEqual(work);
      }
    });

    test("a pattern waits for its rule file, and is drawn on in states, run and kept", async ({ driver, site }) => {
      const at = await openApp(driver, site.url, GLIDER);
      const drop = (name: string, text: string): void => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        life.dispatchEvent(
          Object.defineProperty(new Event("drop", { bubbles: true }), "dataTransfer", { value: dataTransfer }),
        );
      };
      await driver.run(drop, "row.rle", "#CXRLE Pos=-1,0\nx = 2, y = 1, rule = Counter\nAB!");
      await expectText(driver, ".toasts", "needs the rule file Counter.rule");
      await driver.run(drop, "Counter.rule", COUNTER);
      await expectText(driver, ".state-bar summary", "1");
      await driver.press("q");
      await expectText(driver, ".state-bar summary", "3");
      await look(driver);
      await driver.drag(at(1, 0));
      await expect.poll(async () => (await state(driver)).cells).toBe("ABC!");
      await driver.press(" ");
      await expect.poll(() => state(driver)).toEqual({ generation: 1, population: 3, cells: "BCA!" });
      await expect.poll(() => coloursIn(driver, "canvas")).toEqual(["red", "blue"]);

      await expectText(driver, "html[data-saved] title", "Boundless");
      await go(driver, site.url);
      await driver.press(" ");
      await expect.poll(async () => (await state(driver)).cells).toBe("CAB!");
      await driver.run(() =>
        life
          .load("x = 1, y = 1, rule = Counter\nA!")
          .then(() => life.step(2))
          .then(String),
      );
      expect((await state(driver)).cells).toBe("C!");
    });

    test("the workbench forecasts, rewinds and collides, and a search opens its find", async ({ driver, site }) => {
      const at = await openApp(driver, site.url, "#CXRLE Pos=0,0\nx = 11, y = 11\nbo$2bo$3o7$9b2o$9b2o!");
      await driver.press("3");
      await driver.drag(at(0, 0), at(2, 2));
      await expectText(driver, ".forecast", "Leaves nothing, at generation 26");
      await click(driver, "Back one phase");
      await expectText(driver, ".course", "timing −4");
      await click(driver, "Try every lane and timing");
      await expectText(driver, ".tried", / (\d+) of \1 /);
      await driver.run(() =>
        [...document.querySelectorAll(".outcomes b")].find((name) => name.textContent === "4 beehives").click(),
      );
      await expectText(driver, ".forecast", "Leaves 4 beehives");

      await fromMenu(driver, "search");
      for (const [name, value] of Object.entries({ seed: "boundless", soups: "20" }))
        await fill(driver, `.panel [name=${name}]`, value);
      await driver.run(() => document.querySelector(".panel form").requestSubmit());
      await expectText(driver, ".panel button", "Carry on");
      const codes = await driver.run(() =>
        [...document.querySelectorAll(".finds > li")].map((card) => card.dataset.apgcode),
      );
      expect(codes.sort()).toEqual(REPORT.census.map(({ apgcode }) => apgcode).sort());
      await driver.run(() => document.querySelector("[data-apgcode=xs8_6996] .tile").click());
      await expectText(driver, ".toasts", "Pond appears at generation");
    });

    test("pictures have the figures, and a video plays or is refused with the reason", async ({ driver, site }) => {
      const work = { format: "boundless-snapshot", version: 1, rule: "B3/S23", generation: "0", population: "5" };
      await openApp(driver, site.url, JSON.stringify({ ...work, cells: GLIDER, story: [RED_BOX] }));
      await driver.run(() => {
        // A download would bring up the browser's own dialog.
        window.downloads = [];
        HTMLAnchorElement.prototype.click = function () {
          downloads.push(this.download);
          window.downloaded = this.href;
        };
      });
      await fromMenu(driver, "picture");
      await click(driver, "480");
      for (const medium of ["PNG", "GIF", "SVG"]) {
        await click(driver, medium);
        await driver.run(() => document.querySelector("dialog .primary").click());
        await expect.poll(() => driver.run(() => downloads.at(-1))).toBe(`pattern.${medium.toLowerCase()}`);
        await expect.poll(() => previewType(driver)).toMatch(medium.toLowerCase());
        await expect.poll(() => coloursIn(driver, ".share-preview img"), { message: medium }).toEqual(["red"]);
      }

      // WebKitGTK's player can deadlock the page, and Safari has another. So only the file is checked there.
      const plays = engine !== webkit;
      if (!plays) await driver.run(() => void Object.assign(HTMLVideoElement.prototype, { setAttribute() {} }));
      await click(driver, "Video");
      await click(driver, "480p");
      await fill(driver, "dialog input[inputmode]", "1");
      for (const container of ["MP4", "WebM"]) {
        await click(driver, container);
        await driver.run(() => document.querySelector("dialog .primary").click());
        const outcome = () =>
          driver.run(() => document.querySelector("dialog .problem")?.textContent ?? downloads.at(-1));
        await expect.poll(outcome).toMatch(new RegExp(`cannot write ${container} video|\\.${container}$`, "i"));
        if (!(await outcome()).startsWith("pattern.")) continue;
        const head = await driver.run(async () => (await (await fetch(downloaded)).text()).slice(0, 64));
        expect(head).toContain(container === "MP4" ? "ftyp" : "webm");
        if (!plays) continue;
        await expect.poll(() => previewType(driver)).toMatch(container.toLowerCase());
        await expect.poll(() => driver.run(() => document.querySelector("video")?.duration)).toBeCloseTo(1, 1);
        await expect.poll(() => coloursIn(driver, "video"), { message: container }).toEqual(["red"]);
      }
    });

    test("an embed shows its figures and dyes, and tells its story", async ({ driver, site, host }) => {
      const post = `<!doctype html><script type="module" src="${site.url}boundless-life.js"></script>${STORY}`;
      const blog = await host({ files: { "/post.html": post } });
      await go(driver, `${blog.url}post.html`, "boundless-life:defined");
      await click(driver, "Next scene");
      await expectText(driver, "[part=caption]", "It starts.");
      await expectText(driver, "[part=label]", "A glider");
      await expect.poll(() => coloursIn(driver, "canvas")).toEqual(["red", "blue"]);
      await click(driver, "Next scene");
      await expectText(driver, "[part=caption]", "It has moved.");
      await expect.poll(() => driver.run(() => Object.values(life.view).join())).toBe("3,3,20");
      await expect.poll(async () => (await state(driver)).generation).toBe(8);
      await expect.poll(() => coloursIn(driver, "canvas")).toEqual(["blue"]);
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
