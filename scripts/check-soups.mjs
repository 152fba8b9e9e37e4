// `node scripts/check-soups.mjs COMMAND FOLDER`: compares the command's soups and census with apgsearch's own.
//
// The folder has samples.tsv (symmetry, soup, RLE), and census.tsv (apgcode, count) for 20,000 soups of "boundless".

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const [command = "", folder = ""] = process.argv.slice(2);

/** @type {(...args: string[]) => string} */
const search = (...args) => execFileSync(command, ["search", ...args], { encoding: "utf8" });

/** @type {(name: string) => string[][]} */
const table = (name) =>
  readFileSync(join(folder, name), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));

/**
 * @param {string} rle
 * @returns {string | undefined} a text that is the same for all its rotations and reflections
 */
function shapeOf(rle) {
  const rows = rle.replace(/^[#x].*|\s/gm, "").replace(/(\d+)(\D)/g, (_, count, letter) => letter.repeat(count));
  let cells = rows.split("$").flatMap((row, y) => [...row].flatMap((letter, x) => (letter === "o" ? [{ x, y }] : [])));
  const texts = [];
  for (let turn = 0; turn < 8; turn++) {
    cells = cells.map(({ x, y }) => (turn % 2 ? { x: y, y: x } : { x: -x, y }));
    const [left, top] = [Math.min(...cells.map(({ x }) => x)), Math.min(...cells.map(({ y }) => y))];
    texts.push(`${cells.map(({ x, y }) => [x - left, y - top]).sort()}`);
  }
  return texts.sort()[0];
}

const samples = table("samples.tsv");
for (const [symmetry = "", soup = "", rle = ""] of samples) {
  assert(shapeOf(search("--symmetry", symmetry, "--show", soup)) === shapeOf(rle), `${symmetry} ${soup} differs`);
}

/** @type {import("../www/src/search/published.ts").SearchReport} */
const { census, unsettled } = JSON.parse(search("--seed", "boundless", "--soups", "20000", "--json"));
const found = new Map(census.map(({ apgcode, count }) => [apgcode, count]));
const expected = new Map(table("census.tsv").map(([apgcode = "", count]) => [apgcode, Number(count)]));
let equal = 0;
for (const apgcode of new Set([...expected.keys(), ...found.keys()])) {
  const [ours, theirs] = [found.get(apgcode) ?? 0, expected.get(apgcode) ?? 0];
  if (ours === theirs) equal++;
  else console.log(`${apgcode}: ${ours}, and ${theirs} in apgsearch`);
  assert(Math.abs(ours - theirs) <= Math.max(1, 0.002 * theirs), `${apgcode} is too far out`);
}
assert(samples.length > 0 && equal > 0 && unsettled === 0);
console.log(`${samples.length} soups agree, and ${equal} of ${expected.size} counts are exactly apgsearch's`);
