// What the timeline costs, in Chromium: a run that is recorded against the same run on a bare universe, and then the
// time that single steps back take. Both use the app's module directly, in slices as long as the worker's.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { launchBrowser } from "../scripts/lib/browser.mjs";
import { serve } from "../scripts/lib/server.mjs";
import { wasmFolder } from "../scripts/lib/wasm.mjs";
import { count, printTable } from "./lib/report.mjs";
import { soup, WORKLOADS } from "./lib/workloads.mjs";

const STEPS_BACK = 50;
const GOLLY_PATTERNS = ["metapixel-galaxy", "twinprimes"];

/**
 * Runs in the page. The two runs take turns slice by slice, so that a busy machine slows both alike.
 * @param {{ generations: number, stepsBack: number }} job
 * @returns {Promise<{ bare: number, recorded: number, back: number[] }>} milliseconds
 */
async function measure({ generations, stepsBack }) {
  /** @type {typeof import("../www/wasm/studio/boundless.js")} */
  const wasm = await import(`${location.origin}/boundless.js`);
  await wasm.default({ module_or_path: await (await fetch("/boundless_bg.wasm")).arrayBuffer() });
  const session = new wasm.Session();
  const file = new Uint8Array(await (await fetch("/pattern")).arrayBuffer());
  session.load(file).run(Infinity);
  /**
   * @param {(() => boolean)[]} slices each says whether its run is done
   * @returns {number[]} the time that each run took
   */
  const time = (...slices) => {
    const runs = slices.map((slice) => ({ slice, done: false, took: 0 }));
    while (runs.some(({ done }) => !done)) {
      for (const run of runs.filter(({ done }) => !done)) {
        const start = performance.now();
        run.done = run.slice();
        run.took += performance.now() - start;
      }
    }
    return runs.map(({ took }) => took);
  };
  const target = BigInt(generations);
  // Advancing the outside of an empty selection runs every cell in a universe that has no history.
  const other = new wasm.Session();
  other.load(file).run(Infinity);
  const apart = other.advanceSelection({ x: 0n, y: 0n, width: 0n, height: 0n }, false, target);
  const [bare = 0, recorded = 0] = time(
    () => !!apart.run(0.008),
    () => session.goTo(target, 0.008, "jump"),
  );
  const back = Array.from({ length: stepsBack }, (_, i) =>
    time(() => session.goTo(target - BigInt(i + 1), 0.008, "jump")),
  ).flat();
  apart.free();
  other.free();
  session.free();
  return { bare, recorded, back };
}

/**
 * Needs the app's module to have been built.
 * @param {number} rounds
 * @returns {Promise<void>}
 */
export async function compareTimeline(rounds) {
  const workloads = [
    { name: "soup 1000²", file: () => soup(1000), generations: 10_000 },
    { name: "soup 2048²", file: () => soup(2048), generations: 1000 },
    ...WORKLOADS.filter(({ name }) => GOLLY_PATTERNS.includes(name)),
  ];
  /** @type {Record<string, string | Uint8Array>} */
  const files = { "/bench.html": "<!doctype html>" };
  for (const name of ["boundless.js", "boundless_bg.wasm"])
    files[`/${name}`] = readFileSync(join(wasmFolder("studio"), name));
  const [browser, site] = await Promise.all([launchBrowser(), serve({ files })]);
  const page = await browser.newPage();
  await page.goto(`${site.url}bench.html`);

  const rows = [
    ["Timeline (median round)", "Generations", "Bare", "Recorded", "Cost", "Step back, median", "Step back, worst"],
  ];
  for (const { name, file, generations } of workloads) {
    const path = file();
    if (!path) continue;
    files["/pattern"] = path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
    const job = { generations, stepsBack: name.startsWith("soup") ? STEPS_BACK : 0 };
    const results = [];
    for (let round = 0; round < rounds; round++) results.push(await page.evaluate(measure, job));
    results.sort((a, b) => a.recorded / a.bare - b.recorded / b.bare);
    const { bare = 0, recorded = 0 } = results[rounds >> 1] ?? {};
    const back = results.flatMap((result) => result.back).sort((a, b) => a - b);
    /** @param {number | undefined} time */
    const ms = (time) => (time === undefined ? "" : `${time.toFixed(0)} ms`);
    const cost = `${(100 * (recorded / bare - 1)).toFixed(1)}%`;
    rows.push([name, count(generations), ms(bare), ms(recorded), cost, ms(back[back.length >> 1]), ms(back.at(-1))]);
  }
  await browser.close();
  site.close();
  printTable(rows);
}
