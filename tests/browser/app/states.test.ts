// Drawing, saving and sharing in rules that have more than two states.

import {
  BLINKER,
  button,
  downloaded,
  expectStats,
  expectText,
  expectToast,
  fromMenu,
  GLIDER,
  load,
  openApp,
  ready,
  reload,
} from "../support/app.ts";
import { violations } from "../support/axe.ts";
import { CLIPBOARD, Desk } from "../support/desk.ts";
import { expect, PHONE, test } from "../support/harness.ts";
import { patternIn, ruleFile } from "../support/rules.ts";
import { gallery } from "../support/saving.ts";

const empty = (rule) => `x = 0, y = 0, rule = ${rule}\n!`;
const expectPen = (page, text) => expectText(page, ".state-bar summary", text);

test("every tool draws the chosen state, by pointer and by keyboard", async ({ visit }) => {
  const desk = await Desk.open(visit, empty("WireWorld"), CLIPBOARD);
  const { page } = desk;
  await page.locator(".swatches").getByRole("radio", { name: "state 3, wire" }).click();
  await desk.drag([0, 0], [3, 0]);
  await desk.shows("0,0 4C!");
  await desk.keys("w", "5");
  await expectPen(page, /1\s+electron head/);
  await desk.drag([0, 1], [1, 1]);
  await desk.shows("0,0 4C$2A!");

  await desk.keys("1", "k", "ArrowUp", "c");
  await expectPen(page, "wire");
  await desk.keys("ArrowDown", "d", "Escape");
  await desk.shows("0,0 4C$AC!");
  await desk.selectAll();
  await desk.keys("Control+c");
  await expectToast(page, "Copied");
  await desk.keys("q");
  await expectPen(page, "tail");
  await desk.choose("More", "solid-fill");
  await desk.shows("0,0 4B$4B!");
  await desk.keys("Control+v");
  await desk.button("end-paste").waitFor();
  await desk.drag([2, 3]);
  await desk.shows("0,0 4B$4B$4C$AC!");
  await desk.keys("Escape", "Control+z", "Control+z");
  await desk.shows("0,0 4C$AC!");

  await desk.keys("7");
  await page.locator(".state-bar").waitFor({ state: "detached" });
  await desk.keys("3");
  await page.locator(".state-bar").waitFor();
  await load(page, empty("B3/S23"));
  await page.locator(".state-bar").waitFor({ state: "detached" });
  await desk.look(0n, 0n);
  await desk.keys("1");
  await desk.drag([0, 0]);
  await desk.shows("0,0 o!");
});

test("on a phone, any of 256 states can be chosen, or picked from a cell", async ({ visit }) => {
  const desk = await Desk.open(visit, `#CXRLE Pos=2,0\n${patternIn("345/2/256", "G!")}`, {
    ...PHONE,
    colorScheme: "dark",
  });
  const { page } = desk;
  await page.locator(".state-bar summary").tap();
  await page.getByRole("radio", { name: /^state 255,/ }).waitFor();
  expect(await violations(page, ".state-bar")).toEqual([]);
  await page.getByRole("radio", { name: /^state 255,/ }).tap();
  await expectPen(page, "255");
  await desk.touch([[0, 0]]);
  await desk.shows("0,0 yO.G!");
  await desk.button("pick-state").tap();
  await expectPen(page, "Point at a cell");
  await desk.touch([[2, 0]]);
  await expectPen(page, /7\s+dying 6/);
  await desk.touch([[1, 0]]);
  await desk.shows("0,0 yO2G!");
});

test("one key shows a reaction's envelope and takes it away, and what is shared keeps the marks", async ({ visit }) => {
  const desk = await Desk.open(visit, `#CXRLE Pos=0,0\nx = 3, y = 1\n${BLINKER}`);
  const { page } = desk;
  await desk.keys("Shift+H");
  await expectStats(page, { rule: "LifeHistory" });
  await desk.keys("Space");
  await desk.shows("0,-1 .A$BAB$.A!");
  await desk.keys("i");
  await expectText(page, ".panel", /Oscillator.*Period\s+2.*1 alive\s+3\s+2 trail\s+2/s);
  await desk.keys("Escape", "e");
  await expectText(page, ".teaching", "explains only WireWorld, and rules like Life");

  await button(page, "Share").click();
  await page.getByRole("radio", { name: "Embed" }).check();
  expect(await page.getByLabel("Code").inputValue()).toMatch(/<boundless-life[^>]* marks[ >].*LifeHistory/s);
  await desk.keys("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await desk.keys("Shift+H");
  await desk.shows("1,-1 o$o$o!");
  await desk.keys("Control+z");
  await desk.shows("0,-1 .A$BAB$.A!");
});

test("a work in a file's rule keeps its colours in saves, links and pictures, and an export says what it drops", async ({
  visit,
}) => {
  const desk = await Desk.open(visit, `#CXRLE Pos=0,0\n${patternIn("Moss", "2B!")}${ruleFile("Moss")}`);
  const { page } = desk;
  await desk.drag([2, 0]);
  await desk.shows("0,0 2BA!");
  await (await gallery(await reload(page))).locator('path[fill^="rgb(0 160 0"]').waitFor();

  await fromMenu(page, "Export");
  await page.getByLabel("Format").selectOption("Plaintext");
  await expectText(page, ".panel", "only two states");
  await downloaded(page, () => button(page, "Download").click());
  await page.locator(".toast.warning").waitFor();
  const rule = await downloaded(page, () => button(page, "Download the rule file").click());
  expect([rule.name, rule.bytes.toString()]).toEqual(["Moss.rule", ruleFile("Moss")]);

  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.getByRole("radio", { name: "Picture" }).check();
  await page.getByRole("radio", { name: "SVG" }).check();
  const picture = await downloaded(page, () =>
    page
      .getByRole("dialog")
      .getByRole("button", { name: /download/i })
      .click(),
  );
  expect(picture.bytes.toString()).toContain("#00a000");
  await new Desk(await ready(await visit(link))).shows("0,0 2BA!");
});

test("a page of Life downloads none of this", async ({ site, visit }) => {
  const page = await openApp(visit, GLIDER);
  await expectStats(page, { population: 5n });
  expect(site.requests.filter((path) => path.endsWith(".js"))).toHaveLength(1);
});

test("triangles that are nudged or stamped stay the same way up", async ({ visit }) => {
  const desk = await Desk.open(visit, "#CXRLE Pos=1,0\nx = 1, y = 1, rule = R1,C2,S2-3,B4,NL\no!", CLIPBOARD);
  const { page } = desk;
  const parities = () =>
    page.evaluate(async () => [...(await universe.cells())].map(({ x, y }) => Number((x + y) & 1n)));
  await desk.selectAll();
  await desk.keys("Alt+ArrowRight");
  await desk.shows("3,0 o!");
  await desk.keys("Control+c");
  await expectToast(page, "Copied");
  await desk.keys("Control+v");
  await desk.button("end-paste").waitFor();
  const { x, y } = desk.at([0, 0]);
  for (let place = 1; place <= 6; place += 1) await page.mouse.click(x - 37 * place, y - 30 * place);
  await expect.poll(parities).toEqual(Array(7).fill(1));
});
