// A script for version 0.1.0 of `boundless-life/engine`. It throws if a promise of that version is broken.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import "boundless-life";
import { Universe } from "boundless-life/engine";

const R_PENTOMINO = "b2o$2o$bo!";
const sources = { auto: R_PENTOMINO, tile: gzipSync(R_PENTOMINO), hashlife: new Blob([R_PENTOMINO]) };
for (const [engine, source] of Object.entries(sources)) {
  const universe = await Universe.load(source, { engine, maxMemory: 64 });
  universe.step();
  universe.step(1100);
  universe.step(2n);
  assert.deepEqual([universe.generation, universe.population, universe.rule], [1103n, 116n, "B3/S23"]);
  universe.goTo(0);
  assert.deepEqual(universe.bounds, { x: 0n, y: 0n, width: 3n, height: 3n });
  universe.free();
  assert.throws(() => universe.step(), Error);
}

const universe = await Universe.load("x = 1, y = 1\no!\nx = 1, y = 1\no!", { rule: "HighLife" });
assert.equal(universe.rule, "B36/S23");
assert.match(universe.warnings[0], /\b3\b/);
universe.set(1, 0);
universe.set(2n, 0n, true);
universe.set(0, 0, false);
assert.deepEqual([universe.get(0, 0), universe.get(1n, 0n), universe.get(2, 0)], [false, true, true]);
assert.equal(universe.export(), universe.export("rle"));
const marks = { rle: "2o!", cells: "OO", life105: "#Life 1.05", life106: "#Life 1.06", mc: "[M2]", snapshot: "{" };
for (const [format, mark] of Object.entries(marks)) {
  const text = universe.export(format);
  assert.ok(text.includes(mark), text);
  assert.equal((await Universe.load(text)).population, 2n);
}
universe.goTo(1n);
assert.equal(universe.bounds, null);

await assert.rejects(Universe.load("o!", { rule: "B9" }), /B9/);
await assert.rejects(Universe.load("o!", { engine: "steam" }), RangeError);
await assert.rejects(Universe.load("o!", { maxMemory: 0 }), RangeError);
assert.throws(() => universe.step(-1), RangeError);
assert.throws(() => universe.get(0.5, 0), TypeError);
const explosion = await Universe.load("2o!", { rule: "B12/S", engine: "tile", maxMemory: 1 });
assert.throws(() => explosion.step(100_000), Error);

console.log("All is as released.");
