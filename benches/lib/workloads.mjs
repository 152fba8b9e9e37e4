// What is measured: seeded soups, made here, and patterns from Golly's own folder.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { digest, root, run } from "../../scripts/lib/shell.mjs";

/**
 * @typedef {"QuickLife" | "HashLife" | "Generations" | "Larger than Life" | "RuleLoader" | "JvN"} Algorithm
 */

/**
 * @typedef {object} Run
 * @property {number} generations
 * @property {number} [step] the state must be available this often
 * @property {Algorithm} algorithm bgolly's faster one
 * @property {number} [gollyStep] bgolly's fastest step, if it is not the whole run
 */

/**
 * @typedef {object} Subject
 * @property {string} name
 * @property {"standard" | "further" | "rules"} group
 * @property {() => string | undefined} file makes or finds the file, if it can be had
 */

/** @typedef {Subject & Run} Workload */

export const scratch = join(root, "target", "bench");
export const command = join(root, "target", "release", "boundless");
export const patterns = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
export const rules = join(patterns, "..", "Rules");
/** What makes the command find the rule files that bgolly does. */
export const rulesFlags = existsSync(rules) ? ["--rules", rules] : [];

/**
 * A random square, as an RLE file that is written once.
 * @param {number} side
 * @param {{ rule?: string, density?: number }} [options]
 * @returns {string} its path
 */
export function soup(side, { rule = "B3/S23", density = 0.5 } = {}) {
  const path = join(scratch, `soup-${side}-${density}-${rule.replace(/\W/g, "_")}.rle`);
  if (existsSync(path)) return path;
  let state = side;
  /** @returns {boolean} */
  const isAlive = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0 < density * 2 ** 32;
  };
  const lines = [`x = ${side}, y = ${side}, rule = ${rule}`];
  for (let y = 0; y < side; y++) {
    const runs = [];
    for (let x = 0, length = 1, cell = isAlive(); x < side; x++, length++) {
      const next = x + 1 < side ? isAlive() : !cell;
      if (next === cell) continue;
      runs.push(`${length > 1 ? length : ""}${cell ? "o" : "b"}${runs.length % 32 === 31 ? "\n" : ""}`);
      [cell, length] = [next, 0];
    }
    lines.push(`${runs.join("")}${y + 1 < side ? "$" : "!"}`);
  }
  mkdirSync(scratch, { recursive: true });
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

/**
 * The same pattern in another format, for a program that cannot read the original.
 * @param {string} file
 * @param {"rle" | "mc"} extension
 * @returns {string}
 */
export function converted(file, extension) {
  const path = join(scratch, `${digest(file).slice(0, 8)}-${basename(file)}.${extension}`);
  mkdirSync(scratch, { recursive: true });
  if (!existsSync(path)) run(command, ["run", file, "-o", path], { stdio: "ignore" });
  return path;
}

/**
 * @param {Workload["group"]} group
 * @param {number} side
 * @param {number} generations
 * @param {{ rule?: string, density?: number }} [options]
 * @returns {Workload}
 */
function ofSoup(group, side, generations, options = {}) {
  const name = `${options.rule ?? (options.density ? `${options.density * 100}%` : "")} soup ${side}²`.trim();
  return { name, group, file: () => soup(side, options), generations, algorithm: "QuickLife" };
}

/**
 * @param {Workload["group"]} group
 * @param {string} path
 * @param {number} generations
 * @param {Partial<Workload>} [rest]
 * @returns {Workload}
 */
function ofGolly(group, path, generations, rest = {}) {
  const file = () => [join(patterns, path)].find(existsSync);
  return { name: basename(path).replace(/\..*/, ""), group, file, generations, algorithm: "HashLife", ...rest };
}

/** @type {Workload[]} */
export const WORKLOADS = [
  ofSoup("standard", 512, 10_000),
  ofSoup("standard", 2048, 1000),
  ofSoup("standard", 2048, 20_000),
  ofSoup("standard", 4096, 200),
  ofGolly("standard", "HashLife/puzzle.mc", 2 ** 14, { algorithm: "QuickLife" }),
  ofGolly("standard", "Life/Breeders/breeder.lif", 10_000, { step: 1, gollyStep: 1 }),
  ofGolly("standard", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2 ** 30, { gollyStep: 2 ** 24 }),
  ofGolly("standard", "HashLife/metapixel-galaxy.mc.gz", 2 ** 20, { gollyStep: 2 ** 11 }),
  ofGolly("standard", "HashLife/gotts-dots.mc", 2 ** 26, { gollyStep: 2 ** 20 }),
  ofGolly("standard", "Life/Miscellaneous/twinprimes.rle", 2 ** 18),
  ofGolly("standard", "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2 ** 17),
  ofGolly("standard", "HashLife/linear-propagator-p237228340.mc.gz", 2 ** 22, { gollyStep: 2 ** 19 }),
  ofSoup("further", 1500, 5000, { density: 0.2 }),
  ofGolly("further", "Life/Oscillators/DRH-oscillators.rle", 2 ** 20),
  ofGolly("further", "Life/Puffers/line-puffer-unstable.rle", 8192, { algorithm: "QuickLife" }),
  ofGolly("further", "Life/Miscellaneous/fermat-primes.rle", 2 ** 17),
  ofGolly("further", "HashLife/metacatacryst.mc", 2 ** 24),
  ofGolly("further", "Life/Guns/2c5-spaceship-gun-p416.rle", 20_000, { step: 1, gollyStep: 1, algorithm: "QuickLife" }),
  ofSoup("rules", 2048, 1000, { rule: "B36/S23" }),
  ofSoup("rules", 2048, 1000, { rule: "B3678/S34678" }),
  ofSoup("rules", 2048, 1000, { rule: "B3/S2-i34q" }),
  ofSoup("rules", 1024, 1000, { rule: "B2ce3-j/S23-q4i" }),
  ofSoup("rules", 2048, 1000, { rule: "B2-a/S12" }),
  ofSoup("rules", 2048, 1000, { rule: "B34kz5e7c8/S23-a4ityz5k" }),
  { ...ofSoup("rules", 10_000, 100, { rule: "B3/S23:T10000,10000" }), name: "torus soup 10000²" },
];
