// A builder's actions: the workbench and the soup search.

import { button, expectToast, fromMenu } from "../support/app.ts";
import { expect } from "../support/harness.ts";
import { ON_COURSE } from "./files.ts";
import { draw, edited, stamp } from "./moves.ts";
import { type Action, NO_JUMP, PAUSED } from "./turn.ts";

export const BUILDING = {
  "rewind a glider, keep it, and place a collision": {
    times: 1,
    paces: PAUSED,
    needs: () => ON_COURSE,
    async run(turn) {
      const { model, tab, before } = turn;
      await tab.look(0n, 0n);
      await tab.keys("3");
      await tab.drag([-1, -1], [3, 3]);
      await tab.button("phase-back").click();
      await expect.poll(() => tab.screen()).not.toEqual(before);
      await edited(turn);

      await tab.button("keep-part").click();
      await tab.submit({ name: `Part ${model.step}` });
      model.parts.push(`Part ${model.step}`);

      await tab.keys("Shift+T");
      // The tiles change places while the trials go on, which would move one from under a pointer.
      await tab.page.locator(".outcomes .tile").first().press("Enter");
      await tab.page.locator(".outcomes [aria-current]").waitFor();
      await edited({ ...turn, before: tab.shown });
      await tab.keys("Control+k");
    },
  },

  "stamp a part from the shelf": {
    times: 1,
    paces: NO_JUMP,
    async run(turn) {
      const { model, tab } = turn;
      if (model.parts.length === 0) return false;
      await tab.look(0n, 0n);
      await tab.keys("Shift+W");
      await tab.page.getByRole("radio", { name: "Shelf" }).check();
      await expect.poll(() => tab.page.locator(".kept-parts b").allInnerTexts()).toEqual(model.parts.toReversed());
      await button(tab.page, model.parts.at(-1)).click();
      return stamp(turn);
    },
  },

  "open a search's find, and draw on it": {
    times: 1,
    async run(turn) {
      const { model, tab } = turn;
      const { page } = tab;
      await fromMenu(page, "Soup search");
      const [form, finds] = [page.locator(".panel form"), page.locator(".finds .tile")];
      await form.or(finds).first().waitFor();
      if (await form.count()) {
        const fields = { rule: "Life", seed: `step${model.step}`, soups: "1" };
        for (const [name, value] of Object.entries(fields)) await form.locator(`[name=${name}]`).fill(value);
        await tab.keys("Enter");
      }
      await finds.first().click();
      await expectToast(page, "appears at generation");
      await tab.closePanel();
      return draw(turn);
    },
  },
} satisfies Record<string, Action>;
