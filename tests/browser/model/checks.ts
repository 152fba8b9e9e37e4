// The smaller invariants, which are checked on the way. They are soft, so that a run still finds out what was lost.

import { expect } from "../support/harness.ts";
import { listWorks } from "./gallery.ts";
import type { Model } from "./model.ts";
import type { Turn } from "./turn.ts";

export function expectSame(model: Model, claim: string, actual: unknown, expected: unknown): void {
  expect.soft(actual, `Step ${model.step}: ${claim}`).toEqual(expected);
}

/** The tab shows what it did before this step, once it has been taken back over any time that has passed. */
export async function expectUnchanged({ model, tab, pace, before }: Turn, claim: string): Promise<void> {
  if (pace !== "paused") {
    await tab.rest();
    await tab.closePanel();
    await tab.goTo(String(before.generation));
  }
  expectSame(model, claim, await tab.screen(), before);
}

/** Runs `event`, which must leave the screen and the timeline as they are, and in half the cases checks undo too. */
export async function expectHarmless(turn: Turn, claim: string, event: () => Promise<unknown>): Promise<void> {
  const { model, tab, pace, random } = turn;
  if (pace !== "paused") {
    await event();
    return expectUnchanged(turn, claim);
  }
  // Trying Undo saves the desk again, which would hide a save that was missed.
  const deep = random(2) === 0;
  const look = async () => ({
    screen: await tab.screen(),
    timeline: await tab.timeline(),
    history: deep && (await tab.history()),
  });
  const before = await look();
  await tab.saved();
  await event();
  expectSame(model, claim, await look(), before);
}

/** Opens the gallery, in which there must be nothing that came of merely looking. */
export async function expectOnlyEdits(model: Model): Promise<void> {
  const cards = await listWorks(model.tab);
  const unexplained = model.edits.map((name) => name || "Untitled");
  const strays = [];
  for (const { name, versions } of cards) {
    // A card that is not saved gives no count, but has at least one version.
    for (let left = Math.max(1, versions); left > 0; left -= 1) {
      if (unexplained.includes(name)) unexplained.splice(unexplained.indexOf(name), 1);
      else strays.push(name);
    }
  }
  expectSame(model, "every saved version comes of an edit", strays, []);
}
