// The wide section: bgolly, the command and the page take turns on a random draw of patterns.

import { existsSync } from "node:fs";
import { fail, say } from "../scripts/lib/shell.mjs";
import { calibrate } from "./lib/calibrate.mjs";
import { draw, GROUPS } from "./lib/draw.mjs";
import { openBrowser } from "./lib/page.mjs";
import { bgolly, boundless, hasGolly, ruleSeconds } from "./lib/programs.mjs";
import { count, geometricMean, printTable, times } from "./lib/report.mjs";
import { patterns } from "./lib/workloads.mjs";

/** @typedef {import("./lib/calibrate.mjs").Calibrated & import("./lib/draw.mjs").Drawn} Job */
/** @typedef {{ seed: string, count: number, ways: string[], only: string, rounds: number }} Options */
/** @typedef {{ name: string, ratios: Record<string, number> }} Row */

const WAYS = ["native", "page", "engines"];
/** A run is stopped when it has taken this many times as long as bgolly, and counts as taking that long. */
const PATIENCE = 30;
const WARMTH = "first ÷ warm";

/**
 * @param {Job} job
 * @param {Options} options
 * @param {Awaited<ReturnType<typeof openBrowser>>} [browser]
 * @returns {Promise<Record<string, number>>} the best time of each program
 */
async function race(job, { ways, rounds }, browser) {
  /** @type {Record<string, number>} */
  const best = {};
  /** @type {(program: string, result: import("./lib/programs.mjs").Result, limit?: number) => void} */
  const record = (program, { seconds, population = job.population }, limit = Number.POSITIVE_INFINITY) => {
    if (population !== job.population) fail(`${job.name}: ${program} has ${population} cells, not ${job.population}`);
    best[program] = Math.min(best[program] ?? limit, seconds);
  };
  const setting = await ruleSeconds(job.rule);
  const reading = (await boundless({ generations: 0 }, job.file)).wallSeconds ?? 0;
  /** @type {(program: string, engine: string, limit: number) => Promise<void>} */
  const native = async (program, engine, limit) => {
    const result = await boundless(job, job.file, ["--threads", "1", "--engine", engine], 2 * reading + limit);
    const isStopped = engine !== "auto" && result.population === undefined;
    if (!isStopped) record(program, { ...result, seconds: result.seconds + setting }, limit);
  };
  for (let round = 0; round < rounds; round++) {
    record("bgolly", await bgolly(job, job.file));
    const limit = PATIENCE * (best.bgolly ?? 0);
    if (ways.includes("native") || ways.includes("engines")) await native("native", "auto", limit);
    // An engine that is slower than the automatic choice has no bearing on the result.
    for (const engine of ways.includes("engines") ? ["tile", "hashlife"] : []) {
      await native(engine, engine, 0.05 + 1.5 * (best.native ?? 0));
    }
    const [first, again] = (await browser?.run(job, job.file, { rule: job.rule, limit })) ?? [];
    if (first) record("first run", first, limit);
    if (again) record("page", again, limit);
  }
  return best;
}

/**
 * @param {Row[]} rows
 * @returns {string[][]} a line for each kind of ratio
 */
function summarise(rows) {
  return Object.keys(rows[0]?.ratios ?? {}).map((column) => {
    const ratios = rows.map((row) => row.ratios[column] ?? Number.NaN);
    const worst = Math.min(...ratios);
    const lost = ratios.filter((ratio) => ratio < 1).length;
    const isRace = column !== "choice" && column !== WARMTH;
    const share = isRace ? `${lost} of ${rows.length} (${Math.round((100 * lost) / rows.length)}%)` : "";
    return [column, times(geometricMean(ratios)), share, times(worst), rows[ratios.indexOf(worst)]?.name ?? ""];
  });
}

/**
 * @param {Options} options
 * @returns {Promise<void>}
 */
export async function compareWidely(options) {
  if (options.ways.some((way) => !WAYS.includes(way))) fail(`Choose the ways from: ${WAYS.join(", ")}`);
  if (!hasGolly || !existsSync(patterns)) return say("Skipping wide: it needs bgolly and Golly's patterns");
  const browser = options.ways.includes("page") ? await openBrowser() : undefined;
  /** @type {(drawn: import("./lib/draw.mjs").Drawn) => Promise<Job | null>} */
  const accept = (drawn) => calibrate(drawn).then((run) => run && { ...drawn, ...run });
  const tables = [];
  // A group that is asked for by name spares the search for the others' workloads.
  const named = GROUPS.filter((group) => group === options.only);
  for (const group of named.length > 0 ? named : GROUPS) {
    /** @type {Row[]} */
    const rows = [];
    for await (const job of draw(options.seed, group, options.count, accept)) {
      const name = `${job.name}, ${count(job.generations)}`;
      if (!new RegExp(options.only).test(`${group} ${name}`)) continue;
      const { bgolly = 0, tile = Infinity, hashlife = Infinity, ...ours } = await race(job, options, browser);
      const ratios = Object.fromEntries(Object.entries(ours).map(([way, seconds]) => [way, bgolly / seconds]));
      const { native, page, "first run": first } = ours;
      if (page && first) ratios[WARMTH] = page / first;
      if (native && options.ways.includes("engines")) ratios.choice = Math.min(native, tile, hashlife) / native;
      const figures = Object.entries(ratios).map(([way, ratio]) => `${way} ${times(ratio)}`);
      const better = (ratios.choice ?? 1) < 1 ? ` (${tile < hashlife ? "tile" : "hashlife"})` : "";
      console.log(`${name}: ${job.algorithm} ${bgolly.toFixed(2)} s, ${figures.join(", ")}${better}`);
      rows.push({ name, ratios });
    }
    tables.push([[`Wide (${group}), seed ${options.seed}`, "mean", "lost", "worst", "on"], ...summarise(rows)]);
  }
  await browser?.close();
  tables.forEach(printTable);
  console.log(`
Times as fast as bgolly, as geometric means. A run is stopped at ${times(1 / PATIENCE)}, and counts as that.
"${WARMTH}" is the speed of the first run after a page load over that of a second.
"choice" is the better forced engine's time over the automatic one's, up to 1.`);
}
