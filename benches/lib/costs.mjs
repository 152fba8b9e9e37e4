// The native engines' other costs: the automatic choice, memory, threads and loading.

import { statSync } from "node:fs";
import { say } from "../../scripts/lib/shell.mjs";
import { bgolly, boundless, gnuTime } from "./programs.mjs";
import { count, printTable, times } from "./report.mjs";
import { soup } from "./workloads.mjs";

/** @typedef {import("./workloads.mjs").Workload} Workload */
/** @typedef {import("./programs.mjs").Result} Result */
/** @typedef {{ workload: Workload, file: string }[]} Jobs */

/**
 * Gives each contender its turn in every round, and checks that those that count cells agree.
 * @template {string} Name
 * @param {number} rounds
 * @param {Record<Name, () => Promise<Result>>} contenders
 * @returns {Promise<Record<Name, Result>>} the fastest result of each
 */
async function inTurn(rounds, contenders) {
  const best = /** @type {Record<Name, Result>} */ ({});
  const populations = new Set();
  for (let round = 0; round < rounds; round++) {
    for (const name of /** @type {Name[]} */ (Object.keys(contenders))) {
      const result = await contenders[name]();
      if (result.population) populations.add(result.population);
      if (!(best[name]?.seconds < result.seconds)) best[name] = result;
    }
  }
  if (populations.size > 1) throw new Error(`The populations differ: ${[...populations].join(", ")}`);
  return best;
}

/** @type {(bytes?: number) => string} */
const megabytes = (bytes = Number.NaN) => (bytes / 1e6).toFixed(0);

/**
 * @param {Jobs} jobs
 * @param {number} rounds
 * @returns {Promise<void>}
 */
export async function compareChoice(jobs, rounds) {
  const rows = [["Workload", "auto, s", "better engine", "its time, s", "auto takes"]];
  for (const { workload, file } of jobs.filter(({ workload }) => workload.group !== "rules")) {
    /** @type {(engine: string, limit?: number) => () => Promise<Result>} */
    const on = (engine, limit) => () => boundless(workload, file, ["--threads", "1", "--engine", engine], limit);
    // The wrong engine may need years, so it is stopped when it has clearly lost.
    const limit = 0.5 + 3 * ((await on("auto")()).wallSeconds ?? 0);
    const { auto, tile, hashlife } = await inTurn(rounds, {
      auto: on("auto"),
      tile: on("tile", limit),
      hashlife: on("hashlife", limit),
    });
    const better = Math.min(tile.seconds, hashlife.seconds);
    const name = `${workload.name}, ${count(workload.generations)}`;
    rows.push([
      name,
      auto.seconds.toFixed(3),
      better === tile.seconds ? "tile" : "hashlife",
      better.toFixed(3),
      times(auto.seconds / better),
    ]);
  }
  printTable(rows);
}

/**
 * @param {Jobs} jobs
 * @param {number} rounds
 * @returns {Promise<void>}
 */
export async function compareMemory(jobs, rounds) {
  if (!gnuTime) return say("Skipping memory: GNU time is not installed");
  const rows = [["Workload", "bgolly, MB", "native, MB", "half cap, MiB", "capped takes"]];
  for (const { workload, file } of jobs.filter(({ workload }) => workload.algorithm === "HashLife")) {
    /** @type {(...flags: string[]) => Promise<Result>} */
    const hashlife = (...flags) => boundless(workload, file, ["--engine", "hashlife", ...flags]);
    const [theirs, ours] = [await bgolly(workload, file), await boundless(workload, file)];
    // What HashLife takes is the peak of a run, less the peak of only reading the file.
    const idle = await boundless({ ...workload, generations: 0 }, file);
    const half = Math.max(1, Math.floor((((await hashlife()).peakBytes ?? 0) - (idle.peakBytes ?? 0)) / 2 ** 21));
    const { free, capped } = await inTurn(rounds, {
      free: hashlife,
      capped: () => hashlife("--max-memory", `${half}`),
    });
    rows.push([
      workload.name,
      megabytes(theirs.peakBytes),
      megabytes(ours.peakBytes),
      `${half}`,
      times(capped.seconds / free.seconds),
    ]);
  }
  printTable(rows);
}

/**
 * @param {number} rounds
 * @returns {Promise<void>}
 */
export async function compareThreads(rounds) {
  const rows = [["Soup, generations", "gain of 2 threads", "gain of 2 processes"]];
  for (const [side, generations] of /** @type {const} */ ([
    [4096, 1000],
    [256, 5000],
  ])) {
    const [file, workload] = [soup(side), /** @type {Workload} */ ({ generations })];
    /** @type {(threads: number) => Promise<Result>} */
    const on = (threads) => boundless(workload, file, ["--engine", "tile", "--threads", `${threads}`]);
    const together = async () => (await Promise.all([on(1), on(1)])).reduce((a, b) => (a.seconds > b.seconds ? a : b));
    const { one, two, pair } = await inTurn(rounds, { one: () => on(1), two: () => on(2), pair: together });
    rows.push([
      `${side}², ${count(generations)}`,
      times(one.seconds / two.seconds),
      times((2 * one.seconds) / pair.seconds),
    ]);
  }
  printTable(rows);
}

/**
 * @param {number} rounds
 * @returns {Promise<void>}
 */
export async function compareLoading(rounds) {
  const [file, workload] = [soup(4096), /** @type {Workload} */ ({ generations: 0, algorithm: "QuickLife" })];
  /** @type {(program: typeof bgolly) => () => Promise<Result>} */
  const whole = (program) => async () => ({ seconds: (await program(workload, file)).wallSeconds ?? Number.NaN });
  const { theirs, ours } = await inTurn(rounds, { theirs: whole(bgolly), ours: whole(boundless) });
  const row = [
    `${megabytes(statSync(file).size)} MB RLE`,
    theirs.seconds.toFixed(2),
    times(theirs.seconds / ours.seconds),
  ];
  printTable([["Loading, whole process", "bgolly, s", "native"], row]);
}
