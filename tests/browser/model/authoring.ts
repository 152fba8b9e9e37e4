// An author's actions: figures, dyes, scenes, and text as cells.

import { button, fromMenu } from "../support/app.ts";
import { expect } from "../support/harness.ts";
import { edited, interrupt, pick, stamp } from "./moves.ts";
import type { Screen } from "./tab.ts";
import { type Action, NO_JUMP, type Turn } from "./turn.ts";

/** Takes up the figure tool, for one kind of figure. Its key alone would go on to the next kind if it was in hand. */
async function takeUp({ tab }: Turn, kind: string): Promise<void> {
  await tab.keys("1", "7");
  await tab.button(`make-${kind}`).click();
}

/** Waits for the figures to change from those of `turn.before`, and notes the edit. */
async function figuresChanged(turn: Turn): Promise<Screen> {
  const { tab, before } = turn;
  await expect.poll(async () => (await tab.screen()).figures).not.toEqual(before.figures);
  await edited(turn);
  return tab.shown;
}

export const AUTHORING = {
  "add a label": {
    times: 1,
    paces: NO_JUMP,
    async run(turn) {
      const { model, tab } = turn;
      await takeUp(turn, "label");
      // A press on another figure would only select that.
      await tab.look(100n * BigInt(model.step), 0n);
      await tab.drag([0, 0]);
      await tab.submit({ text: `Label ${model.step}` });
      await figuresChanged(turn);
    },
  },

  "draw a figure or a dye, and move or delete it": {
    times: 2,
    paces: NO_JUMP,
    async run(turn) {
      const { tab, random } = turn;
      await takeUp(turn, pick(turn, ["arrow", "box", "dye", "dye", "envelope"]));
      await tab.look(0n, 0n);
      await tab.drag([-9 - random(20), -6 - random(8)], [1 + random(8), 1 + random(4)]);
      const before = await figuresChanged(turn);
      await tab.button("figure-delete").waitFor();
      await tab.keys(pick(turn, ["Alt+ArrowLeft", "Alt+ArrowUp", "Delete"]));
      await figuresChanged({ ...turn, pace: "paused", before });
    },
  },

  "add a scene, and be interrupted in its caption": {
    times: 1,
    paces: NO_JUMP,
    async run(turn) {
      const { model, tab } = turn;
      await fromMenu(tab.page, "Story");
      await button(tab.page, "Add scene").click();
      const added = await figuresChanged(turn);
      await tab.saved();
      await tab.page.locator(".scenes > :last-child textarea").pressSequentially(`(${model.step})`);
      const figures = added.figures.with(-1, { ...added.figures.at(-1), text: `(${model.step})` });
      await interrupt(turn, { ...added, figures });
    },
  },

  "paste text as cells": {
    times: 1,
    paces: NO_JUMP,
    async run(turn) {
      const { model, tab } = turn;
      await tab.look(0n, 0n);
      await fromMenu(tab.page, "Text as cells…");
      await tab.page.getByRole("textbox", { name: "Text" }).fill(`${model.step}`);
      await button(tab.page.locator("dialog"), "Paste").click();
      await tab.page.locator("dialog").waitFor({ state: "detached" });
      return stamp(turn);
    },
  },
} satisfies Record<string, Action>;
