// The benchmark. docs/performance.md has the method.
//
//   npm run bench -- [SECTION...] [--only TEXT] [--rounds N] [--no-page] [--no-peers] [--chart FILE.svg]
//   npm run bench -- wide [--seed TEXT] [--count N] [--ways native,page,engines] [--only TEXT] [--rounds N]
//   npm run bench -- endurance [--minutes N]

import { mkdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { fail, run, say } from "../scripts/lib/shell.mjs";
import { measureEndurance } from "./endurance.mjs";
import { compareGpu } from "./gpu.mjs";
import { compareChoice, compareLoading, compareMemory, compareThreads } from "./lib/costs.mjs";
import { hasGolly } from "./lib/programs.mjs";
import { compareSpeeds } from "./lib/speed.mjs";
import { scratch, WORKLOADS } from "./lib/workloads.mjs";
import { comparePauses } from "./pauses.mjs";
import { compareSoups } from "./soups.mjs";
import { compareTimeline } from "./timeline.mjs";
import { compareWidely } from "./wide.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    rounds: { type: "string", default: "3" },
    "no-page": { type: "boolean" },
    "no-peers": { type: "boolean" },
    minutes: { type: "string", default: "20" },
    chart: { type: "string" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "20" },
    ways: { type: "string", default: "native,page,engines" },
  },
});
const rounds = Number(values.rounds);

if (!hasGolly) say("Skipping bgolly, which is not installed: ratios are to the native command");
mkdirSync(scratch, { recursive: true });
const ways = values.ways.split(",").filter((way) => way !== "page" || !values["no-page"]);
const jobs = () =>
  WORKLOADS.filter(({ name, group }) => new RegExp(values.only).test(`${group} ${name}`)).flatMap((workload) => {
    const file = workload.file();
    if (!file) say(`Skipping ${workload.name}: Golly's patterns are not installed (or set GOLLY_PATTERNS)`);
    return file ? [{ workload, file }] : [];
  });

/** @type {Record<string, () => Promise<void>>} */
const SECTIONS = {
  speed: () =>
    compareSpeeds(jobs(), { rounds, page: !values["no-page"], peers: !values["no-peers"], chart: values.chart }),
  wide: () => compareWidely({ seed: values.seed, count: Number(values.count), ways, only: values.only, rounds }),
  choice: () => compareChoice(jobs(), rounds),
  memory: () => compareMemory(jobs(), rounds),
  threads: () => compareThreads(rounds),
  loading: () => compareLoading(rounds),
  soups: () => compareSoups({ rounds, page: !values["no-page"] }),
  timeline: () => compareTimeline(rounds),
  pauses: () => comparePauses(values.only),
  gpu: () => compareGpu({ rounds, page: !values["no-page"], isNamed: positionals.includes("gpu"), only: values.only }),
  endurance: () => measureEndurance(Number(values.minutes)),
  frames: async () => run(process.execPath, ["benches/frames.mjs"]),
};

console.log(`${cpus()[0]?.model}, ${cpus().length} cores. Best of ${rounds}, taken in turn.`);
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
  await (SECTIONS[name] ?? fail(`There is no section "${name}". Choose from: ${Object.keys(SECTIONS).join(", ")}`))();
}
