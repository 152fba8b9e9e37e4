// The app with a known pattern and view, worked on with real pointer, touch and key events.

import type { Page } from "playwright-core";
import { openApp, stats } from "./app.ts";
import { fingers } from "./embed.ts";
import { expect, type Fixtures, type VisitOptions } from "./harness.ts";
import { runsOf } from "./rle.ts";

export const EMPTY = "x = 0, y = 0\n!";
export const CLIPBOARD: VisitOptions = { permissions: ["clipboard-read", "clipboard-write"] };
const ZOOM = 16;

/** Columns and rows from the cell at the centre of the view. */
type Cell = readonly [x: number, y: number];

export class Desk {
  constructor(readonly page: Page) {}

  static async open(visit: Fixtures["visit"], pattern = EMPTY, options: VisitOptions = {}): Promise<Desk> {
    const desk = new Desk(await openApp(visit, pattern, options));
    await desk.look(0n, 0n);
    return desk;
  }

  async look(x: bigint, y: bigint): Promise<void> {
    await this.page.evaluate((view) => Object.assign(universe, { view }).id, { x, y, zoom: ZOOM });
  }

  async stat(name: "population" | "generation" | "rule" | "bounds") {
    return (await stats(this.page))[name];
  }

  /** The top left of the live cells and their RLE, as in `0,0 bo$2bo$3o!`; or nothing. */
  async cells(): Promise<string> {
    const [{ bounds }, rle] = await this.page.evaluate(() => Promise.all([universe.stats(), universe.export("rle")]));
    return bounds ? `${bounds.x},${bounds.y} ${runsOf(rle.split("@RULE")[0])}` : "";
  }

  shows(cells: string): Promise<void> {
    return expect.poll(() => this.cells()).toBe(cells);
  }

  reaches(generation: bigint): Promise<void> {
    return expect.poll(() => this.stat("generation")).toBe(generation);
  }

  at([x, y]: Cell): { x: number; y: number } {
    const { width, height } = this.page.viewportSize();
    return { x: width / 2 + x * ZOOM, y: height / 2 + y * ZOOM };
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses at the first cell and jumps to each of the others, waiting for `linger` at each. It does not let go. */
  async hold(cells: Cell[], linger?: () => Promise<unknown>): Promise<void> {
    const { mouse } = this.page;
    for (const [index, { x, y }] of cells.map((cell) => this.at(cell)).entries()) {
      await mouse.move(x, y);
      if (index === 0) await mouse.down();
      await linger?.();
    }
  }

  /** Presses at the first cell, jumps to each of the others, and lets go. */
  async drag(...cells: Cell[]): Promise<void> {
    await this.hold(cells);
    await this.page.mouse.up();
  }

  /** The same with fingers, one for each path. */
  async touch(...paths: Cell[][]): Promise<void> {
    const hand = await fingers(this.page);
    for (const index of paths[0].keys())
      await hand[index ? "move" : "down"](...paths.map((path) => this.at(path[index])));
    await hand.up();
  }

  button(action: string) {
    return this.page.locator(`[data-action="${action}"]:visible`).first();
  }

  /** Chooses an action from the flyout with this name. */
  async choose(flyout: string, action: string): Promise<void> {
    await this.page.locator(`summary[aria-label="${flyout}"]:visible`).click();
    await this.page.locator(`.flyout[open] [data-action="${action}"]`).click();
  }

  async selectAll(): Promise<void> {
    await this.keys("Control+a");
    await this.button("deselect").waitFor();
  }

  async goTo(generation: string): Promise<void> {
    await this.keys("g");
    await this.submit({ generation });
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Fills the open dialog's fields, by name, and presses Enter. */
  async answer(values: Record<string, string>): Promise<void> {
    for (const [name, value] of Object.entries(values)) await this.page.fill(`dialog [name="${name}"]`, value);
    await this.keys("Enter");
  }

  /** Answers, and waits for the dialog to accept. */
  async submit(values: Record<string, string>): Promise<void> {
    await this.answer(values);
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }
}
