// The moves that actions are made of.

import { drop } from "../support/app.ts";
import { expect } from "../support/harness.ts";
import { killWorker } from "../support/saving.ts";
import { expectSame } from "./checks.ts";
import { CHAOS, soupFile } from "./files.ts";
import type { Model } from "./model.ts";
import type { Screen, Tab } from "./tab.ts";
import type { Pace, Turn } from "./turn.ts";

export function pick<Item>({ random }: Turn, items: readonly Item[]): Item {
  return items[random(items.length)];
}

/** A cell near the origin, where no card can be. */
export function anyCell({ random }: Turn): [number, number] {
  return [random(17) - 8, random(11) - 5];
}

export function expectName(tab: Tab, name: string): Promise<void> {
  return expect.poll(() => tab.page.title()).toBe(`${name} · Boundless`);
}

/** Drops a pattern file, which is given this name, and waits for it to open. */
export async function openFile(tab: Tab, name: string, text: string): Promise<void> {
  await drop(tab.page, "pattern.rle", `#N ${name}\n${text}`);
  await expectName(tab, name);
}

/** Sets a paused tab going, and gives the pace that it could be given. */
export async function setPace(model: Model, pace: Pace): Promise<Pace> {
  const { tab } = model;
  if (pace === "jumping") {
    if (tab.shown.rule !== CHAOS || (await tab.stat("population")) < 200n) {
      await openFile(tab, `Chaos ${model.step}`, soupFile(CHAOS, 1));
      await tab.rest();
    }
    await tab.saved();
    await tab.goTo("1e15");
    await tab.button("stop").waitFor();
  } else if (pace === "playing") {
    // A history's marks are cells, but they do not live.
    if ((await tab.stat("population")) === 0n) return "paused";
    await tab.saved();
    await tab.button("play").click();
    await expect.poll(() => tab.stat("generation")).not.toBe(tab.shown.generation);
  }
  return pace;
}

/**
 * Drags with the tool on `key`, and presses `keys` before letting go. Time stands still meanwhile, so the drawing is
 * seen exactly at any pace.
 */
export async function stroke(
  turn: Turn,
  key: string,
  [from, ...path]: [number, number][],
  keys: string[] = [],
): Promise<boolean> {
  const { model, tab } = turn;
  const { mouse } = tab.page;
  await tab.look(0n, 0n);
  await tab.keys(key);
  await mouse.move(tab.at(from).x, tab.at(from).y);
  await mouse.down();
  // The pencil always changes its first cell. The eraser may find nothing at all.
  const before = key === "2" ? await tab.screen() : undefined;
  for (const { x, y } of path.map((cell) => tab.at(cell))) await mouse.move(x, y);
  const screen = await tab.screen();
  await tab.keys(...keys);
  await mouse.up();
  return model.made(screen, { before });
}

export function draw(turn: Turn): Promise<boolean> {
  return stroke(turn, "1", [anyCell(turn), anyCell(turn), anyCell(turn)]);
}

export async function select(turn: Turn): Promise<void> {
  const { tab, random } = turn;
  await tab.look(0n, 0n);
  await tab.keys("3");
  await tab.drag([-1 - random(7), -1 - random(5)], [1 + random(7), 1 + random(5)]);
  await tab.button("deselect").waitFor();
}

/** Notes an edit that has just been asked for, after which the pattern may have run on. */
export async function edited({ model, tab, pace, before }: Turn): Promise<boolean> {
  await tab.screen();
  return model.made(await tab.rest(), pace === "paused" ? { before } : { since: before.generation });
}

/** Drops a file, reloads or kills the worker while a field has the focus. The work must become `typed` all the same. */
export async function interrupt(turn: Turn, typed: Screen): Promise<void> {
  const { model, tab } = turn;
  const by = pick(turn, ["file", "reload", "kill"]);
  if (by === "file") await openFile(tab, `File ${model.step}`, soupFile("B3/S23", model.step));
  else if (by === "reload" && !model.full) await tab.reload();
  else await killWorker(tab.page);
  await tab.saved();
  await tab.closePanel();
  model.made(typed);
  const words = ({ comments, figures }: Screen) => ({ comments, figures });
  const expected = by === "file" ? { comments: "", figures: [] } : words(typed);
  expectSame(model, `what was typed stays with its work, through a ${by}`, words(await tab.screen()), expected);
}

/** Puts down the cells that float, and ends the paste. */
export async function stamp(turn: Turn): Promise<boolean> {
  const end = turn.tab.button("end-paste");
  await end.waitFor();
  await turn.tab.keys("d");
  await end.click();
  await end.waitFor({ state: "detached" });
  return edited(turn);
}
