// The main table: every program takes its turn on a workload, round after round, and keeps its best time.

import { writeFileSync } from "node:fs";
import { say } from "../../scripts/lib/shell.mjs";
import { openBrowser } from "./page.mjs";
import { bgolly, bgollyPopulation, boundless, golEngines, hasGolly, lifelib } from "./programs.mjs";
import { chart, count, geometricMean, printTable, times } from "./report.mjs";

/** @typedef {import("./workloads.mjs").Workload} Workload */
/** @typedef {import("./programs.mjs").Result} Result */
/** @typedef {{ rounds: number, page: boolean, peers: boolean, chart?: string }} Options */

const COLUMNS = ["page", "first run", "native", "lifelib", "gol_engines"];

/**
 * @param {{ workload: Workload, file: string }[]} jobs
 * @param {Options} options
 * @returns {Promise<void>}
 */
export async function compareSpeeds(jobs, options) {
  const peers = Object.entries(options.peers ? { lifelib: lifelib(), gol_engines: golEngines() } : {});
  for (const [name, peer] of peers) if (!peer) say(`Skipping ${name}, which is not installed`);
  const browser = options.page ? await openBrowser() : undefined;
  const baseline = hasGolly ? "bgolly" : "native";
  const rows = [];
  for (const { workload, file } of jobs) {
    const name = `${workload.name}, ${count(workload.generations)}${workload.step ? ` by ${workload.step}` : ""}`;
    say(name);
    const expected = (await bgollyPopulation(workload, file)) ?? (await boundless(workload, file)).population;
    /** @type {Record<string, number>} */
    const best = {};
    /** @type {(program: string, result: Result | undefined) => void} */
    const record = (program, result) => {
      if (!result) return;
      const { seconds, population = expected } = result;
      if (population !== expected) throw new Error(`${name}: ${program} has ${population} cells, not ${expected}`);
      best[program] = Math.min(best[program] ?? seconds, seconds);
    };
    let pageBytes = Number.NaN;
    for (let round = 0; round < options.rounds; round++) {
      record("bgolly", await bgolly(workload, file));
      record("native", await boundless(workload, file));
      const [first, again] = (await browser?.run(workload, file)) ?? [];
      record("first run", first);
      record("page", again);
      pageBytes = first?.peakBytes ?? Number.NaN;
      if (workload.group !== "rules") for (const [peer, run] of peers) record(peer, await run?.(workload, file));
    }
    const seconds = best[baseline] ?? Number.NaN;
    const ratios = COLUMNS.map((column) => seconds / (best[column] ?? Number.NaN));
    const bestPeer = Math.max(0, ...ratios.slice(3).filter(Number.isFinite)) || Number.NaN;
    rows.push({ name, group: workload.group, seconds, pageBytes, ratios: [...ratios, bestPeer] });
  }
  await browser?.close();

  for (const group of new Set(rows.map((row) => row.group))) {
    const members = rows.filter((row) => row.group === group);
    const means = [...COLUMNS, ""].map((_, i) => geometricMean(members.map(({ ratios }) => ratios[i] ?? Number.NaN)));
    printTable([
      [`Workload (${group}), generations`, `${baseline}, s`, ...COLUMNS, "faster peer", "page, MB"],
      ...members.map(({ name, seconds, ratios, pageBytes }) => {
        return [name, seconds.toFixed(2), ...ratios.map(times), pageBytes ? (pageBytes / 1e6).toFixed(0) : ""];
      }),
      ["Geometric mean", "", ...means.map(times)],
    ]);
  }
  if (options.chart) {
    const standard = rows.filter((row) => row.group === "standard");
    const bars = standard.map(({ name, ratios }) => ({ name, ratios: [0, 2, 5].map((i) => ratios[i] ?? Number.NaN) }));
    writeFileSync(options.chart, chart(["Boundless in the page", "Boundless natively", "The faster peer"], bars));
  }
}
