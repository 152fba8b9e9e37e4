// The script engine with states, through the package's own entry point.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Universe } from "boundless-life/engine";
import { expect, test } from "vitest";

const MARKED = "x = 3, y = 3, rule = LifeHistory\n.C$2.A$3A!";
const SWAP = "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001\n";

function listing(universe: Universe, area?: Parameters<Universe["cells"]>[0]): string {
  return Array.from(universe.cells(area), ({ x, y, state }) => `${x},${y}:${state}`).join(" ");
}

function coded(code: string): unknown {
  return expect.objectContaining({ code });
}

test("marks are kept only when they are asked for, or come in a snapshot", async () => {
  const plain = await Universe.load(MARKED);
  expect([plain.rule, plain.state(1, 0), plain.warnings.length]).toEqual(["B3/S23", 1, 1]);
  const marked = await Universe.load(MARKED, { marks: true });
  marked.step(4);
  expect([marked.rule, marked.population, marked.state(1, 0), marked.get(1, 0)]).toEqual(["LifeHistory", 5n, 4, false]);
  expect(listing(await Universe.load(marked.export("snapshot")))).toBe(listing(marked));
});

test.each([
  ["/2/3", "2A$2B!", 4n],
  ["WireWorld", ".2CBA$C4.C$.4C!", 10n],
  ["R1,C0,S4-6,B4,NL", "bo$2ob2o$2ob2o$bo!", 10n],
])("%s runs a pattern that repeats", async (rule, cells, population) => {
  const universe = await Universe.load(`x = 0, y = 0, rule = ${rule}\n${cells}`);
  const before = listing(universe);
  universe.step(3003);
  expect(universe.population).toBe(population);
  expect(listing(universe)).not.toBe(before);
});

test("a rule file serves the loads that are called after it, awaited or not", async () => {
  const text = "x = 1, y = 1, rule = Swap\nA!";
  await expect(Universe.load(text)).rejects.toEqual(coded("unknown-rule"));
  const [name, universe] = await Promise.all([Universe.addRule(SWAP), Universe.load(text)]);
  universe.step();
  expect([name, universe.state(0, 0)]).toEqual(["Swap", 2]);
  await expect(Universe.addRule("Swap")).rejects.toEqual(coded("not-a-rule-file"));
});

test("cells are set and listed in reading order, however far out they are", async () => {
  const [universe, far] = [await Universe.load("x = 0, y = 0, rule = WireWorld\n!"), 1n << 80n];
  universe.setState(far + 40n, 0, 3);
  universe.setState(far, 1, 2);
  universe.set(far + 1n, 0);
  expect(listing(universe)).toBe(`${far + 1n},0:1 ${far + 40n},0:3 ${far},1:2`);
  for (const state of [4, 256, 2 ** 32 + 1])
    expect(() => universe.setState(0, 0, state)).toThrow(coded("no-such-state"));
  universe.set(0, 0);
  expect(() => universe.cells()).toThrow(coded("too-many-cells"));
  expect(listing(universe, { x: far, y: 1, width: 9, height: 9 })).toBe(`${far},1:2`);
});

test("a paste takes every kind of source, and is turned, placed and then advanced", async () => {
  const glider = "bo$2bo$3o!";
  const options = { x: 10, y: 20n, transform: "flipX", advance: 4 } as const;
  for (const source of [glider, "Glider", gzipSync(glider), new Blob([glider])]) {
    const universe = await Universe.load("x = 0, y = 0\n!");
    expect(await universe.paste(source as string, options)).toEqual({ warnings: [] });
    expect(listing(universe)).toBe("10,21:1 9,22:1 9,23:1 10,23:1 11,23:1");
  }
  const universe = await Universe.load("xs4_33");
  expect(universe.paste("x = 2, y = 1, rule = /2/3\nAB!", { mode: "xor" }).warnings).toHaveLength(1);
  expect(universe.population).toBe(3n);
  expect(() => universe.paste(glider, { mode: "and" as "or" })).toThrow(coded("unknown-value"));
  expect(() => universe.paste(5 as never)).toThrow(coded("invalid-source"));
  expect((await Universe.load("gosper-glider-gun")).population).toBe(36n);
});

test("a clone has the same cells, past, notes and options, and a life of its own", async () => {
  const original = await Universe.load(`#N Mine\n${MARKED}`, { marks: true, maxMemory: 64 });
  original.step(8);
  const [copy, before] = [original.clone(), original.export("snapshot")];
  expect(copy.export("snapshot")).toBe(before);
  copy.set(50, 50);
  copy.step(3);
  expect(original.export("snapshot")).toBe(before);
  original.free();
  copy.goTo(0);
  expect(listing(copy)).toBe(listing(await Universe.load(MARKED, { marks: true })));
  expect(() => original.clone()).toThrow(coded("freed"));
  const explosion = (await Universe.load("2o!", { rule: "B12/S", engine: "tile", maxMemory: 1 })).clone();
  expect(() => explosion.step(100_000)).toThrow(/\b1 MiB/);
});

test("identify gives the command's report with bigints, and leaves the universe alone", async () => {
  const glider = await Universe.load("bo$o$3o!");
  expect(glider.identify()).toMatchObject({
    kind: "spaceship",
    period: 4n,
    dx: -1n,
    dy: 1n,
    speed: "c/4 diagonal",
    settlesAt: 0n,
    census: [{ apgcode: "xq4_153", name: "glider", count: 1 }],
    unidentifiedCells: 0,
    heat: 4,
    mod: 2n,
    maxPopulation: 5n,
    minRule: "B3aijn/S2ae3jnr",
  });
  const [, apgcode, name] = /^(xp3_\S+) (.+)$/m.exec(readFileSync("src/studio/analysis/census/lexicon.txt", "utf8"));
  expect((await Universe.load(apgcode)).identify().census).toEqual([{ apgcode, name, count: 1 }]);
  const diehard = await Universe.load("diehard");
  diehard.step(30);
  expect([diehard.identify(), diehard.generation]).toMatchObject([{ kind: "dies", settlesAt: 130n, dx: null }, 30n]);
});

test("a script's pastes are made only when it is asked for", async () => {
  const text = "x = 2, y = 2\n2o$2o!\n[[ PASTE 2o$2o! 5 0 PASTET 9 PASTE 2o$2o! 10 0 ]]";
  const [plain, scripted] = [await Universe.load(text), await Universe.load(text, { story: true })];
  expect([plain.warnings, scripted.warnings, scripted.population]).toEqual([[expect.stringMatching(/story/)], [], 8n]);
  for (const universe of [plain, scripted]) universe.step(9);
  expect([plain.population, scripted.population]).toEqual([4n, 12n]);
});

test("a script that asks for the graphics card runs without it, and is told why", async () => {
  const universe = await Universe.load("r-pentomino", { engine: "gpu" });
  universe.step(1103);
  expect([universe.population, universe.warnings]).toEqual([116n, [expect.stringContaining("methods block")]]);
});
