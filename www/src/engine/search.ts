/** The script engine's soup search. Its code and its module are fetched at the first call. */

import { en } from "../problems/en.ts";
import { errorOf, type Problem, problem } from "../problems/problem.ts";
import { speaker, worded } from "../problems/wording.ts";
import type { SearchOptions, SearchReport } from "../search/published.ts";
import type { Search } from "../search/search.ts";
import { addedRule, readModule } from "./start.ts";

/** Without `maxMemory`. */
const CENSUS_MIB = 512;

function check(isValid: boolean, otherwise: Problem): void {
  if (!isValid) throw errorOf(otherwise, RangeError);
}

async function begin(rule: string, symmetry: string, seed: string): Promise<Search> {
  const { Search, loadModule } = await import("../search/search.ts");
  const plan = { rule: String(rule), symmetry: String(symmetry), seed: String(seed) };
  return new Search(await loadModule(readModule), plan, await addedRule(plan.rule));
}

/** The soup of a name such as `boundless41`, as RLE. A report serves as the options. */
export async function soup(name: string, options: Pick<SearchOptions, "rule" | "symmetry"> = {}): Promise<string> {
  try {
    // Any text names a soup, so a whole find, or a sample that is not there, would give some other soup.
    check(typeof name === "string", problem("invalid-soup-name"));
    const work = await begin(options.rule ?? "B3/S23", options.symmetry ?? "C1", "");
    const rle = work.soup(name);
    work.free();
    return rle;
  } catch (error) {
    throw worded(error, speaker("en", en));
  }
}

/** Runs random soups in workers, and counts what they leave. */
export async function search(options: SearchOptions = {}): Promise<SearchReport> {
  try {
    const { CORES, randomSeed } = await import("../search/search.ts");
    const { reports = [], soups = 100_000, first = 0, threads = CORES, maxMemory = Infinity } = options;
    check(Array.isArray(reports), problem("invalid-report"));
    const earlier = reports[0];
    const { rule = earlier?.rule ?? "B3/S23", symmetry = earlier?.symmetry ?? "C1" } = options;
    const { seed = earlier?.seed ?? randomSeed(), signal, onProgress } = options;
    for (const count of [soups, first]) check(["number", "bigint"].includes(typeof count), problem("invalid-soups"));
    check(Number.isInteger(threads) && threads > 0, problem("invalid-threads"));
    check(maxMemory > 0, problem("invalid-max-memory"));
    const work = await begin(rule, symmetry, seed);
    try {
      for (const report of reports) work.add(JSON.stringify(report ?? null));
      const memory = { workersMiB: maxMemory * 0.75, censusMiB: Math.min(CENSUS_MIB, Math.ceil(maxMemory / 4)) };
      await work.run({ first: Number(first), soups: Number(soups), threads, ...memory, signal, onProgress });
      return await work.report();
    } finally {
      work.free();
    }
  } catch (error) {
    throw worded(error, speaker("en", en));
  }
}
