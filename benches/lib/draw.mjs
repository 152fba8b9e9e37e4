// A seeded draw of patterns from Golly's collection, with some soups. Nobody chose them, so they flatter
// no program. A larger draw with the same seed holds the smaller one.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ask, digest } from "../../scripts/lib/shell.mjs";
import { command, patterns, rulesFlags, soup } from "./workloads.mjs";

/**
 * @typedef {object} Drawn
 * @property {string} name
 * @property {string} file
 * @property {string} rule
 * @property {import("./workloads.mjs").Algorithm[]} algorithms those of bgolly that may run it
 * @property {(what: string) => number} chance a number from 0 to 1, fixed by the seed, the pattern and `what`
 */

export const GROUPS = /** @type {const} */ (["Life", "other rules", "Generations", "long range", "tables"]);

/** Every so many workloads, one is a soup. */
const SOUP_EVERY = 5;
/** In notations that bgolly 3.3 reads. A table's random cells mean nothing, so tables have no soups. */
const SOUP_RULES = {
  Life: ["B3/S23"],
  "other rules": [
    ...["B36/S23", "B3678/S34678", "B368/S245", "B36/S125", "B38/S23", "B34/S34", "B35678/S5678", "B3/S12345", "B2/S"],
    ...["B3/S2-i34q", "B2-a/S12", "B3-cnqy/S23-k4r", "B2ce3-j/S23-q4i", "B2/S34H", "B3/S013V"],
  ],
  Generations: ["/2/3", "345/2/4", "12/34/3", "3458/37/4", "2345/3/8", "1456/2356/16", "345/3/6", "23/2/8"],
  "long range": [
    ...["R5,C0,M1,S34..58,B34..45,NM", "R4,C0,M1,S41..81,B41..81,NM", "R3,C4,M1,S12..24,B13..18,NM"],
    ...["R12,C0,M1,S170..330,B180..270,NM", "R6,C0,M1,S22..44,B24..36,NN", "R9,C3,M1,S70..150,B80..130,NC"],
  ],
  tables: [],
};

/** @type {(...labels: (string | number)[]) => number} */
const random = (...labels) => Number.parseInt(digest(labels.join("\n")).slice(0, 8), 16) / 2 ** 32;

/**
 * @param {string} rule as the command spells it
 * @returns {[(typeof GROUPS)[number], ...Drawn["algorithms"]]} its group, and the algorithms that bgolly has for it
 */
function classify(rule) {
  if (/^B3\/S23(:|$)/.test(rule)) return ["Life", "HashLife", "QuickLife"];
  if (/^R\d+,/.test(rule)) return ["long range", "Larger than Life"];
  if (/\/\d+[HV]?(:|$)/.test(rule) && !/^MAP[^:]{86}(:|$)/.test(rule)) return ["Generations", "Generations"];
  if (/^(B[^/]*\/S|MAP|W\d+(:|$))/.test(rule)) return ["other rules", "HashLife", "QuickLife"];
  return ["tables", /^(JvN29|Nobili32|Hutton32)(:|$)/.test(rule) ? "JvN" : "RuleLoader"];
}

/**
 * @param {string} seed
 * @param {string} name
 * @param {string} file
 * @returns {Drawn | undefined} nothing, unless both programs would start it alike
 */
function examine(seed, name, file) {
  const report = ask(command, ["run", file, "--json", ...rulesFlags]);
  if (!report) return;
  const { rule, generation, population, bounds, warnings } = JSON.parse(report);
  if (generation !== "0" || warnings.length > 0 || !bounds) return;
  const fitsCellByCell = Number(population) < 1e7 && Math.max(bounds.width, bounds.height) < 1e8;
  const [, ...all] = classify(rule);
  const algorithms = all.filter((algorithm) => fitsCellByCell || algorithm !== "QuickLife");
  return { name, file, rule, algorithms, chance: (what) => random(seed, name, what) };
}

/**
 * @param {string} seed
 * @param {(typeof GROUPS)[number]} group
 * @returns {Generator<Drawn, void>}
 */
function* collected(seed, group) {
  const names = readdirSync(patterns, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(rle|mc|lif)(\.gz)?$/.test(name))
    .sort((a, b) => random(seed, a) - random(seed, b));
  for (const name of names) {
    const drawn = examine(seed, name, join(patterns, name));
    if (drawn && classify(drawn.rule)[0] === group) yield drawn;
  }
}

/**
 * @param {string} seed
 * @param {(typeof GROUPS)[number]} group
 * @returns {Generator<Drawn, void>}
 */
function* soups(seed, group) {
  for (let index = 0; ; index++) {
    const [size = 0, fill = 0, kind = 0] = ["size", "fill", "kind"].map((what) => random(seed, group, index, what));
    const [side, percent] = [Math.round(64 * 32 ** size), Math.round(20 + 30 * fill)];
    const rule = SOUP_RULES[group][Math.floor(kind * SOUP_RULES[group].length)];
    const drawn = examine(seed, `${percent}% ${rule} soup ${side}²`, soup(side, { rule, density: percent / 100 }));
    if (!drawn) throw new Error(`The command does not open a soup in ${rule}`);
    yield drawn;
  }
}

/**
 * Draws until `count` patterns have been accepted, or the collection runs out.
 * @template Accepted
 * @param {string} seed
 * @param {(typeof GROUPS)[number]} group
 * @param {number} count
 * @param {(drawn: Drawn) => Promise<Accepted | null>} accept
 * @returns {AsyncGenerator<Accepted>}
 */
export async function* draw(seed, group, count, accept) {
  const [files, squares] = [collected(seed, group), soups(seed, group)];
  for (let place = 1; place <= count; ) {
    const { value } = (place % SOUP_EVERY === 0 && SOUP_RULES[group].length > 0 ? squares : files).next();
    if (!value) return;
    const accepted = await accept(value);
    if (!accepted) continue;
    place++;
    yield accepted;
  }
}
