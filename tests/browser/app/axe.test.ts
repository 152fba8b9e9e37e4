// Every panel, dialog and card under axe-core, in each theme. They are found by running all that the palette offers.

import type { Page } from "playwright-core";
import { button, drop, fromMenu, openApp } from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { Desk } from "../support/desk.ts";
import { expect, PHONE, test } from "../support/harness.ts";
import { patternIn, ruleFile, zip } from "../support/rules.ts";
import { gallery } from "../support/saving.ts";

/** With all of it selected, nearly every action has something to work on. */
const WORK = JSON.stringify({
  format: "boundless-snapshot",
  version: 1,
  name: "Mine",
  rule: "LifeHistory",
  generation: "0",
  population: "5",
  cells: "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!",
  labels: [{ x: "0", y: "-3", text: "A glider" }],
  story: [{ kind: "scene", generation: "0", text: "It starts." }],
});
/** These change the colours or the language, or ask the system for a file. */
const LEFT_OUT = /^(Theme:|Colours:|切换|Open a f|Picture as cells)/;
/** These open something only once their code has come, or the worker has answered. */
const OPENS_LATE = /…$|^(Full screen|Tour the library|Try every lane|Add scene|Share$|Save a picture|Help|Copy|Cut)/;
const SHEETS = "dialog, .panel, .cinema";

const LAPTOP = { width: 1280, height: 800 };
const THEMES = [
  ["dark", PHONE.viewport, { colorScheme: "dark", contrast: "no-preference" }],
  ["contrast", LAPTOP, { colorScheme: "light", contrast: "more" }],
  ["light", LAPTOP, { colorScheme: "light", contrast: "no-preference" }],
] as const;

const choose = ({ page }: Desk, name: string) => page.getByRole("radio", { name, exact: true }).check();

async function openDialog(desk: Desk, action: string): Promise<void> {
  await desk.button(action).click();
  await desk.page.locator("dialog[open]").waitFor();
}

/** What no single action reaches. Each of the pages in a list follows on from the one before. */
const DEEPER: Record<string, (desk: Desk) => Promise<unknown>>[] = [
  { "the palette": ({ page }) => page.keyboard.press("/").then(() => page.locator("dialog").waitFor()) },
  {
    Embed: (desk) =>
      desk
        .button("share")
        .click()
        .then(() => choose(desk, "Embed")),
    GIF: (desk) => choose(desk, "Picture").then(() => choose(desk, "GIF")),
    Video: (desk) => choose(desk, "Video"),
  },
  {
    "a selected label": async (desk) => {
      await desk.keys("7");
      await desk.button("next-figure").click();
      await desk.button("figure-text").waitFor();
    },
    "its text": (desk) => openDialog(desk, "figure-text"),
    "its times": (desk) => desk.keys("Escape").then(() => openDialog(desk, "figure-when")),
  },
  {
    "a work's versions": async ({ page }) => {
      await (await gallery(page))
        .getByRole("button", { name: /^Versions and more/ })
        .first()
        .click();
      await page.getByRole("region", { name: "Versions" }).locator(".tile").first().waitFor();
    },
  },
  {
    "the shelf": async (desk) => {
      await openDialog(desk, "keep-part");
      await desk.submit({ name: "Part" });
      await desk.keys("Shift+W");
      await choose(desk, "Shelf");
    },
  },
  {
    "a search's finds": async ({ page }) => {
      await fromMenu(page, "Soup search");
      for (const [name, value] of Object.entries({ rule: "Life", seed: "axe", soups: "1" }))
        await page.fill(`.panel [name=${name}]`, value);
      await page.keyboard.press("Enter");
      await button(page, "Carry on").waitFor();
    },
    "its longest lives": ({ page }) => page.getByLabel("Longest-lived soups").check(),
  },
  {
    "a zip's patterns": async ({ page }) => {
      const files = { "Moss.rule": ruleFile("Moss"), "a.rle": patternIn("Moss"), "b.rle": patternIn("Moss", "B!") };
      await drop(page, "set.zip", zip(files));
      await page.locator("[data-panel=choices]").waitFor();
    },
  },
  {
    "a picture as cells": async ({ page }) => {
      await drop(
        page,
        "picture.png",
        await page.screenshot({ clip: { x: 0, y: 0, width: 99, height: 60 } }),
        "image/png",
      );
      await page.locator("dialog").waitFor();
    },
  },
];

/** Closes every sheet, and brings back the work with all of it selected. */
async function startAfresh(page: Page): Promise<void> {
  const isClear = (sheets: string) => new Promise((done) => setTimeout(() => done(!document.querySelector(sheets))));
  await expect.poll(() => page.keyboard.press("Escape").then(() => page.evaluate(isClear, SHEETS))).toBe(true);
  await page.evaluate(async (work) => {
    await universe.load(work);
    universe.focus();
    do {
      // One that came late would take the keys.
      document.querySelector("dialog")?.close();
      dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true }));
      await universe.stats().then(() => new Promise((done) => setTimeout(done)));
    } while (!document.querySelector("[data-action=deselect]"));
  }, WORK);
}

/** Runs the action with this title, if the palette offers it, and gives the titles of all that it offers. */
function fromPalette(page: Page, title = ""): Promise<string[]> {
  // In one call, because there are a hundred actions, and painting the palette for each would double the test's time.
  return page.evaluate(async (title) => {
    document.querySelector("dialog")?.close();
    dispatchEvent(new KeyboardEvent("keydown", { key: "/" }));
    while (!document.querySelector("#commands")) await new Promise((done) => setTimeout(done));
    const palette = document.querySelector(".palette");
    const rows = [...palette.querySelectorAll("[aria-disabled=false] .grow")];
    const closed = new Promise((done) => palette.addEventListener("close", done));
    rows.find((row) => row.textContent === title)?.click();
    palette.close();
    await closed;
    return rows.map((row) => row.textContent);
  }, title);
}

/** What shows once the page has drawn what it was asked for: the sheets, or else the cards in the dock, by their kinds. */
function showing(page: Page): Promise<{ scope: string; kinds: string[] }> {
  return page.evaluate(async (sheets) => {
    do await universe.stats().then(() => new Promise((done) => setTimeout(done)));
    while (document.querySelector(":is(dialog, .panel) progress"));
    const scope = document.querySelector(sheets) ? sheets : ".dock > *";
    const kindOf = (card) => `${card.className} ${card.ariaLabel} ${card.querySelectorAll("button, input").length}`;
    return { scope, kinds: [...document.querySelectorAll(scope)].map(kindOf) };
  }, SHEETS);
}

test("axe-core finds nothing in any panel, dialog or card, in any theme", { timeout: 600_000 }, async ({ visit }) => {
  // Without the clipboard, what is copied is shown in a dialog.
  const prepare = (page: Page) => page.addInitScript(() => delete Navigator.prototype.clipboard);
  const page = await openApp(visit, undefined, { reducedMotion: "reduce", prepare });
  const [found, checked, seen] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const check = async (name: string, scope: string): Promise<void> => {
    checked.add(name);
    for (const [theme, size, media] of THEMES) {
      await Promise.all([page.setViewportSize(size), page.emulateMedia(media)]);
      await page.waitForFunction((theme) => document.documentElement.dataset.theme === theme, theme);
      // The contrast theme has the light one's layout.
      const only = theme === "contrast" ? ["cat.color"] : undefined;
      for (const text of await violations(page, scope, only)) found.add(`${name}, ${theme}: ${text}`);
    }
  };
  /** Gives whether there was a new card. */
  const checkWhatShows = async (name: string): Promise<boolean> => {
    const { scope, kinds } = await showing(page);
    if (kinds.every((kind) => seen.has(kind))) return false;
    for (const kind of kinds) seen.add(kind);
    await check(name, scope);
    return scope !== SHEETS;
  };

  await check("the first screen", "html");
  await startAfresh(page);
  await checkWhatShows("a selection");
  for (const title of (await fromPalette(page)).filter((title) => !LEFT_OUT.test(title))) {
    await startAfresh(page);
    // An earlier action may have turned it into its opposite.
    if (!(await fromPalette(page, title)).includes(title)) continue;
    if (OPENS_LATE.test(title)) await page.locator(SHEETS).first().waitFor({ state: "attached" });
    // Most cards go when their action is run again, and would slow down all that follows.
    if (await checkWhatShows(title)) await fromPalette(page, title);
  }
  for (const pages of DEEPER) {
    await startAfresh(page);
    for (const [name, open] of Object.entries(pages)) {
      await open(new Desk(page));
      await check(name, (await showing(page)).scope);
    }
  }
  await startAfresh(page);
  await check("the page with a work", "html");

  expect([...found]).toEqual([]);
  const known = ["Menu", "Settings", "Performance", "Story", "Library", "Rule files", "Loop…", "Full screen"];
  expect([...checked]).toEqual(expect.arrayContaining(known));
});
