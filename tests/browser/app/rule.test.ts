import {
  button,
  expectStats,
  expectText,
  expectToast,
  fromMenu,
  GLIDER,
  openApp,
  paste,
  stats,
} from "../support/app.ts";
import { expect, PHONE, test } from "../support/harness.ts";

async function openPicker(visit, pattern = GLIDER) {
  const page = await openApp(visit, pattern);
  await button(page, /^Rule: /).click();
  return { page, field: page.getByLabel("Rule or name"), verdict: () => page.locator("#rule-verdict").innerText() };
}

test("a rule is checked as it is typed, and applied only when asked", async ({ visit }) => {
  const { page, field, verdict } = await openPicker(visit);
  await field.fill("B3/S23|B36/S23");
  await expect.poll(verdict).toContain("alternating");
  expect(await button(page, "Apply").isDisabled()).toBe(true);
  await field.fill("23/36");
  await expect.poll(verdict).toBe("Reads as B36/S23");
  expect((await stats(page)).rule).toBe("B3/S23");
  await field.press("Enter");
  await expectStats(page, { rule: "B36/S23", generation: 0n });
});

test("a new side, a tile and a typed rule keep the grid's twist and shift", async ({ visit }) => {
  const { page, field } = await openPicker(visit, "x = 3, y = 1, rule = B3/S23:K20,20*+1\n3o!");
  await page.getByLabel("Width").fill("30");
  await button(page, /^HighLife/).click();
  await expectStats(page, { rule: "B36/S23:K30,20*+1" });
  await field.fill("Seeds");
  await field.press("Enter");
  await expectStats(page, { rule: "B2/S:K30,20*+1" });
});

test("shape and size make a grid, which a tile keeps", async ({ visit }) => {
  const { page, verdict } = await openPicker(visit);
  const shape = page.getByRole("combobox", { name: "Grid" });
  await shape.selectOption("Torus");
  await expectStats(page, { rule: "B3/S23:T64,64", population: 5n });
  await page.getByLabel("Width").fill("30");
  await page.keyboard.press("Enter");
  await expectStats(page, { rule: "B3/S23:T30,64" });
  await button(page, /^HighLife/).click();
  await expectStats(page, { rule: "B36/S23:T30,64" });
  await page.getByLabel("Height").fill("3e9");
  await page.keyboard.press("Enter");
  await expect.poll(verdict).toContain("2,000,000,000");
  await page.getByLabel("Height").fill("64");
  for (const [label, grid] of [
    ["Klein bottle", ":K30*,64"],
    ["Sphere", ":S30"],
    ["Infinite plane", ""],
  ]) {
    await shape.selectOption(label);
    await expectStats(page, { rule: `B36/S23${grid}` });
  }
});

test("a grid that cuts cells off says so, and its Undo brings them back after a run", async ({ visit }) => {
  const { page, field } = await openPicker(visit, "2o28b2o$2o28b2o!");
  await page.evaluate(() => universe.play());
  await field.fill("B3/S23:P10,10");
  await field.press("Enter");
  await expectToast(page, "4 cells fell outside the grid");
  await page.locator(".toast").hover();
  const { generation } = await stats(page);
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(generation + 2n);
  await page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  await expectStats(page, { population: 8n, rule: "B3/S23" });
});

test("keys and a paste in the rule field change only the field", async ({ visit }) => {
  const { page, field } = await openPicker(visit);
  await field.clear();
  await paste(page, "3o!");
  await page.keyboard.type(" r");
  expect(await field.inputValue()).toBe("3o! r");
  await expectStats(page, { population: 5n, generation: 0n, rule: "B3/S23" });
});

test("Esc takes the keys from the panel's field at once", async ({ visit }) => {
  const page = await openApp(visit);
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("u");
  const keepsFocus = await page.locator(".panel form input").evaluate((field) => {
    field.focus();
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    return document.activeElement === field;
  });
  expect(keepsFocus).toBe(false);
});

test("a typed rule, a typed side, a shape and a tile each keep the others", async ({ visit }) => {
  const { page, field, verdict } = await openPicker(visit);
  await field.fill("B36/S125");
  await page.getByRole("combobox", { name: "Grid" }).selectOption("Torus");
  await expectStats(page, { rule: "B36/S125:T64,64" });

  await page.getByLabel("Width").fill("30");
  await button(page, /^HighLife/).click();
  await expectStats(page, { rule: "B36/S23:T30,64" });
  // On an iPhone a tap on a button leaves the focus in the field.
  await page.getByLabel("Height").fill("40");
  await button(page, /^Maze/).dispatchEvent("click");
  await expectStats(page, { rule: "B3/S12345:T30,40" });

  await field.fill("Life");
  await expect.poll(verdict).toBe("Reads as B3/S23:T30,40");
  await field.press("Enter");
  await expectStats(page, { rule: "B3/S23:T30,40" });
  await expect.poll(() => field.inputValue()).toBe("B3/S23:T30,40");
  await field.fill("B3/S23");
  await field.press("Enter");
  await expectStats(page, { rule: "B3/S23" });
});

test("a text that is no rule stays, with its reason, while a shape is chosen", async ({ visit }) => {
  const { page, field, verdict } = await openPicker(visit);
  await field.fill("B3/S23|B36/S23");
  await page.getByRole("combobox", { name: "Grid" }).selectOption("Torus");
  await expectStats(page, { rule: "B3/S23:T64,64" });
  await expect.poll(verdict).toContain("alternating");
  expect(await field.inputValue()).toBe("B3/S23|B36/S23");
});

test("toggles change birth, survival and the number of states, one after another", async ({ visit }) => {
  const { page } = await openPicker(visit, "x = 3, y = 1, rule = B3/S2-i3:T20,20\n3o!");
  expect(await button(page, "Survival with 2").getAttribute("aria-pressed")).toBe("mixed");
  await page.locator(".rule-toggles").evaluate((rows) => {
    for (const name of ["Birth with 6", "Survival with 3"]) rows.querySelector(`[aria-label="${name}"]`).click();
  });
  await expectStats(page, { rule: "B36/S2-i:T20,20" });
  await page.getByRole("spinbutton", { name: "States" }).fill("5");
  await page.keyboard.press("Enter");
  await expectStats(page, { rule: "2-i/36/5:T20,20", population: 3n });

  await button(page, "Random rule").click();
  await expect.poll(async () => (await stats(page)).rule).toMatch(/^\d*\/\d+\/\d+:T20,20$/);
  await expectStats(page, { population: 3n });
});

test("a random rule keeps the marks", async ({ visit }) => {
  const { page } = await openPicker(visit);
  await page.evaluate(() => universe.load("x = 3, y = 1, rule = LifeHistory\nADC!"));
  await expectText(page, ".state-bar summary", "1");
  await button(page, "Random rule").click();
  await expect.poll(async () => (await stats(page)).rule).toMatch(/^B\d+\/S\d*History$/);
});

test("the gallery runs the pictures that are in view, finds a rule by name, and tries it", async ({ visit }) => {
  const { page } = await openPicker(visit);
  const picture = (name) =>
    button(page, name)
      .locator("canvas")
      .evaluate((canvas) => canvas.width > 1 && canvas.toDataURL());
  await expect.poll(() => picture(/^Brian's Brain/)).toBeTruthy();
  const first = await picture(/^Brian's Brain/);
  await expect.poll(() => picture(/^Brian's Brain/)).not.toBe(first);
  expect(await picture(/^Fireworks/)).toBe(false);

  await page.getByRole("searchbox").fill("langtons loop");
  await page.keyboard.press("Enter");
  await expectStats(page, { rule: "Langtons-Loops", population: 5n });
  await button(page, "Try it").click();
  await expect.poll(async () => (await stats(page)).population).toBeGreaterThan(80n);
  await button(page, "Close").click();
  await expect.poll(() => page.workers().length).toBe(1);
});

test("on a phone, in Chinese, rules have names, triangles their shape, and a refusal is in sight", async ({
  visit,
}) => {
  const page = await openApp(visit, GLIDER, { ...PHONE, locale: "zh-CN" });
  await fromMenu(page, "规则");
  await page.locator(".rule-tiles .tile").first().waitFor();
  const [trial, body] = [await button(page, "试一试").boundingBox(), await page.locator(".sheet-body").boundingBox()];
  expect(trial.y + trial.height).toBeLessThanOrEqual(body.y + body.height);
  await page.getByRole("searchbox").fill("三角形生命");
  const hasSlopes = (canvas) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(data.buffer);
    // In a picture of squares or hexagons, each even row of pixels is as the one below it.
    return width > 1 && pixels.some((pixel, at) => Math.floor(at / width) % 2 === 0 && pixel !== pixels[at + width]);
  };
  await expect.poll(() => page.locator(".rule-tiles canvas").first().evaluate(hasSlopes)).toBe(true);

  await page.getByLabel("规则或名称").fill("布赖恩之脑");
  await page.keyboard.press("Enter");
  await expectText(page, "#rule-verdict", "这是“布赖恩之脑”");
  await page.locator(".rule-grid").scrollIntoViewIfNeeded();
  await button(page, "0 个邻居时诞生").tap();
  await expectText(page, "#rule-verdict", "B0");
  const [reason, sheet] = await Promise.all(
    ["#rule-verdict", ".sheet-body"].map((part) => page.locator(part).boundingBox()),
  );
  expect(reason.y).toBeGreaterThan(sheet.y);
});
