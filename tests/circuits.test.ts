// Rules that the WebAssembly build compiles as it runs, against looking each cell up in the rule's table.

import { readFileSync } from "node:fs";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { initSync, Session } from "#wasm/boundless.js";
import { complete, textOf } from "../www/src/sim/pending.ts";
import { seeded } from "./browser/support/embed.ts";

const SIDE = 40;
const GENERATIONS = 18;

beforeAll(() => void initSync({ module: readFileSync("www/wasm/studio/boundless_bg.wasm") }));
afterEach(() => void vi.restoreAllMocks());

/** Runs a soup under a random MAP rule, in which about `share` of the blocks give a live cell. */
function check(seed: number, share: number) {
  const random = seeded(seed);
  const table = Array.from({ length: 512 }, (_, block) => Number(block > 0 && random(1000) < 1000 * share));
  const bytes = Buffer.alloc(64);
  for (const [block, lives] of table.entries()) bytes[block >> 3] |= lives << (7 - (block % 8));
  const span = SIDE + 2 * GENERATIONS;
  const isSown = (at: number) => at >= GENERATIONS && at < GENERATIONS + SIDE;
  let rows = Array.from({ length: span }, (_, y) =>
    Array.from({ length: span }, (_, x) => Number(isSown(x) && isSown(y) && random(2))),
  );
  const listed = () => rows.flatMap((row, y) => row.flatMap((lives, x) => (lives ? `${x} ${y}` : [])));
  const file = new TextEncoder().encode(`#Life 1.06\n${listed().join("\n")}\n`);
  const block = (x: number, y: number) =>
    [0, 1, 2, 3, 4, 5, 6, 7, 8].reduce(
      (bits, i) => 2 * bits + (rows[y + Math.floor(i / 3) - 1]?.[x + (i % 3) - 1] ?? 0),
      0,
    );
  for (let done = 0; done < GENERATIONS; done++) rows = rows.map((row, y) => row.map((_, x) => table[block(x, y)]));

  for (const engine of ["tile", "hashlife"]) {
    const session = new Session();
    session.setEngine(engine);
    complete(session.load(file, `MAP${bytes.toString("base64")}`));
    session.goTo(BigInt(GENERATIONS), Infinity, "jump");
    const cells = textOf(complete(session.export("life106", undefined, false))).match(/^-?\d+ -?\d+$/gm) ?? [];
    expect(cells.sort(), `seed ${seed}, ${engine}`).toEqual(listed().sort());
    session.free();
  }
}

test("each rule is compiled once, runs true, and gives its place in the table to a later one", () => {
  const set = vi.spyOn(WebAssembly.Table.prototype, "set");
  const shares = [0.01, 0.1, 0.3, 0.5, 0.9, 0.99];
  for (let seed = 0; seed < 24; seed++) check(seed, shares[seed % shares.length]);
  const functions = set.mock.calls.filter(([, value]) => typeof value === "function");
  expect(functions).toHaveLength(24);
  expect(new Set(functions.map(([slot]) => slot)).size).toBeLessThan(12);
});

test("a rule still runs if the browser will not compile it", () => {
  // biome-ignore lint/complexity/useArrowFunction: it is called as a constructor
  const compile = vi.spyOn(WebAssembly, "Module").mockImplementation(function () {
    throw new RangeError("Out of memory");
  });
  check(100, 0.3);
  expect(compile).toHaveBeenCalled();
});
