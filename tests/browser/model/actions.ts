// What a person does. Every action starts in a paused tab, or in one that was just set playing or jumping.

import { button, drop, expectToast, redrawn } from "../support/app.ts";
import { expect } from "../support/harness.ts";
import { gallery, killWorker } from "../support/saving.ts";
import { AUTHORING } from "./authoring.ts";
import { BUILDING } from "./building.ts";
import { expectHarmless, expectOnlyEdits, expectSame, expectUnchanged } from "./checks.ts";
import { FILES } from "./files.ts";
import { listWorks, versionsIn } from "./gallery.ts";
import { anyCell, draw, edited, expectName, interrupt, openFile, pick, select, stroke } from "./moves.ts";
import { RULES } from "./rules.ts";
import { Tab } from "./tab.ts";
import { type Action, NO_JUMP, PAUSED, type Turn } from "./turn.ts";

const LIBRARY = {
  glider: "Glider",
  pulsar: "Pulsar",
  diehard: "Diehard",
  acorn: "Acorn",
  "r-pentomino": "R-pentomino",
};

/** A library pattern other than the open one, so that its arrival can be seen. */
function anotherPattern(turn: Turn): [string, string] {
  const entries = Object.entries(LIBRARY);
  const index = turn.random(entries.length);
  return entries[(index + Number(entries[index][1] === turn.before.name)) % entries.length];
}

/** Leaves the field with the focus, and gives what the comments should become. */
async function typeComment({ model, tab }: Turn): Promise<string> {
  await tab.page.locator(".pattern-name").click();
  const field = tab.page.getByLabel("Comments");
  await field.press("Control+End");
  await field.pressSequentially(`(${model.step})`);
  return field.inputValue();
}

/** The browser must ask just if the page says that something is unsaved. */
async function reload(turn: Turn): Promise<void> {
  const { model, tab } = turn;
  if (!model.full) {
    return expectHarmless(turn, "a reload changes nothing", async () => {
      expectSame(model, "the browser does not ask when all is saved", await tab.reload(), false);
    });
  }
  const says = (await listWorks(tab)).some((card) => card.unsaved);
  await tab.closePanel();
  if (tab.unsaved) expectSame(model, "the gallery says what is not saved", says, true);
  const asked = await tab.reload();
  expectSame(model, "the browser asks just if something is unsaved", asked, says);
  // With nothing made, a full store may give back an older desk.
  if (asked) await expectUnchanged(turn, "declining to leave changes nothing");
}

async function openTab({ model, tab, pace }: Turn): Promise<void> {
  if (pace === "paused") await tab.saved();
  const page = await tab.page.context().newPage();
  await page.goto(model.address);
  model.tabs.unshift(await Tab.in(page));
}

async function switchTab(turn: Turn): Promise<void> {
  const { model } = turn;
  if (model.tabs.length === 1) {
    await openTab(turn);
    await draw({ ...turn, tab: model.tab });
    await model.tab.rest();
  }
  model.tabs.push(model.tabs.shift());
  await model.tab.page.bringToFront();
  expectSame(model, "each tab keeps its own", await model.tab.screen(), model.tab.shown);
}

export const ACTIONS = {
  ...RULES,
  ...AUTHORING,
  ...BUILDING,

  draw: { times: 2, run: draw },

  "press a key in mid-stroke": {
    times: 1,
    run: (turn) =>
      stroke(turn, "1", [anyCell(turn), anyCell(turn)], [pick(turn, ["Control+z", "Shift+N", "r", "b", "\\"])]),
  },

  erase: {
    times: 1,
    async run(turn) {
      const rows = [-2, -1, 0, 1, 2].map((y) => [y % 2 ? 8 : -8, y] as [number, number]);
      return stroke(turn, "2", [[-20, 0], ...rows, anyCell(turn)]);
    },
  },

  "invert a selection": {
    times: 1,
    async run(turn) {
      await select(turn);
      await turn.tab.choose("More", "invert");
      await edited(turn);
      await turn.tab.keys("Control+k");
    },
  },

  // These may change nothing, and only a paused screen shows whether they did.
  "change a selection": {
    times: 2,
    paces: PAUSED,
    async run(turn) {
      await select(turn);
      await turn.tab.keys(pick(turn, ["x", ">", "Delete", "Shift+Delete", "Alt+ArrowRight", "Control+Space"]));
      const changed = await edited(turn);
      await turn.tab.keys("Control+k");
      return changed;
    },
  },

  "type a comment": {
    times: 1,
    async run(turn) {
      const comments = await typeComment(turn);
      await turn.tab.keys("Escape");
      await edited(turn);
      expectSame(turn.model, "the comment is kept", turn.tab.shown.comments, comments);
    },
  },

  "type a comment and be interrupted": {
    times: 2,
    paces: PAUSED,
    async run(turn) {
      await turn.tab.saved();
      await interrupt(turn, { ...turn.before, comments: await typeComment(turn) });
    },
  },

  undo: {
    times: 3,
    async run({ tab, random, pace }) {
      for (let left = pace === "jumping" ? 1 : 1 + random(3); left > 0; left -= 1) {
        await tab.keys("Control+z");
        await tab.screen();
      }
    },
  },

  "undo and redo": {
    times: 2,
    paces: PAUSED,
    async run(turn) {
      if (!(await turn.tab.retrace("undo"))) return false;
      await turn.tab.retrace("redo");
      await expectUnchanged(turn, "Redo reverses Undo");
    },
  },

  reset: { times: 2, run: ({ tab }) => tab.button("reset").click() },

  clear: {
    times: 1,
    async run({ model, tab }) {
      await tab.keys("Shift+N");
      expectSame(model, "Clear leaves no cell", (await tab.screen()).cells, "");
    },
  },

  step: {
    times: 2,
    paces: NO_JUMP,
    async run(turn) {
      await turn.tab.button("step").click();
      await turn.tab.keys(...pick(turn, [[], ["b", "b"], ["\\"]]));
    },
  },

  scrub: {
    times: 2,
    async run({ tab, random, pace }) {
      const { page } = tab;
      if (pace === "paused") await tab.button("step").click();
      await redrawn(page);
      if ((await page.locator(".timeline").count()) === 0) await tab.keys("t");
      const slider = page.locator(".timeline input");
      const { width, height } = await slider.boundingBox();
      const [from, to] = [0, 1].map(() => ({ x: (width * (1 + random(9))) / 10, y: height / 2 }));
      await slider.dragTo(slider, { sourcePosition: from, targetPosition: to });
      if (pace === "jumping") await tab.letThrough();
    },
  },

  "follow a link": {
    times: 1,
    async run(turn) {
      const { model, tab, random } = turn;
      const [pattern, name] = anotherPattern(turn);
      await tab.page.goto(`${model.address}#v=1&pattern=${pattern}&generation=${random(9)}&step=${model.step}`);
      await tab.letThrough();
      await expectName(tab, name);
      await tab.saved();
    },
  },

  "open a library pattern": {
    times: 1,
    async run(turn) {
      const [, name] = anotherPattern(turn);
      await turn.tab.keys("l");
      await turn.tab.page.getByRole("searchbox").fill(name);
      await turn.tab.keys("Enter");
      await expectName(turn.tab, name);
    },
  },

  "drop a file": {
    times: 2,
    run: (turn) => openFile(turn.tab, `File ${turn.model.step}`, pick(turn, FILES)),
  },

  "make a soup": {
    times: 1,
    async run({ tab, random }) {
      await tab.keys("Shift+S");
      await tab.submit({ seed: String(random(1000)), width: "16", height: "16" });
    },
  },

  "drop a file that is refused": {
    times: 1,
    run(turn) {
      const name = `bad ${turn.model.step}.rle`;
      const [text, message] = pick(turn, [
        ["x = 1, y = 1, rule = Nonsense\no!", `“${name}” needs the rule file`],
        ["<html>404</html>", `Could not open “${name}”`],
        ['{"format": "boundless-sn', `Could not open “${name}”`],
      ]);
      return expectHarmless(turn, "a refused file changes nothing", async () => {
        await drop(turn.tab.page, name, text);
        await expectToast(turn.tab.page, message);
      });
    },
  },

  "follow a damaged link": {
    times: 1,
    run: (turn) =>
      expectHarmless(turn, "a damaged link changes nothing", async () => {
        await turn.tab.page.goto(`${turn.model.address}#v=1&data=cut${turn.model.step}`);
        await expectToast(turn.tab.page, "link is damaged");
      }),
  },

  "open a saved version": {
    times: 2,
    async run(turn) {
      const { model, tab } = turn;
      await expectOnlyEdits(model);
      const card = pick(turn, await (await gallery(tab.page)).all());
      await pick(turn, await versionsIn(tab, card)).click();
      await tab.screen();
    },
  },

  "delete a work and restore it": {
    times: 1,
    async run(turn) {
      const { model, tab } = turn;
      const cards = await gallery(tab.page);
      const count = await cards.count();
      await cards
        .nth(turn.random(count))
        .getByRole("button", { name: /^Delete/ })
        .click();
      await expect.poll(() => cards.count()).toBe(count - 1);
      await button(tab.page, /^Restore/).click();
      await expect.poll(() => cards.count()).toBe(count);
      tab.unsaved ||= model.full;
    },
  },

  "open a tab": { times: 1, paces: NO_JUMP, run: openTab },

  "switch tabs": { times: 2, paces: PAUSED, run: switchTab },

  "close a tab": {
    times: 1,
    paces: PAUSED,
    async run(turn) {
      const { model, tab } = turn;
      if (tab.unsaved) return false;
      if (model.tabs.length === 1) await openTab(turn);
      await tab.saved();
      await tab.page.close();
      model.tabs.splice(model.tabs.indexOf(tab), 1);
      expectSame(model, "the other tab keeps its own", await model.tab.screen(), model.tab.shown);
    },
  },

  reload: { times: 3, run: reload },

  "draw and reload at once": {
    times: 1,
    async run(turn) {
      const { model, tab } = turn;
      await draw(turn);
      const asked = await tab.reload();
      if (model.full) expectSame(model, "the browser asks about a stroke that is not saved", asked, true);
      await expectUnchanged({ ...turn, before: model.drawings.at(-1).screen }, "the stroke is still there");
    },
  },

  "kill the worker": {
    times: 2,
    run: (turn) => expectHarmless(turn, "a dead worker changes nothing", () => killWorker(turn.tab.page)),
  },

  "fill storage, draw, and try to leave": {
    times: 1,
    async run(turn) {
      const { model, tab, storage } = turn;
      await storage.fill();
      model.full = true;
      await draw(turn);
      await expectToast(tab.page, "storage is full");
      await reload({ ...turn, pace: "paused", before: await tab.rest() });
    },
  },

  "free storage": {
    times: 1,
    async run({ model, storage }) {
      await storage.free();
      for (const tab of model.tabs) {
        await gallery(tab.page);
        await expect.poll(() => tab.page.locator(".saves .problem").count()).toBe(0);
        await tab.closePanel();
        tab.unsaved = false;
      }
      model.full = false;
    },
  },
} satisfies Record<string, Action>;
