// The script engine's soup search, through the package's own entry point.

import { readFileSync } from "node:fs";
import { search, soup, Universe } from "boundless-life/engine";
import { expect, test } from "vitest";

const NATIVE = JSON.parse(readFileSync(new URL("../src/search/samples/report-1.json", import.meta.url), "utf8"));
const timeless = (report) => ({ ...report, seconds: 0 });

test("any number of threads, in one go or in parts, gives the command's report", async () => {
  expect(timeless(await search({ seed: "boundless", soups: 20, threads: 3 }))).toEqual(timeless(NATIVE));
  const parts = await Promise.all([3, 12].map((first) => search({ seed: "boundless", first, soups: 5n, threads: 1 })));
  expect(timeless(await search({ reports: parts, soups: 20 }))).toEqual(timeless(NATIVE));
});

test("a search that is stopped gives what it has found, and can carry on", async () => {
  const stopper = new AbortController();
  const plan = { rule: "HighLife", symmetry: "D2_x", seed: "stop" };
  const onProgress = (soups) => soups > 10 && stopper.abort();
  const part = await search({ ...plan, soups: 1e12, signal: stopper.signal, onProgress });
  expect(part.soups).toBeGreaterThan(10);
  const last = part.ranges.at(-1);
  const soups = last.first + last.soups + 10;
  expect(timeless(await search({ reports: [part], soups }))).toEqual(timeless(await search({ ...plan, soups })));
});

test("a rule file can be searched, and a report's soups can be run", async () => {
  await Universe.addRule("@RULE Lonely\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n100000");
  const report = await search({ rule: "lonely", symmetry: "C2_4", soups: 5 });
  expect(report).toMatchObject({ rule: "B/S1234V", unsettled: 0 });
  const [{ seed, lifespan }] = report.longestLived;
  const universe = await Universe.load(await soup(seed, report));
  expect([universe.rule, universe.identify().settlesAt]).toEqual([report.rule, BigInt(lifespan)]);
});

test("bad options are refused with a code and words", async () => {
  for (const name of [NATIVE.census[0], undefined]) {
    await expect(soup(name)).rejects.toMatchObject({ code: "invalid-soup-name" });
  }
  for (const [options, code] of [
    [{ rule: "B3/S23:T20,20" }, "unsearchable-rule"],
    [{ rule: "B9/S" }, "invalid-rule"],
    [{ symmetry: "C3" }, "unknown-symmetry"],
    [{ soups: -1 }, "invalid-soups"],
    [{ soups: 1.5 }, "invalid-soups"],
    [{ first: "3" }, "invalid-soups"],
    [{ threads: 0 }, "invalid-threads"],
    [{ reports: [{}] }, "invalid-report"],
    [{ reports: [NATIVE, NATIVE] }, "overlapping-reports"],
    [{ reports: [NATIVE], seed: "other" }, "mismatched-reports"],
  ]) {
    await expect(search(options)).rejects.toMatchObject({ code, message: expect.stringMatching(/^[^{]+ [^{]+$/) });
  }
});
