// Actions in other rules, and those that change the rule.

import { drop } from "../support/app.ts";
import { expect } from "../support/harness.ts";
import { ruleFile } from "../support/rules.ts";
import { MOSS, WITH_STATES } from "./files.ts";
import { draw, edited, pick, select } from "./moves.ts";
import { type Action, NO_JUMP, PAUSED } from "./turn.ts";

const TWO_STATES = /^B\d*\/S\d*H?(:|$)/;
const TYPED = ["B3/S23", "B36/S23", "345/2/4", "WireWorld"];

export const RULES = {
  "draw or fill in another state": {
    times: 2,
    paces: NO_JUMP,
    needs: ({ rule }, random) => TWO_STATES.test(rule) && WITH_STATES[random(WITH_STATES.length)],
    async run(turn) {
      const { tab } = turn;
      const pen = () => tab.page.locator(".state-bar summary").innerText();
      // The tool for figures hides the state.
      await tab.keys("1");
      const before = await pen();
      await tab.keys(pick(turn, ["q", "w"]));
      await expect.poll(pen).not.toBe(before);
      if (turn.random(2)) return draw(turn);
      await select(turn);
      await tab.choose("More", "solid-fill");
      await edited(turn);
      await tab.keys("Control+k");
    },
  },

  "turn a rule's history on or off": {
    times: 2,
    paces: NO_JUMP,
    needs: ({ rule }) => !/^B\d|History/.test(rule) && WITH_STATES.at(-1),
    async run(turn) {
      await turn.tab.keys("Shift+H");
      await expect.poll(() => turn.tab.stat("rule")).not.toBe(turn.before.rule);
      return edited(turn);
    },
  },

  "change the rule": {
    times: 1,
    paces: PAUSED,
    async run(turn) {
      const { tab, before } = turn;
      const others = TYPED.filter((rule) => !before.rule.startsWith(rule));
      const rule = pick(turn, others);
      await tab.keys("u");
      await tab.page.getByLabel("Rule or name").fill(rule);
      await tab.page.getByText(`Reads as ${rule}`).waitFor();
      await tab.keys("Enter");
      await expect.poll(() => tab.stat("rule")).not.toBe(before.rule);
      return edited(turn);
    },
  },

  "give the rule in force a new file": {
    times: 1,
    paces: PAUSED,
    needs: ({ rule }) => rule !== "Moss" && MOSS,
    async run(turn) {
      const { model, tab, before } = turn;
      await drop(tab.page, "Moss.rule", `${ruleFile("Moss", 3)}3 ${model.step} 0 0\n`);
      await expect.poll(async () => (await tab.screen()).table).not.toBe(before.table);
      return edited(turn);
    },
  },
} satisfies Record<string, Action>;
