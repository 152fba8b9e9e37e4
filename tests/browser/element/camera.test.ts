// Looking and drawing: wheel, drag, pinch, pixel ratios, fit and follow.

import {
  cells,
  embed,
  embedPage,
  fingers,
  frames,
  GLIDER,
  GUN,
  picture,
  population,
  soup,
  spot,
  stats,
} from "../support/embed.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const view = (page) => page.evaluate(() => life.view);
const look = (page, view) => page.evaluate((view) => void Object.assign(life, { view }), view);
const black = async (page) => (await picture(page)).black;
const TOUCH = { hasTouch: true, isMobile: true, viewport: { width: 600, height: 800 } };

async function click(page, x, y) {
  const at = await spot(page, x, y);
  await page.mouse.click(at.x, at.y);
}

test("a glider 2^56 cells away shows five cells, and a click toggles the right one", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "editable", GLIDER);
  // F comes at the very moment that the step resolves, before the page has heard of the new bounds.
  await page.evaluate(async () => {
    await life.step(2n ** 58n);
    life.shadowRoot.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { key: "f", bubbles: true }));
  });
  await expect.poll(async () => (await view(page)).x).toBe(2n ** 56n + 1n);
  const { zoom } = await view(page);
  await expect.poll(() => black(page)).toBe(5 * zoom ** 2);
  const far = 2n ** 56n;
  await look(page, { x: far + 1n, y: far + 1n });
  await click(page, far + 2n, far + 1n);
  expect(await cells(page)).toEqual(
    [
      [1n, 0n],
      [0n, 2n],
      [1n, 2n],
      [2n, 2n],
    ]
      .map(([x, y]) => `${far + x},${far + y}`)
      .sort(),
  );
  await expect.poll(() => black(page)).toBe(4 * zoom ** 2);
});

test("thirty small wheel events make one notch, anchored at the pointer", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "editable");
  const start = { x: 0n, y: 0n, zoom: 20 };
  await look(page, start);
  await page.mouse.click(500, 100);
  expect(await cells(page)).toEqual(["10,-5"]);
  await page.mouse.wheel(0, 100);
  await expect.poll(async () => (await view(page)).zoom).toBe(14);
  await look(page, start);
  for (let event = 0; event < 30; event++) await page.mouse.wheel(0, 2);
  await expect.poll(async () => (await view(page)).zoom).toBe(14);
  await page.mouse.click(500, 100);
  expect(await cells(page)).toEqual([]);
});

test("zooming out 40 steps and back keeps the pattern in sight, and ends on the same picture", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `zoom="8"`, GLIDER);
  await expect.poll(() => black(page)).toBe(5 * 64);
  const before = await picture(page);
  await page.evaluate(() => life.focus());
  for (const key of ["[", "]"]) {
    for (let step = 0; step < 40; step++) {
      await page.keyboard.press(key);
      await frames(page, 2);
      await expect.poll(async () => (await picture(page)).right).toBeGreaterThan(0);
    }
  }
  await expect.poll(() => picture(page)).toEqual(before);
});

test("cells are sharp and even, and clicks exact, as the pixel ratio changes", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "editable", "obobobobo!");
  const session = await page.context().newCDPSession(page);
  await look(page, { x: -3n, y: -2n, zoom: 10 });
  for (const [index, ratio] of [1, 1.25, 2, 3].entries()) {
    const metrics = { width: 1280 - index, height: 800, deviceScaleFactor: ratio, mobile: false };
    await session.send("Emulation.setDeviceMetricsOverride", metrics);
    const side = Math.round(10 * ratio);
    await expect.poll(() => picture(page)).toMatchObject({ width: 600 * ratio, black: 5 * side ** 2, grey: 0 });
    const { left, right } = await picture(page);
    expect(right + 1 - left).toBe(9 * side);
    await click(page, -25, -17);
    expect(await cells(page)).toContain("-25,-17");
    await click(page, -25, -17);
  }
});

test("a stroke that jumps and doubles back has no gaps, and is one undo step", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "editable");
  await look(page, { x: 0n, y: 0n, zoom: 10 });
  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(500, 200);
  await page.mouse.move(400, 200);
  await page.mouse.up();
  expect(await population(page)).toBe(21n);
  await page.keyboard.press("Control+z");
  expect(await population(page)).toBe(0n);
});

test("cells can be drawn while the pattern runs, and it runs on afterwards", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `editable autoplay speed="60"`, "2o$2o!");
  await look(page, { x: 0n, y: 0n, zoom: 10 });
  await page.mouse.move(400, 200);
  await page.mouse.down();
  await page.mouse.move(420, 200);
  await page.mouse.up();
  const { generation } = await stats(page);
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(generation + 2n);
  expect(await population(page)).toBe(7n);
});

test("one finger draws, and a pinch zooms without drawing", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "editable", "", TOUCH);
  await look(page, { x: 0n, y: 0n, zoom: 20 });
  await page.evaluate(() => life.focus());
  await frames(page);
  const touch = await fingers(page);
  await touch.down({ x: 200, y: 200 });
  for (let cell = 1; cell < 10; cell++) await touch.move({ x: 200 + 20 * cell, y: 200 });
  await touch.up();
  await expect.poll(() => population(page)).toBe(10n);
  await touch.down({ x: 260, y: 100 });
  await touch.down({ x: 260, y: 100 }, { x: 340, y: 100 });
  for (let spread = 50; spread <= 80; spread += 10)
    await touch.move({ x: 300 - spread, y: 100 }, { x: 300 + spread, y: 100 });
  await touch.up();
  await expect.poll(async () => (await view(page)).zoom).toBe(40);
  expect(await population(page)).toBe(10n);
});

test("a drag and the arrow keys pan", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  await look(page, { x: 0n, y: 0n, zoom: 10 });
  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(400, 150, { steps: 3 });
  await page.mouse.up();
  expect(await view(page)).toEqual({ x: -10n, y: 5n, zoom: 10 });
  await page.keyboard.press("ArrowRight");
  expect((await view(page)).x).toBe(-4n);
  expect(await population(page)).toBe(5n);
});

test("a drag with the right button pans, and opens no menu", async ({ visit, host, site }) => {
  const before = () => addEventListener("contextmenu", (event) => (window.menuOpens = !event.defaultPrevented));
  const page = await embed({ visit, host, site }, "", GLIDER, { before });
  await look(page, { x: 0n, y: 0n, zoom: 10 });
  await page.mouse.move(300, 200);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(400, 200);
  await page.mouse.up({ button: "right" });
  expect((await view(page)).x).toBe(-10n);
  await expect.poll(() => page.evaluate(() => window.menuOpens)).toBe(false);
});

test("keys go by their position on a Cyrillic layout", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `editable zoom="10"`, GLIDER);
  const session = await page.context().newCDPSession(page);
  const press = (key, code, modifiers = 0) =>
    session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code, modifiers });
  await page.mouse.click(20, 20);
  expect(await population(page)).toBe(6n);
  const control = 2;
  await press("я", "KeyZ", control);
  expect(await population(page)).toBe(5n);
  await press("ъ", "BracketRight");
  expect((await view(page)).zoom).toBe(20);
});

test("a turned phone shows the whole pattern or area again, unless the view was set", async ({ visit, host, site }) => {
  const style = "--life-background:#fff;--life-cell:#000";
  const body = `<boundless-life id="life" style="${style}" controls="none">${GUN}</boundless-life>`;
  const [sideways, upright] = [{ width: 844, height: 390 }, PHONE.viewport];
  const page = await embedPage({ visit, host, site }, body, { ...PHONE, viewport: sideways });
  const turn = async (size, cellSize) => {
    await page.setViewportSize(size);
    await expect.poll(() => picture(page)).toMatchObject({ width: 2 * (size.width - 16), black: 36 * cellSize ** 2 });
  };
  await turn(sideways, 39);
  await turn(upright, 17);
  await page.evaluate(() => life.setAttribute("area", "0,0,36,9"));
  await turn(sideways, 46);
  await turn(upright, 20);
  await look(page, { zoom: 5 });
  await turn(sideways, 10);
});

test("a load's fit does not undo a later move", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site });
  const moved = { x: 500n, y: -3n, zoom: 5 };
  await page.evaluate(
    ([text, view]) => Promise.all([life.load(text), void Object.assign(life, { view })]),
    [GUN, moved],
  );
  expect(await view(page)).toEqual(moved);
});

test("colours in any notation are right where reading a canvas gives noise", async ({ visit, host, site }) => {
  // As in Firefox with resistFingerprinting.
  const before = () => {
    const { prototype } = CanvasRenderingContext2D;
    prototype.trueImageData = prototype.getImageData;
    prototype.getImageData = (_x, _y, width, height) => {
      const image = new ImageData(width, height);
      image.data.fill(77);
      return image;
    };
  };
  const page = await embed({ visit, host, site }, "", "o!", { before });
  const middle = () => [...life.shadowRoot.querySelector("canvas").getContext("2d").trueImageData(300, 200, 1, 1).data];
  for (const [colour, pixel] of [
    ["tomato", [255, 99, 71, 255]],
    ["rgb(255 0 0 / 20%)", [255, 0, 0, 51]],
    ["oklch(0.452 0.3132 264.05)", [0, 0, 255, 255]],
    ["color(display-p3 0 1 0)", [0, 255, 0, 255]],
    ["color(srgb none 0.2 1)", [0, 51, 255, 255]],
  ]) {
    await page.evaluate((colour) => life.style.setProperty("--life-cell", colour), colour);
    await expect.poll(() => page.evaluate(middle)).toEqual(pixel);
  }
});

test("follow keeps ten cells round the pattern at any speed, and rests on an oscillator", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, "follow");
  const watch = (text, speed) =>
    page.evaluate(
      async ([text, speed]) => {
        life.setAttribute("speed", speed);
        await life.load(text);
        await life.play();
        const seen = [];
        while (seen.length < 60) {
          const { detail } = await new Promise((resolve) => life.addEventListener("frame", resolve, { once: true }));
          seen.push({ ...life.view, generation: detail.generation });
        }
        return seen;
      },
      [text, speed],
    );
  for (const speed of ["240", "1e9"]) {
    for (const { x, y, zoom, generation } of await watch(GLIDER, speed)) {
      expect(Math.abs(Number(generation / 4n + 1n - x)) + 10).toBeLessThanOrEqual(300 / zoom);
      expect(Math.abs(Number(generation / 4n + 1n - y)) + 10).toBeLessThanOrEqual(200 / zoom);
    }
    await expect.poll(() => black(page)).toBeGreaterThan(0);
  }
  await watch("2bo4bo$2ob4ob2o$2bo4bo!", "60");
  const viewsInThreePeriods = async () => {
    const seen = new Set();
    for (let frame = 0; frame < 45; frame++) {
      await new Promise((resolve) => life.addEventListener("frame", resolve, { once: true }));
      seen.add(Object.values(life.view).join());
    }
    return seen.size;
  };
  await expect.poll(() => page.evaluate(viewsInThreePeriods)).toBe(1);
});

/** Plays a glider, and lets `interrupt` run while a frame waits to be painted, as it may on a slow device. */
async function frameAfter(page, interrupt) {
  await page.evaluate(async () => {
    await life.play();
    await new Promise((done) => life.addEventListener("frame", ({ detail }) => detail.generation > 8n && done()));
    const paint = requestAnimationFrame;
    const held = await new Promise((resolve) => Object.assign(window, { requestAnimationFrame: resolve }));
    window.requestAnimationFrame = paint;
    window.resume = () => paint(held);
  });
  await page.evaluate(interrupt);
  return page.evaluate(async () => {
    resume();
    const { detail } = await new Promise((resolve) => life.addEventListener("frame", resolve));
    return { ...life.view, generation: detail.generation };
  });
}

test("a frame of the old pattern is not shown once another is loaded", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "speed=240", GLIDER);
  expect((await frameAfter(page, () => life.load("3o!"))).generation).toBe(0n);
});

test("follow shows the frame that is painted, though the engine is further on", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "follow speed=240", GLIDER);
  const { x, zoom, generation } = await frameAfter(page, () => life.step(400).then(() => life.pause()));
  expect(Math.abs(Number(generation / 4n + 1n - x))).toBeLessThan(300 / zoom);
});

test("painting only what changed gives the same picture as painting it all", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "grid", soup(150));
  for (const zoom of [7, 1, 0.37]) {
    await look(page, { x: 70n, y: 70n, zoom });
    for (let step = 0; step < 5; step++) {
      await page.evaluate(async () => {
        const wanted = (await life.stats()).generation + 1n;
        await new Promise((done) => {
          life.addEventListener("frame", ({ detail }) => detail.generation === wanted && done());
          life.step();
        });
      });
    }
    const incremental = await picture(page);
    await look(page, { zoom });
    await frames(page);
    expect(await picture(page)).toEqual(incremental);
  }
});

test("a frame is right after a load has grown the memory, and after a resize in mid-run", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `zoom="4"`, GUN);
  await expect.poll(() => black(page)).toBe(36 * 16);
  await page.evaluate((text) => life.load(text), soup(1450));
  await page.evaluate(() => life.load("3o!").then(() => life.play()));
  await page.evaluate(() => life.style.setProperty("width", "333px"));
  await expect.poll(() => picture(page)).toMatchObject({ width: 333, black: 3 * 16, grey: 0 });
  expect(await population(page)).toBe(3n);
});

test("a bounded grid has a border, and drawing outside it does nothing", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `editable rule="B3/S23:T10,10"`);
  await look(page, { x: 0n, y: 0n, zoom: 10 });
  await expect.poll(async () => (await picture(page)).grey).toBe(600 * 400 - 100 * 100);
  await click(page, 4, 4);
  await click(page, 5, 4);
  expect(await cells(page)).toEqual(["4,4"]);
});

test("colouring by age tells new cells from old, and leaves trails", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `colors="age" zoom="10"`, "3o!");
  await expect.poll(() => picture(page)).toMatchObject({ black: 300, grey: 0 });
  await page.evaluate(() => life.step());
  await expect.poll(() => picture(page)).toMatchObject({ black: 100, grey: 400 });
});

test("a pattern that flashes over the whole view is softened while it runs", async ({ visit, host, site }) => {
  // On a torus these stripes swap with the gaps between them every generation.
  const stripes = `x = 64, y = 64, rule = B6/S:T64,64\n${"64o2$".repeat(32)}!`;
  const page = await embed({ visit, host, site }, `autoplay speed="30" zoom="10"`, stripes);
  await expect.poll(() => picture(page)).toMatchObject({ black: 0, grey: 600 * 400 });
  await page.evaluate(() => life.pause());
  await expect.poll(() => picture(page)).toMatchObject({ black: 600 * 200, grey: 0 });
});
