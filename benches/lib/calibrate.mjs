// Makes a workload of a drawn pattern: a number of generations that takes bgolly 0.1 to 2 s, at the algorithm and step
// that suit it best. Only bgolly is asked. The search is slow, so its answer is kept.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../scripts/lib/shell.mjs";
import { bgollyPopulation, bgollyStamps } from "./programs.mjs";
import { scratch } from "./workloads.mjs";

/** @typedef {import("./draw.mjs").Drawn} Drawn */
/** @typedef {import("./workloads.mjs").Run} Run */
/** @typedef {Run & { population?: string }} Calibrated */

const [SHORTEST, LONGEST] = [0.1, 2];
/** A pattern that bgolly takes this far in no time has become periodic, and measures nothing. */
const FURTHEST = 2 ** 40;
/** The algorithms that do not hash, and so have no best step. */
const CELL_BY_CELL = ["QuickLife", "Larger than Life"];

/**
 * @param {Drawn} drawn
 * @param {Run[]} runs the likeliest first, since each is stopped once it has lost
 * @returns {Promise<{ run?: Run, seconds: number }>}
 */
async function fastest({ file }, runs) {
  /** @type {{ run?: Run, seconds: number }} */
  let best = { seconds: LONGEST };
  for (const run of runs) {
    const last = (await bgollyStamps(run, file, { limit: best.seconds })).at(-1);
    if (last?.generation === run.generations && last.seconds < best.seconds) best = { run, seconds: last.seconds };
  }
  return best;
}

/**
 * @param {Drawn} drawn
 * @returns {Promise<Calibrated | null>}
 */
async function search(drawn) {
  // How far each algorithm gets in a drawn time, with steps that double.
  const limit = 0.2 * 5 ** drawn.chance("seconds");
  /** @type {{ algorithm: Run["algorithm"], reach: number }[]} */
  const able = [];
  for (const algorithm of drawn.algorithms) {
    const run = { algorithm, generations: FURTHEST, gollyStep: 1 };
    const last = (await bgollyStamps(run, drawn.file, { limit, flags: ["-2"] })).at(-1);
    if (last && last.generation >= FURTHEST && last.seconds < SHORTEST) return null;
    if (last?.generation) able.push({ algorithm, reach: last.generation });
  }
  const [best] = able.sort((a, b) => b.reach - a.reach);
  if (!best) return null;

  // Powers of two alone would suit HashLife too well.
  const multiple = 1 + 2 * Math.floor(4 * drawn.chance("multiple"));
  let unit = 2 ** Math.max(0, Math.round(Math.log2(best.reach / multiple)));
  for (let tries = 0; tries < 6 && unit >= 1 && unit <= FURTHEST; tries++) {
    const generations = multiple * unit;
    const steps = [unit, unit / 8, unit / 64, unit / 512].filter((step) => step >= 1);
    const runs = able.flatMap(({ algorithm }) =>
      (CELL_BY_CELL.includes(algorithm) ? [generations] : steps).map((gollyStep) => ({
        algorithm,
        generations,
        gollyStep,
      })),
    );
    const { run, seconds } = await fastest(drawn, runs);
    if (run && seconds >= SHORTEST) return { ...run, population: await bgollyPopulation(run, drawn.file) };
    unit *= run ? 2 ** Math.ceil(Math.log2(SHORTEST / seconds)) : 0.5;
  }
  return null;
}

/**
 * @param {Drawn} drawn
 * @returns {Promise<Calibrated | null>} null if no number of generations will do
 */
export async function calibrate(drawn) {
  const kept = join(scratch, `wide-${digest(readFileSync(drawn.file), `${drawn.chance("name")}`).slice(0, 16)}.json`);
  if (!existsSync(kept)) writeFileSync(kept, JSON.stringify(await search(drawn)));
  return JSON.parse(readFileSync(kept, "utf8"));
}
