// Running one workload once in a native program. Times are for stepping alone.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ask, attempt, root, which } from "../../scripts/lib/shell.mjs";
import { command, converted, rules, rulesFlags, scratch } from "./workloads.mjs";

/** @typedef {import("./workloads.mjs").Workload} Workload */
/** @typedef {import("./workloads.mjs").Run} Run */
/** @typedef {{ seconds: number, population?: string, engine?: string, peakBytes?: number, wallSeconds?: number }} Result */
/** @typedef {(workload: Workload, file: string) => Promise<Result | undefined>} Timer */

export const hasGolly = which("bgolly") !== undefined;

/** GNU time, which reports a program's peak memory. */
export const gnuTime = ["/usr/bin/time"].find((path) => ask(path, ["-f", "", "true"]) !== undefined);

/**
 * @param {string} program
 * @param {string[]} args
 * @param {number} [limit] seconds after which it is stopped
 * @returns {Promise<{ lines: { text: string, at: number }[], peakBytes: number, wallSeconds: number }>}
 */
async function watch(program, args, limit) {
  const start = performance.now();
  const options = limit ? { timeout: Math.ceil(limit * 1000) } : {};
  const child = gnuTime && !limit ? spawn(gnuTime, ["-f", "%M", program, ...args]) : spawn(program, args, options);
  /** @type {{ text: string, at: number }[]} */
  const lines = [];
  let errors = "";
  createInterface(child.stdout).on("line", (text) => lines.push({ text, at: performance.now() / 1000 }));
  child.stderr.on("data", (data) => (errors += data));
  const [status] = await once(child, "close");
  if (status !== 0 && !limit) throw new Error(`${program} ${args.join(" ")} failed: ${errors}`);
  const peakBytes = Number(errors.trim().split("\n").at(-1)) * 1024;
  return { lines, peakBytes, wallSeconds: (performance.now() - start) / 1000 };
}

/**
 * @param {Pick<Run, "generations" | "step">} workload
 * @param {string} file
 * @param {string[]} [flags]
 * @param {number} [limit] seconds after which the run is stopped, and counts as endless
 * @returns {Promise<Result>}
 */
export async function boundless({ generations, step }, file, flags = ["--threads", "1"], limit = undefined) {
  const args = ["run", file, "--json", "-g", `${generations}`, ...(step ? ["--step", `${step}`] : []), ...flags];
  const { lines, ...cost } = await watch(command, [...args, ...rulesFlags], limit);
  if (lines.length === 0) return { seconds: Number.POSITIVE_INFINITY };
  const { stepSeconds, population, engine } = JSON.parse(lines.map(({ text }) => text).join(""));
  return { seconds: stepSeconds, population, engine, ...cost };
}

/**
 * @param {string} rule
 * @returns {Promise<number>} how much longer the command takes to start under this rule than under Life
 */
export async function ruleSeconds(rule) {
  const least = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let turn = 0; turn < 10; turn++) {
    const { wallSeconds } = await watch(command, ["run", "block", "--rule", turn % 2 ? rule : "B3/S23", ...rulesFlags]);
    least[turn % 2] = Math.min(least[turn % 2] ?? 0, wallSeconds);
  }
  const [life = 0, other = 0] = least;
  return rule === "B3/S23" ? 0 : Math.max(0, other - life);
}

/**
 * @param {Run} workload
 * @param {string} file
 * @param {string[]} flags
 * @param {number} [limit]
 * @returns {ReturnType<typeof watch>}
 */
function watchGolly({ algorithm, generations, gollyStep = generations }, file, flags, limit) {
  const readable = algorithm === "QuickLife" && file.includes(".mc") ? converted(file, "rle") : file;
  const steps = generations > 0 ? ["-i", `${gollyStep}`] : [];
  const settings = ["-a", algorithm, "-M", "4000", "-s", `${rules}/`];
  return watch("bgolly", [...settings, ...flags, "-m", `${generations}`, ...steps, readable], limit);
}

/**
 * @param {{ text: string }[]} lines what bgolly prints with `-q -b`
 * @returns {{ generation: number, seconds: number }[]} when it reached each step, from the end of its reading
 */
function stampsIn(lines) {
  const stamps = lines.flatMap(({ text }) => (/^[\d.e-]+ [\d,]+$/.test(text) ? [text.replaceAll(",", "")] : []));
  const start = Number.parseFloat(stamps[0] ?? "");
  return stamps.map((text) => ({ generation: Number(text.split(" ")[1]), seconds: Number.parseFloat(text) - start }));
}

/**
 * @param {Run} workload
 * @param {string} file
 * @param {{ limit: number, flags?: string[] }} options
 * @returns {Promise<ReturnType<typeof stampsIn>>} the steps that bgolly makes in `limit` seconds; none if it refuses
 */
export async function bgollyStamps(workload, file, { limit, flags = [] }) {
  const reading = await watchGolly({ ...workload, generations: 0 }, file, ["-q"], 10);
  const { lines } = await watchGolly(workload, file, ["-q", "-b", ...flags], 1.2 * reading.wallSeconds + limit);
  return stampsIn(lines).filter(({ seconds }) => seconds <= limit);
}

/**
 * Times bgolly in its quiet mode, where it counts nothing and stamps each step with its clock.
 * @param {Run} workload
 * @param {string} file
 * @returns {Promise<Result>}
 */
export async function bgolly(workload, file) {
  if (!hasGolly) return { seconds: Number.NaN };
  const { lines, ...cost } = await watchGolly(workload, file, ["-q", "-b"]);
  return { seconds: stampsIn(lines).at(-1)?.seconds ?? Number.NaN, ...cost };
}

/**
 * @param {Run} workload
 * @param {string} file
 * @returns {Promise<string | undefined>} the population that bgolly finds, in a run that is not timed
 */
export async function bgollyPopulation(workload, file) {
  if (!hasGolly) return;
  const { lines } = await watchGolly(workload.step ? { ...workload, gollyStep: undefined } : workload, file, []);
  return lines.at(-1)?.text.split(": ")[1]?.replaceAll(",", "");
}

/** @returns {Timer | undefined} python-lifelib: its tiles where bgolly prefers QuickLife, else its HashLife */
export function lifelib() {
  const locate = "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.__path__[0])";
  const headers = ask(process.env.LIFELIB_PYTHON ?? "python3", ["-c", locate])
    ?.split("\n")
    .at(-1);
  const driver = join(scratch, "lifelib");
  const flags = ["-std=c++11", "-O3", "-march=native", `-I${headers}`, "-o", driver];
  if (!headers || !(existsSync(driver) || attempt("g++", [...flags, join(root, "benches/lib/lifelib.cpp")]))) return;
  return async ({ algorithm, generations, step, gollyStep }, file) => {
    const engine = algorithm === "QuickLife" ? "tiles" : "hashlife";
    const args = [engine, converted(file, "mc"), `${generations}`, `${step ?? gollyStep ?? generations}`];
    // Its tiles advance two generations at a time.
    if (engine === "tiles" && step) return;
    const [seconds, population] = (await watch(driver, args)).lines.at(-1)?.text.split(" ") ?? [];
    return { seconds: Number(seconds), population };
  };
}

/** @returns {Timer | undefined} gol_engines' single-threaded HashLife, which takes only powers of two */
export function golEngines() {
  const program = which("gol_engines_cli");
  if (!program) return;
  return async ({ algorithm, generations }, file) => {
    const total = Math.log2(generations);
    if (algorithm !== "HashLife" || !Number.isInteger(total)) return;
    const input = padded(converted(file, "mc"), total + 2);
    const options = `-e hashlife-st -m 1 -g ${total} -p`.split(" ");
    const { lines } = await watch(program, ["update", input, "-o", join(scratch, "out.mc"), ...options]);
    /** @param {string} start */
    const line = (start) => lines.find(({ text }) => text.startsWith(start));
    const seconds = (line("Updated pattern")?.at ?? Number.NaN) - (line("Loaded")?.at ?? Number.NaN);
    return { seconds, population: line("Population")?.text.replace(/\D/g, "") };
  };
}

/**
 * gol_engines loses cells that leave the root, so the root is given room to grow.
 * It trims the root after each step, so it must also run in one step.
 * @param {string} file a macrocell file
 * @param {number} level
 * @returns {string}
 */
function padded(file, level) {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  let count = lines.filter((line) => /^[\d.*$]/.test(line)).length;
  const [first = 0] = lines.at(-1)?.split(" ").map(Number) ?? [];
  for (let size = first; size < Math.max(level, first + 1); size++, count += 5) {
    const [, nw, ne, sw, se] = lines.at(-1)?.split(" ") ?? [];
    lines.push(`${size} 0 0 0 ${nw}`, `${size} 0 0 ${ne} 0`, `${size} 0 ${sw} 0 0`, `${size} ${se} 0 0 0`);
    lines.push(`${size + 1} ${count + 1} ${count + 2} ${count + 3} ${count + 4}`);
  }
  writeFileSync(`${file}.padded.mc`, `${lines.join("\n")}\n`);
  return `${file}.padded.mc`;
}
