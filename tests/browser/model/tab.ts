// One tab of the app, and what can be seen in it. The element's methods are used only to read the cells, to aim the
// camera, and to pause between two steps.

import type { Page } from "playwright-core";
import { ready, redrawn, saved } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect } from "../support/harness.ts";
import { runsOf } from "../support/rle.ts";

export interface Screen {
  readonly name: string;
  readonly comments: string;
  readonly rule: string;
  /** The rule's file, if it has one. */
  readonly table: string;
  /** Labels, other figures and scenes. */
  readonly figures: readonly object[];
  readonly generation: bigint;
  /** The top left of the live cells and their RLE; or nothing. */
  readonly cells: string;
}

/** How far undo and redo are followed, each way, when they are compared. */
const UNDO_DEPTH = 3;

export class Tab extends Desk {
  /** What it showed at the end of its last step. */
  shown: Screen;
  /** Something was made in it while storage was full. */
  unsaved = false;

  static async in(page: Page): Promise<Tab> {
    const tab = new Tab(await ready(page));
    await tab.keys("t");
    await tab.rest();
    return tab;
  }

  /** Waits for every command that was given before, so it must not be called during a long jump. */
  async screen(): Promise<Screen> {
    const [file, snapshot] = await this.page.evaluate(() =>
      Promise.all(["rle", "snapshot"].map((as) => universe.export(as))),
    );
    const [rle, table = ""] = file.split("@RULE");
    const { name, comments, labels, story = [] } = JSON.parse(snapshot);
    const field = (pattern: RegExp): string => pattern.exec(rle)?.[1] ?? "";
    const runs = runsOf(rle);
    return {
      name,
      comments: comments.join("\n"),
      rule: field(/^x.*rule = (\S+)/m),
      table,
      figures: [...labels, ...story],
      generation: BigInt(field(/^#CXRLE.*Gen=(\d+)/m)),
      cells: runs === "!" ? "" : `${field(/^#CXRLE.*Pos=(\S+)/m) || "0,0"} ${runs}`,
    };
  }

  /** Ends play or a jump. The Pause button will not do, since it plays again if the pattern has just died out. */
  async rest(): Promise<Screen> {
    await this.page.evaluate(() => universe.pause());
    this.shown = await this.screen();
    return this.shown;
  }

  async saved(): Promise<void> {
    await this.screen();
    await saved(this.page);
  }

  /** Waits until the page has drawn all that the worker has done. */
  async drawn(): Promise<void> {
    await this.page.evaluate(async () => {
      // The page draws in a task of its own, and its first drawing may ask the worker for more.
      for (let round = 0; round < 2; round += 1) {
        await universe.stats();
        await new Promise((resolve) => setTimeout(resolve));
      }
    });
  }

  async closePanel(): Promise<void> {
    const panel = this.page.locator(".panel");
    await redrawn(this.page);
    if ((await panel.count()) === 0) return;
    await panel.locator(".sheet-head").getByRole("button", { name: "Close" }).click();
    await panel.waitFor({ state: "detached" });
  }

  /** After a command in a long jump: it must either stop the jump or say that it waits, and is then let through. */
  async letThrough(): Promise<void> {
    const waits = this.page.getByText("Your next command is waiting");
    await expect.poll(async () => (await waits.isVisible()) || !(await this.button("stop").isVisible())).toBe(true);
    if (await waits.isVisible()) await this.keys("Escape");
  }

  /** The timeline's card, which is opened afresh. */
  async timeline() {
    const card = this.page.locator(".timeline");
    await redrawn(this.page);
    if (await card.count()) await this.keys("t");
    await this.keys("t");
    await card.waitFor();
    await this.drawn();
    return card.evaluate((card) => ({
      ends: [...card.querySelectorAll(".figures")].map((end) => end.textContent),
      edits: [...card.querySelectorAll(".marks i")].map((mark) => mark.style.left),
      position: card.querySelector("input").value,
    }));
  }

  /** Presses Undo or Redo. Null if it is greyed out. */
  async retrace(direction: "undo" | "redo"): Promise<Screen | null> {
    // A key is drawn at once, whereas news from the worker may wait.
    await this.keys("1");
    await this.drawn();
    if (await this.button(direction).isDisabled()) return null;
    await this.keys(direction === "undo" ? "Control+z" : "Control+y");
    return this.screen();
  }

  /** What Undo and Redo lead to. The tab is left as it was. */
  async history(): Promise<{ undo: Screen[]; redo: Screen[] }> {
    const found = { undo: [], redo: [] };
    for (const [direction, back] of [
      ["undo", "Control+y"],
      ["redo", "Control+z"],
    ] as const) {
      while (found[direction].length < UNDO_DEPTH) {
        const screen = await this.retrace(direction);
        if (!screen) break;
        found[direction].push(screen);
      }
      for (const _ of found[direction]) {
        await this.keys(back);
        await this.screen();
      }
    }
    return found;
  }

  /** Reloads, unless the browser asks whether to leave: that is declined. Returns whether it asked. */
  async reload(): Promise<boolean> {
    const { page } = this;
    const outcome = new Promise<boolean>((resolve) => {
      const end = async (dialog?): Promise<void> => {
        page.off("dialog", end).off("load", loaded);
        await dialog?.dismiss();
        resolve(dialog?.type() === "beforeunload");
      };
      const loaded = () => end();
      page.on("dialog", end).on("load", loaded);
    });
    await page.evaluate(() => void setTimeout(() => location.reload()));
    const asked = await outcome;
    await ready(page);
    return asked;
  }
}
