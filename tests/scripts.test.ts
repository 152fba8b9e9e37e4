// The built package, as a script in Node uses it.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

function run(script: string) {
  const source = `const { Universe } = await import("./dist/engine.js"); ${script}`;
  return execFileSync(process.execPath, ["--input-type=module", "-e", source], { encoding: "utf8" }).trim();
}

test("the engine runs a pattern forwards and back", () => {
  const output = run(`
    const universe = await Universe.load("b2o$2o$bo!");
    universe.step(1103);
    console.log(universe.population, universe.generation, universe.rule);
    universe.goTo(0n);
    universe.set(-1, 0, true);
    console.log(universe.get(-1, 0), universe.bounds.x, universe.export("rle").split("\\n").at(-2));`);
  expect(output).toBe("116n 1103n B3/S23\ntrue -1n ob2o$b2o$2bo!");
});

test("the engine keeps the past of a script that edits and steps in turn", () => {
  const output = run(`
    const universe = await Universe.load("3o!");
    for (const x of [10, 20]) {
      universe.step(2);
      universe.set(x, 0);
    }
    for (const generation of [0, 2, 3, 4]) {
      universe.goTo(generation);
      console.log(universe.get(10, 0), universe.get(20, 0));
    }`);
  expect(output.split("\n")).toEqual(["false false", "true false", "false false", "false true"]);
});

test("the engine's errors have a code, and name the cause", () => {
  const output = run(`
    const tell = (error) => console.log(error.name, error.code, error.message);
    await Universe.load("o!", { rule: "B9" }).catch(tell);
    await Universe.load("o!", { engine: "steam" }).catch(tell);
    const universe = await Universe.load("o!");
    try { universe.export("bogus"); } catch (error) { tell(error); }
    try { universe.step(-1); } catch (error) { tell(error); }
    universe.free();
    try { universe.step(); } catch (error) { tell(error); }`);
  expect(output.split("\n")).toEqual([
    'Error invalid-rule "B9" is not a valid rule: a cell has at most 8 neighbours',
    "RangeError invalid-engine engine must be auto, tile, hashlife or gpu.",
    'Error unknown-format "bogus" is not a format; use rle, cells, life105, life106, mc or snapshot',
    "RangeError negative-count The number of generations cannot be negative.",
    "Error freed This universe has been freed.",
  ]);
});

test("importing the element on a server is harmless", () => {
  expect(run(`await import("./dist/boundless-life.js"); console.log(typeof document);`)).toBe("undefined");
});

test("the engine exports only what is promised, since that stays for good", () => {
  const output = run(`
    const names = (object) => Object.getOwnPropertyNames(object).sort().join(" ");
    console.log([await import("./dist/engine.js"), Universe, Universe.prototype].map(names).join("\\n"));
  `);
  expect(output.split("\n")).toEqual([
    "Universe search soup",
    "addRule length load name prototype",
    "bounds cells clone constructor export free generation get goTo identify paste population rule set setState state step",
  ]);
});
