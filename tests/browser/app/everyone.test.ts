import {
  announcements,
  BLINKER,
  button,
  expectStats,
  fromMenu,
  GLIDER,
  openApp,
  pixelOf,
  ready,
  stats,
} from "../support/app.ts";
import { expect, test } from "../support/harness.ts";

/** Waits until whatever was opened has been drawn, has finished its work, and has stopped moving. */
async function drawn(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve))));
  await page.locator(":is(dialog, .panel) progress").waitFor({ state: "detached" });
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map((animation) => animation.finished)));
}

/** Opens each panel and dialog that the menu lists, and the two that it does not. */
async function inEveryPanel(page, check) {
  await page.locator("[data-action=menu]").click();
  await check("menu", ".panel");
  const ids = await page.locator(".panel [data-action]").evaluateAll((rows) => rows.map((row) => row.dataset.action));
  expect(ids).toEqual(
    expect.arrayContaining(["export", "saves", "rule", "performance", "settings", "help", "palette"]),
  );
  await page.keyboard.press("Escape");
  const elsewhere = ["open", "clear", "picture-cells", "full-screen", "library-tour"];
  for (const id of [...ids.filter((id) => !elsewhere.includes(id)), "details"]) {
    await page.locator(id === "details" ? ".pattern-name" : "[data-action=menu]").click();
    if (id !== "details") await page.locator(`.panel [data-action=${id}]`).click();
    await page.locator("[data-panel=menu]").waitFor({ state: "detached" });
    if (id === "text-cells") await page.locator("dialog").waitFor();
    await drawn(page);
    await check(id, (await page.locator("dialog, .panel").count()) ? "dialog, .panel" : ".bottom");
    if (await page.locator("dialog, .panel").count()) await page.keyboard.press("Escape");
  }
}

test("a Chinese browser gets Chinese in every panel, and can switch for good", async ({ visit }) => {
  const page = await openApp(visit, undefined, { locale: "zh-CN", reducedMotion: "reduce" });
  // The menu makes a random soup, which may leave an object so rare that it has only its English name.
  await page.addStyleTag({ content: "[data-apgcode] { display: none !important }" });
  const english = [];
  await inEveryPanel(page, async (id, scope) => {
    const text = await page.locator(scope).last().innerText();
    // Names stay in Latin letters, but they do not come as three small words in a row.
    english.push(
      ...(text.match(/\b[a-z]+ [a-z]+ [a-z]+\b|undefined|\{\w+\}/g) ?? []).map((words) => `${id}: ${words}`),
    );
  });
  expect(english).toEqual([]);
  await fromMenu(page, "设置");
  await page.getByRole("radio", { name: "English" }).check();
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.reload();
  await button(await ready(page), "Step").waitFor();
  expect(await page.evaluate(() => [document.documentElement.lang, document.documentElement.dataset.theme])).toEqual([
    "en",
    "dark",
  ]);
});

test("the first visit teaches the rules by doing, and does not come back", async ({ visit }) => {
  const page = await openApp(visit);
  const card = page.locator(".welcome");
  const press = (name) => card.getByRole("button", { name, exact: true }).click();
  await press("Show me");
  await press("Step");
  await expectStats(page, { generation: 1n, population: 4n });
  await press("Next");
  await card.getByText("Add a cell").waitFor();
  await page.mouse.click(...(await pixelOf(page, 1, 0)));
  await press("Step");
  await expectStats(page, { population: 3n, bounds: { width: 1n, height: 3n } });
  await press("Next");
  await press("Step");
  await expectStats(page, { population: 8n });
  await press("Next");
  await press("Play");
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(1n);
  await press("Dismiss the introduction");
  await page.reload();
  await ready(page);
  expect(await card.count()).toBe(0);
});

test("help lists the keys, and Esc closes it", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await page.keyboard.press("?");
  const caps = await page.locator("dialog kbd").allInnerTexts();
  expect(caps).toEqual(
    expect.arrayContaining(
      "Enter Space Backspace B \\ R + - ] [ F ← F2 F4 F5 Z X C V A K Delete < > M Esc H ?".split(" "),
    ),
  );
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
});

test("the palette finds and runs an action by keyboard alone", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  await page.keyboard.press("/");
  await page.keyboard.type("step");
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => page.getByRole("option", { selected: true }).innerText()).toContain("Step 100 generations");
  await page.keyboard.press("Enter");
  await expectStats(page, { generation: 100n });
});

test("the palette finds an action by other words, and leaves an input method its Enter", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  await page.keyboard.press("/");
  const field = page.getByRole("combobox");
  const best = () => page.getByRole("option", { selected: true }).innerText();
  for (const [query, title] of [
    ["gif", "Save a picture"],
    ["tutorial", "Learn the rules"],
    ["环面", "Rule"],
  ]) {
    await field.fill(query);
    await expect.poll(best).toMatch(title);
  }
  // Safari sends this once the composition has ended.
  await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  expect(await page.locator("dialog[open]").count()).toBe(1);
});

test("a panel takes the focus, and gives it back", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  await page.locator(".pattern-name").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  expect(await page.getByRole("textbox", { name: "Name" }).evaluate((input) => input.matches(":focus-visible"))).toBe(
    true,
  );
  await page.keyboard.press("Escape");
  expect(await page.locator(".pattern-name:focus").count()).toBe(1);
});

test("a screen reader hears of a run once, and the figures when it stops", async ({ visit }) => {
  const page = await openApp(visit, `#N Glider\n${GLIDER}`);
  const announcer = page.locator(".announcer");
  await expect.poll(() => announcer.innerText()).toBe("Glider: generation 0, population 5.");
  const heard = await announcements(page);
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(30n);
  await page.keyboard.press("Enter");
  await expect.poll(heard).toEqual(["Glider is running.", expect.stringMatching(/generation \d+, population 5/)]);
});
