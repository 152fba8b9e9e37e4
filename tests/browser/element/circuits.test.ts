// A rule that is interpreted gives the same cells as one that is compiled, only more slowly. So this changes the
// compiled code behind the engine's back, and looks whether the cells change with it.

import { cells, embed, soupIn } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

/** Runs in the worker, and notes each function that is put into a table from then on. */
function watchTables() {
  const { set } = WebAssembly.Table.prototype;
  self.entries = [];
  WebAssembly.Table.prototype.set = function (slot, code) {
    if (typeof code === "function") entries.push({ code, replace: (other) => set.call(this, slot, other) });
    set.call(this, slot, code);
  };
}

test.for(["tile", "hashlife"])(
  "an embed's %s engine runs the code that it compiles for a rule",
  async (engine, { visit, host, site }) => {
    const page = await embed({ visit, host, site }, `engine="${engine}"`);
    const [worker] = page.workers();
    const run = async (rule: string, seed: number) => {
      await page.evaluate((text) => life.load(text).then(() => life.step(8)), soupIn(rule, 12, seed));
      return cells(page);
    };
    // The first rule fetches the part of the module that compiles.
    await run("B2-a/S12", 1);
    await worker.evaluate(watchTables);

    const [first, second] = ["B3/S2-i34q", "B3-cnqy/S23-k4r"];
    const underFirst = await run(first, 1);
    const count = await worker.evaluate(() => entries.length);
    expect(count, "functions compiled for a rule").toBeGreaterThan(0);
    expect(await run(second, 2)).not.toEqual([]);
    await worker.evaluate((count) => {
      for (let index = 0; index < count; index++) entries[count + index].replace(entries[index].code);
    }, count);
    expect(await run(second, 1)).toEqual(underFirst);
  },
);
