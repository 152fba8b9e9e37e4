// Random use of the whole app, after which every drawing must be there to be had. docs/contributing.md has the options.

import { seeded } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";
import { asksBeforeLeaving } from "../support/saving.ts";
import { ACTIONS } from "./actions.ts";
import { expectOnlyEdits, expectSame } from "./checks.ts";
import { Model } from "./model.ts";
import { openFile, setPace } from "./moves.ts";
import { plan, type Step } from "./plan.ts";
import { lostDrawings } from "./recovery.ts";
import { Storage } from "./storage.ts";
import { Tab } from "./tab.ts";
import type { Action } from "./turn.ts";

/** Reads a list such as `1,4-6`. */
function numbers(list: string): number[] {
  return list.split(",").flatMap((part) => {
    const [first, last = first] = part.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

const { MODEL_SEEDS = "1-3", MODEL_ROUNDS = "1", MODEL_STEPS, MODEL_SITE } = process.env;
const ROUNDS = Number(MODEL_ROUNDS);

/** The actions that had an effect, and the paces that they had it at, in all runs. */
const happened = new Set<string>();

async function take(step: Step, model: Model, storage: Storage, log: string[]): Promise<void> {
  const { tab } = model;
  model.step = step.number;
  log.push(`${step.number}. ${step.name} (${step.pace}, after ${tab.shown.rule})`);
  const action: Action = ACTIONS[step.name];
  const random = seeded(step.seed);
  const file = action.needs?.(tab.shown, random);
  if (file) await openFile(tab, `File ${step.number}`, file).then(() => tab.rest());
  const pace = await setPace(model, step.pace);
  const edits = model.edits.length;
  const turn = { model, storage, tab, pace, before: tab.shown, random };
  if ((await action.run(turn)) !== false) happened.add(step.name).add(pace);

  for (const open of new Set([tab, model.tab])) {
    if (open.page.isClosed()) continue;
    // Pausing would cut short a step or an undo that is still on its way.
    if (pace !== "jumping") await open.screen();
    await open.rest();
    await open.closePanel();
  }
  // A drawing is at rest once the page has had its say about saving it.
  if (model.edits.length > edits) await model.tab.saved();
  if (!model.full) expectSame(model, "nothing is left unsaved", await asksBeforeLeaving(model.tab.page), false);
}

for (const seed of numbers(MODEL_SEEDS)) {
  const options = { timeout: 600_000 * ROUNDS };
  test(`every drawing can be had back, with seed ${seed}`, options, async ({ visit, site, onTestFailed }) => {
    const log: string[] = [];
    onTestFailed(() => console.error(`MODEL_SEEDS=${seed} MODEL_ROUNDS=${ROUNDS} failed after:\n${log.join("\n")}`));
    const address = MODEL_SITE ?? site.url;
    let storage: Storage;
    const prepare = async (page) => {
      storage = await Storage.of(await page.context().newPage(), address);
    };
    const model = new Model(await Tab.in(await visit(address, { prepare })), address);

    for (const step of plan(seed, ROUNDS)) {
      if (!MODEL_STEPS || numbers(MODEL_STEPS).includes(step.number)) await take(step, model, storage, log);
    }
    log.push("Having the drawings back");
    await expectOnlyEdits(model);
    await model.tab.closePanel();
    expect(model.drawings.length).toBeGreaterThan(0);
    expect(await lostDrawings(model), "Lost drawings").toEqual([]);
  });
}

test.skipIf(MODEL_STEPS)("those runs did every kind of action, and paused, playing and in a long jump", () => {
  expect([...happened].sort()).toEqual([...Object.keys(ACTIONS), "paused", "playing", "jumping"].sort());
});
