// The soup search on one core, natively and in the page, against apgsearch by way of bgolly.

import { launchBrowser } from "../scripts/lib/browser.mjs";
import { serve } from "../scripts/lib/server.mjs";
import { ask } from "../scripts/lib/shell.mjs";
import { bgolly } from "./lib/programs.mjs";
import { printTable, times } from "./lib/report.mjs";
import { command, soup } from "./lib/workloads.mjs";

const OPTIONS = { seed: "boundless", soups: 20_000, threads: 1 };
/** apgsearch 5.2 runs about this many soups while bgolly takes a soup of 700×700 cells through 4,096 generations. */
const APGSEARCH_SOUPS = 1100;

/**
 * @param {{ rounds: number, page: boolean }} options
 * @returns {Promise<void>}
 */
export async function compareSoups({ rounds, page: inPage }) {
  const browser = inPage ? await launchBrowser() : undefined;
  const site = await serve({ files: { "/bench.html": "<!doctype html>" } });
  const page = await browser?.newPage();
  await page?.goto(`${site.url}bench.html`);
  const flags = Object.entries(OPTIONS).flatMap(([name, value]) => [`--${name}`, `${value}`]);
  const best = { bgolly: Infinity, native: Infinity, page: Infinity };
  for (let round = 0; round < rounds; round++) {
    const { seconds } = await bgolly({ algorithm: "QuickLife", generations: 4096 }, soup(700));
    const native = JSON.parse(ask(command, ["search", "--json", ...flags]) ?? "");
    const paged = await page?.evaluate(async ({ url, options }) => (await import(url)).search(options), {
      url: `${site.url}engine.js`,
      options: OPTIONS,
    });
    if (paged && JSON.stringify(paged.census) !== JSON.stringify(native.census)) throw new Error("The censuses differ");
    best.bgolly = Math.min(best.bgolly, seconds);
    best.native = Math.min(best.native, native.seconds);
    best.page = Math.min(best.page, paged?.seconds ?? Number.NaN);
  }
  await browser?.close();
  site.close();
  const rows = Object.entries({ native: best.native, page: best.page }).filter(([, seconds]) => seconds > 0);
  printTable([
    ["Soup search", "Soups a second", "× apgsearch"],
    ...rows.map(([way, seconds]) => {
      const rate = OPTIONS.soups / seconds;
      return [way, rate.toFixed(0), times((rate * best.bgolly) / APGSEARCH_SOUPS)];
    }),
  ]);
}
