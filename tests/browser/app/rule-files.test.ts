// Rule files, and files that hold more than one pattern.

import { basename, join } from "node:path";
import {
  button,
  drop,
  expectStats,
  expectText,
  expectToast,
  GLIDER,
  load,
  openApp,
  paste,
  reload,
} from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { expect, test } from "../support/harness.ts";
import { dropPaths, folderOf, patternIn, ruleFile, zip } from "../support/rules.ts";
import { secondTab } from "../support/saving.ts";

const stateAfterStep = (page) => page.evaluate(() => universe.step(1).then(() => universe.state(0, 0)));
/** The page hands its files to the worker a moment after it starts. */
const expectAfterStep = (page, pattern, state) =>
  expect.poll(() => load(page, pattern).then(() => stateAfterStep(page))).toBe(state);
const offered = (page) => page.locator("[data-panel=choices] .menu-row");

test("a pattern waits for its rule file, which other tabs then know until it is removed", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await drop(page, "lawn.rle", patternIn("Moss"));
  await expectToast(page, "“lawn.rle” needs the rule file Moss.rule");
  await expectStats(page, { population: 5n });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose…").click()]);
  await chooser.setFiles({
    name: "Moss (1).rule",
    mimeType: "text/plain",
    buffer: Buffer.from(`\ufeff${ruleFile("Moss")}`, "utf16le"),
  });
  await expectStats(page, { rule: "Moss", population: 3n });
  await expectText(page, ".state-bar summary", "<b>seed</b>");

  const tab = await secondTab(page);
  await drop(tab, "pair.rle", patternIn("Moss", "2A!"));
  await expectStats(tab, { rule: "Moss", population: 2n });
  await tab.keyboard.press("u");
  await button(tab, "Rule files").click();
  await button(tab, "Remove Moss").waitFor();
  expect(await violations(tab, ".panel")).toEqual([]);
  await button(tab, "Remove Moss").click();
  await expectToast(tab, "Removed Moss");
  await drop(tab, "lawn.rle", patternIn("Moss"));
  await expectToast(tab, "needs the rule file");
  // The work carries its own copy.
  expect(await stateAfterStep(await reload(page))).toBe(2);
});

test("a rule file that is given again changes the rule in force, but one inside a pattern replaces nothing", async ({
  visit,
}) => {
  const page = await openApp(visit, GLIDER);
  const folder = await folderOf({ "a.rle": patternIn("Moss"), "Moss.rule": ruleFile("Moss"), "junk.rule": "hello" });
  await dropPaths(page, ...["a.rle", "Moss.rule"].map((name) => join(folder, name)));
  await expectStats(page, { rule: "Moss" });
  await paste(page, ruleFile("Moss", 3));
  await expectToast(page, "Moss now follows its new file");
  expect(await stateAfterStep(page)).toBe(3);

  await drop(page, "theirs.rle", patternIn("Moss", "2A!") + ruleFile("Moss", 2));
  await expectStats(page, { population: 2n });
  expect(await stateAfterStep(page)).toBe(2);
  await expectAfterStep(await reload(page), patternIn("Moss"), 3);
  await dropPaths(page, join(folder, "junk.rule"));
  await expectToast(page, /junk\.rule.*not a rule file/is);
});

test("a folder's rules are kept and its patterns offered, those in a zip too", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const folder = await folderOf({
    "Rules/Moss.rule": ruleFile("Moss"),
    "Rules/WireWorld.rule": ruleFile("WireWorld", 3),
    "Rules/._Moss.rule": "\0\0",
    "Patterns/wire.rle": patternIn("WireWorld"),
    "Patterns/script.lua": "print(1)",
    "Patterns/set.zip": zip({
      "Fern.rule": ruleFile("Fern"),
      "one.rle": patternIn("Fern", "A!"),
      "two.rle": patternIn("Moss", "2A!"),
    }),
  });
  await dropPaths(page, folder);
  await expectToast(page, "Added 2 rules");
  await expectText(page, "[data-panel=choices]", /2 patterns.*set\.zip.*wire\.rle/s);
  expect(await violations(page, ".panel")).toEqual([]);
  await offered(page).getByText("set.zip").click();
  await expectStats(page, { rule: "Fern", population: 1n });
  await offered(page).getByText("two.rle").click();
  await expectStats(page, { rule: "Moss", population: 2n });

  // A file with a built-in rule's name takes its place, at the next visit too.
  await expectAfterStep(await reload(page), patternIn("WireWorld"), 3);
  await drop(page, "rules.zip", zip({ "Ivy.rule": ruleFile("Ivy") }));
  await button(page, "Use it").click();
  await expectStats(page, { rule: "Ivy" });
  await page.keyboard.press("u");
  await page.getByLabel("Family").selectOption("Your files");
  await expectText(page, ".rule-tiles b", "Fern\nIvy\nMoss\nWireWorld");
});

test("a long list folds into folders, and of several files a built-in rule's twin is left out", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const tree = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 0\n2 0 0\n3 1 1\n4 2 2\n5 3 3";
  const wires = "n_states:4\nneighborhood:Moore\nsymmetries:permute";
  const any = [..."abcdefgh"].map((name) => `var ${name}={0,1,2,3}\nvar ${name}${name}={0,2,3}\n`).join("");
  const lines = "1,a,b,c,d,e,f,g,h,2\n2,a,b,c,d,e,f,g,h,3\n3,1,a,cc,dd,ee,ff,gg,hh,1";
  const many = Array.from({ length: 210 }, (_, n) => [`Patterns/Life/re-wire-${n}.rle`, GLIDER]);
  const folder = await folderOf({
    "Rules/WireWorld.rule": `@RULE WireWorld\n@TABLE\n${wires}\n${any}${lines}\n@NAMES\n1 spark\n`,
    "Rules/Seeds.rule": `@RULE Seeds\n@TREE\n${tree}\n`,
    "Patterns/Machines/wire.rle": patternIn("WireWorld"),
    ...Object.fromEntries(many),
  });
  const said = await page.locator(".toasts").evaluateHandle((toasts) => {
    const said = [];
    new MutationObserver(() => said.push(toasts.textContent.trim())).observe(toasts, { childList: true });
    return said;
  });
  await dropPaths(page, folder);
  await expectToast(page, /^Added the rule Seeds.*left out: 1/s);
  expect(await said.jsonValue()).toContain("Reading the folder…");
  await expectText(page, ".file-list", /^Patterns\/Life\s+210\s+Patterns\/Machines\s+1$/);
  await offered(page).getByText("Machines").click();
  await offered(page).getByText("wire.rle").click();
  await expectText(page, ".state-bar summary", "electron head");
  expect(await violations(page, ".panel")).toEqual([]);
  await page.getByRole("searchbox").fill("wire");
  await expectText(page, ".file-list", /^wire\.rle.*re-wire-0.*11 more/s);

  // Given alone, it is there for its look.
  await dropPaths(page, join(folder, "Rules/WireWorld.rule"));
  await expectText(page, ".state-bar summary", "spark");

  // A reload ends the list, and its key then says so and asks for the folder.
  const chooser = page.waitForEvent("filechooser", { timeout: 0 });
  await reload(page);
  await page.keyboard.press("Shift+O");
  await expectToast(page, `Choose “${basename(folder)}” again`);
  await (await chooser).setFiles(join(folder, "Patterns"));
  await expectText(page, "[data-panel=choices]", "211 patterns");
});

test("a post offers all its patterns, and rules stored in the first version of the database are found", async ({
  visit,
}) => {
  const page = await openApp(visit);
  await page.evaluate(
    (text) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("boundless-rules", 1);
        opening.onupgradeneeded = () => {
          const store = opening.result.createObjectStore("rules", { keyPath: "name" });
          store.createIndex("overrides", "overrides");
          store.put({ name: "Moss", text, overrides: 0 });
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    ruleFile("Moss"),
  );
  await paste(
    page,
    `Look:\n[code]\n${patternIn("LifeHistory", "ADC!")}[/code]\nand\n[code]\n#N Lawn\n${patternIn("Moss")}[/code]`,
  );
  await expectStats(page, { rule: "LifeHistory", population: 2n });
  await offered(page).getByText("Lawn").waitFor();
  expect(await page.getByText("left out").count()).toBe(0);
  await offered(page).getByText("Lawn").click();
  await expectStats(page, { rule: "Moss", population: 3n });
});

test("a file of colours restyles its rule, and a pattern that was given up on stays shut", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await drop(page, "lawn.rle", patternIn("Moss"));
  await expectToast(page, "needs the rule file");
  await page.evaluate(() => location.assign("#v=1&pattern=pulsar"));
  await expectText(page, "body", "Pulsar");
  await drop(page, "Moss.rule", ruleFile("Moss"));
  await expectToast(page, "Added the rule Moss");
  await expectStats(page, { rule: "B3/S23" });

  await drop(page, "lawn.rle", patternIn("Moss"));
  await expectText(page, ".state-bar summary", "<b>seed</b>");
  await drop(page, "Moss.rule", "@RULE Moss\n@NAMES\n1 spore\n");
  await expectText(page, ".state-bar summary", "spore");
  await expectAfterStep(page, patternIn("Moss"), 2);
});
