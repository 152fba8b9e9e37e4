import { painted } from "../phone/support.ts";
import {
  BLINKER,
  button,
  expectStats,
  expectToast,
  fromMenu,
  GLIDER,
  openApp,
  pixelOf,
  stats,
  view,
} from "../support/app.ts";
import { expect, PHONE, test } from "../support/harness.ts";

test("the page opens with something alive and running", async ({ visit }) => {
  const page = await openApp(visit);
  await expect.poll(async () => Number(await page.locator("[data-reading=generation]").innerText())).toBeGreaterThan(3);
  expect((await stats(page)).population).toBeGreaterThan(100n);
  await button(page, "Pause").click();
  await button(page, "Play").waitFor();
  const { generation } = await stats(page);
  await page.keyboard.press("Space");
  await expectStats(page, { generation: generation + 1n });
});

test("with reduced motion the page waits to be played", async ({ visit }) => {
  const page = await openApp(visit, undefined, { reducedMotion: "reduce" });
  await button(page, "Play").waitFor();
  expect((await stats(page)).generation).toBe(0n);
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(0n);
});

test("keys step, step back, take a big step and reset", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  for (const [key, generation] of [
    ["Space", 1n],
    ["Space", 2n],
    ["Backspace", 1n],
    ["\\", 101n],
    ["b", 100n],
    ["r", 0n],
  ]) {
    await page.keyboard.press(key);
    await expectStats(page, { generation, population: 5n });
    await expect.poll(() => page.locator("[data-reading=generation]").innerText()).toBe(String(generation));
  }
});

test("after a click on a button Space still steps, but a button reached by Tab keeps it", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await button(page, "Reset").click();
  await page.keyboard.press("Space");
  await expectStats(page, { generation: 1n });
  await button(page, "Step back").focus();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Space");
  await expectStats(page, { generation: 0n });
});

test("clearing can be undone from its message, even after a step, and the blinker still turns", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  await fromMenu(page, "Clear the universe");
  // The pointer keeps a message from expiring.
  await page.locator(".toast").hover();
  await page.keyboard.press("\\");
  await expectStats(page, { population: 0n, generation: 100n });
  await page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  await expectStats(page, { population: 3n });
  await button(page, "Step").click();
  await expectStats(page, { population: 3n, bounds: { width: 1n, height: 3n } });
});

test("the speed field, slider and keys agree, and a bad speed is refused", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const field = page.getByRole("textbox", { name: "Generations a second" });
  const slider = page.getByRole("slider", { name: "Speed" });
  await field.fill("2^20");
  await field.press("Enter");
  await expect.poll(() => slider.getAttribute("aria-valuetext")).toBe("1,048,576 generations a second");
  await field.fill("slow");
  await field.press("Enter");
  await expectToast(page, "A speed is 1 or more");
  expect(await field.inputValue()).toBe("1048576");
  await slider.press("Home");
  await expect.poll(() => field.inputValue()).toBe("1");
  await page.keyboard.press("+");
  await expect.poll(() => field.inputValue()).toBe("2");
  await slider.press("End");
  await expect.poll(() => field.inputValue()).toBe("Max");
  await button(page, "Play").click();
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(100_000n);
});

test("two quick taps on Step give generation 2, and do not zoom the page", async ({ visit }) => {
  const page = await openApp(visit, GLIDER, PHONE);
  const { x, y } = await button(page, "Step").boundingBox();
  await page.touchscreen.tap(x + 20, y + 20);
  await page.touchscreen.tap(x + 20, y + 20);
  await expectStats(page, { generation: 2n });
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
});

test("on a phone every button is on the screen and 44 px or more", async ({ visit }) => {
  const page = await openApp(visit, undefined, { ...PHONE, viewport: { width: 390, height: 700 } });
  const misfits = await page.locator("#chrome :is(button, summary):visible").evaluateAll((buttons) =>
    buttons
      .filter((element) => {
        const { left, right, width, height } = element.getBoundingClientRect();
        return element.checkVisibility() && (left < 0 || right > innerWidth || width < 44 || height < 44);
      })
      .map((element) => element.ariaLabel ?? element.textContent),
  );
  expect(misfits).toEqual([]);
});

test("keys zoom, pan and fit, and follow keeps a glider in view", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const start = await view(page);
  await page.keyboard.press("[");
  expect((await view(page)).zoom).toBe(start.zoom / 2);
  await page.keyboard.press("ArrowRight");
  expect((await view(page)).x).toBeGreaterThan(start.x);
  await page.keyboard.press("f");
  await expect.poll(() => view(page)).toMatchObject({ x: start.x, zoom: start.zoom });
  await button(page, "Follow the pattern").click();
  await page.locator("#universe").evaluate((life) => life.step(4000));
  await expect.poll(async () => Math.abs(Number((await view(page)).x) - 1000)).toBeLessThan(30);
});

test("the grid switch changes the picture and is remembered", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const picture = async () =>
    (await page.screenshot({ clip: { x: 200, y: 200, width: 100, height: 100 } })).toString("base64");
  // The cells must be there first, or their coming would count as the change.
  await expect.poll(() => painted(page)).not.toBeNull();
  const before = await picture();
  await button(page, "Grid lines").click();
  await expect.poll(picture).not.toBe(before);
  await page.reload();
  expect(await button(page, "Grid lines").getAttribute("aria-pressed")).toBe("false");
});

test("with a panel open, the cell under the pointer is named and toggles, at negative coordinates", async ({
  visit,
}) => {
  const page = await openApp(visit, BLINKER);
  await page.keyboard.press("F2");
  await page.keyboard.press("p");
  await page.mouse.click(...(await pixelOf(page, -7, -3)));
  await expect.poll(() => page.locator(".cursor").innerText()).toMatch(/x [-−]7\sy [-−]3/);
  await expectStats(page, { population: 4n, bounds: { x: -7n, y: -3n } });
});

test("the performance panel shows a run's figures, and forces an engine", async ({ visit }) => {
  const page = await openApp(visit);
  await fromMenu(page, "Performance");
  await page.getByRole("radio", { name: "HashLife" }).check();
  await expect
    .poll(() => page.locator(".panel .facts").innerText())
    .toMatch(
      /Time a generation\s+[\d.]+ .?s\s+Generations a second\s+\d.*\s+Frames a second\s+[1-9]\d*\s+Engine\s+HashLife\s+Memory\s+\d/,
    );
  await page.getByRole("radio", { name: "Tile" }).check();
  await expectStats(page, { engine: "tile" });
});

test("a population cap pauses the run and says why, and can be turned off", async ({ visit }) => {
  const page = await openApp(visit);
  await fromMenu(page, "Performance");
  await page.getByRole("radio", { name: "My own" }).check();
  await page.getByLabel("Pause above a population of").fill("200");
  await page.keyboard.press("Enter");
  await expectToast(page, /population.*200/);
  await page.getByRole("radio", { name: "Off" }).check();
  await button(page, "Play").click();
  const { generation } = await stats(page);
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(generation + 10n);
});

test("a huge generation is shortened, and a click gives every digit", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await page.locator("#universe").evaluate((life) => life.step(2n ** 40n));
  const reading = page.locator("[data-reading=generation]");
  await expect.poll(() => reading.innerText()).toBe("1.1×10¹²");
  await reading.getByRole("button").click();
  expect(await reading.innerText()).toBe("1,099,511,627,776");
});

test("Esc stops a hopeless jump", async ({ visit }) => {
  const page = await openApp(visit, "x = 2, y = 2, rule = B2/S\n2o$bo$3bo!");
  const jump = page.locator("#universe").evaluate((life) => life.step(10n ** 9n));
  await page.getByRole("progressbar").waitFor();
  await page.keyboard.press("Escape");
  await jump;
  expect((await stats(page)).generation).toBeLessThan(10n ** 9n);
});

test("the offer to undo a clearing goes once Undo would undo something else", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await fromMenu(page, "Clear the universe");
  await page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  await expectStats(page, { population: 5n });
  await fromMenu(page, "Clear the universe");
  // The pointer keeps a message from expiring.
  await page.locator(".toast").hover();
  await page.keyboard.press("s");
  await page.locator(".toast").waitFor({ state: "detached" });
});
