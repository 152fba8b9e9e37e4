// The GPU engine against the tile engine, natively and in the page. A software adapter says nothing of speed, so it is
// taken as none.

import { spawnSync } from "node:child_process";
import { run, say } from "../scripts/lib/shell.mjs";
import { openBrowser } from "./lib/page.mjs";
import { boundless } from "./lib/programs.mjs";
import { printTable, times } from "./lib/report.mjs";
import { command, soup } from "./lib/workloads.mjs";

const WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--ignore-gpu-blocklist"];
const WORLDS = [
  { name: "Life", law: "B3/S23", side: 16_384, generations: 1024 },
  { name: "Brian's Brain", law: "/2/3", side: 8192, generations: 1024 },
  { name: "Bosco's rule", law: "R5,C0,M1,S34..58,B34..45,NM", side: 4096, generations: 256 },
];
/** A run this many times as long shows the card's own pace, with little of the time for loading it. */
const LONGER = 16;

/** @typedef {(engine: string, generations: number, file: string) => Promise<import("./lib/programs.mjs").Result | undefined>} Way */

/** @returns {string | undefined} the name of the command's adapter, if it is a real one */
function nativeAdapter() {
  run("cargo", ["build", "--quiet", "--release", "--features", "gpu"]);
  const { stderr } = spawnSync(command, ["run", "block", "--engine", "gpu"], { encoding: "utf8" });
  return /^note: the graphics adapter is (.*)(?<!only software)$/m.exec(stderr)?.[1];
}

/**
 * @param {Record<string, Way>} ways
 * @param {number} rounds
 * @param {typeof WORLDS} worlds
 * @returns {Promise<void>}
 */
async function compareOnCard(ways, rounds, worlds) {
  const rows = [
    ["Torus of soup", "Way", "Tiles", "GPU", "× tiles", "Updates a second", `The same, ${LONGER}× as long`],
  ];
  for (const { name, law, side, generations } of worlds) {
    const file = soup(side, { rule: `${law}:T${side},${side}` });
    for (const [way, time] of Object.entries(ways)) {
      let [tiles, card, longer] = [Infinity, Infinity, Infinity];
      for (let round = 0; round < rounds; round++) {
        const [onTiles, onCard] = [await time("tile", generations, file), await time("gpu", generations, file)];
        if (onCard?.engine !== "gpu") throw new Error(`${name} did not run on the card (${way})`);
        if (onCard.population !== onTiles?.population) throw new Error(`The populations of ${name} differ (${way})`);
        tiles = Math.min(tiles, onTiles?.seconds ?? Infinity);
        card = Math.min(card, onCard.seconds);
        longer = Math.min(longer, (await time("gpu", LONGER * generations, file))?.seconds ?? Infinity);
      }
      const rates = [card, longer / LONGER].map((seconds) => ((side * side * generations) / seconds).toExponential(2));
      const seconds = [tiles, card].map((each) => `${each.toFixed(3)} s`);
      rows.push([`${name}, ${side}², ${generations} generations`, way, ...seconds, times(tiles / card), ...rates]);
    }
  }
  printTable(rows);
}

/**
 * Building `wgpu` takes minutes, so that is done only if Chromium has found a card, or the section `isNamed`.
 * @param {{ rounds: number, page: boolean, isNamed: boolean, only: string }} options
 * @returns {Promise<void>}
 */
export async function compareGpu({ rounds, page, isNamed, only }) {
  const browser = await openBrowser(WEBGPU);
  try {
    const inPage = await browser.adapter();
    const native = inPage || isNamed ? nativeAdapter() : undefined;
    /** @type {Record<string, Way>} */
    const ways = {};
    if (native) {
      ways[`native, ${native}`] = (engine, generations, file) =>
        boundless({ generations }, file, ["--threads", "1", "--engine", engine]);
    } else if (inPage || isNamed) say("Skipping the gpu section natively: there is no real graphics adapter");
    if (inPage && page) {
      ways[`page, ${inPage}`] = async (engine, generations, file) =>
        (await browser.run({ generations, algorithm: "QuickLife" }, file, { engine })).at(-1);
    } else if (page) say("Skipping the gpu section in the page: Chromium has no real graphics adapter");
    if (!inPage && !isNamed) say("Skipping the gpu section natively too: `npm run bench -- gpu` tries that");
    const worlds = WORLDS.filter(({ name }) => new RegExp(only).test(name));
    if (Object.keys(ways).length > 0) await compareOnCard(ways, rounds, worlds);
  } finally {
    await browser.close();
  }
}
