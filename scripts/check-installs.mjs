// `npm run check:installs [-- WAY...]`: installs the committed project outside the checkout in each of the four ways
// that people do, and runs a pattern with each. It compiles everything afresh, so it takes several minutes.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ask, fail, root, run, runPackage, say } from "./lib/shell.mjs";
import { ensurePackages } from "./lib/toolchain.mjs";

const scratch = mkdtempSync(join(tmpdir(), "boundless-installs-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const repository = pathToFileURL(root).href.replace(/\/$/, "");

/** It is both JavaScript and, with its comments, checked against the package's types. */
const SCRIPT = `
import "boundless-life";
import { Universe } from "boundless-life/engine";
const universe = await Universe.load("b2o$2o$bo!");
universe.step(1103);
/** @type {bigint} */
const population = universe.population;
console.log(String(population));
export const useElement = () => document.querySelector("boundless-life")?.step(4n);
`;

/**
 * @param {string} folder
 * @param {string} source what to give `npm install`
 * @returns {void}
 */
function checkPackage(folder, source) {
  writeFileSync(join(folder, "package.json"), '{ "private": true }');
  run("npm", ["install", source], { cwd: folder });
  const script = join(folder, "main.mjs");
  writeFileSync(script, SCRIPT);
  assert.equal(ask(process.execPath, [script], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] }), "116");
  const options = ["--ignoreConfig", "--noEmit", "--strict", "--allowJs", "--checkJs", "--module", "nodenext"];
  runPackage("typescript/bin/tsc", [...options, script]);
}

/**
 * @param {string} folder
 * @param {string[]} source what to give `cargo install`
 * @returns {void}
 */
function checkCrate(folder, source) {
  // The two installs share their compiled dependencies.
  run("cargo", ["install", "--quiet", "--root", folder, "--target-dir", join(scratch, "target"), ...source], {
    cwd: folder,
  });
  const report = ask(join(folder, "bin", "boundless"), ["run", "r-pentomino", "-g", "1103", "--json"], { cwd: folder });
  assert.equal(JSON.parse(report ?? "{}").population, "116");
}

/** @type {(folder: string, extension: string) => string} */
const fileIn = (folder, extension) => join(folder, readdirSync(folder).find((name) => name.endsWith(extension)) ?? "");

/** @type {Record<string, (folder: string) => void>} */
const WAYS = {
  "npm-pack": (folder) => {
    run("npm", ["pack", "--silent", "--pack-destination", folder]);
    checkPackage(folder, fileIn(folder, ".tgz"));
  },
  "npm-git": (folder) => checkPackage(folder, `git+${repository}`),
  "cargo-git": (folder) => checkCrate(folder, ["--git", repository, "boundless-life"]),
  "cargo-package": (folder) => {
    run("cargo", ["package", "--quiet", "--no-verify", "--allow-dirty", "--target-dir", folder]);
    // The crate's parts are packed with it. They are not in a registry here, so cargo is told where each one is.
    const packed = readdirSync(join(folder, "package")).filter((name) => name.endsWith(".crate"));
    const patches = packed.flatMap((file) => {
      const name = file.replace(/-[\d.]+crate$/, "");
      mkdirSync(join(folder, name));
      run("tar", ["-xzf", join(folder, "package", file), "--strip-components=1"], { cwd: join(folder, name) });
      const patch = `patch.crates-io.${name}.path=${JSON.stringify(join(folder, name))}`;
      return name === "boundless-life" ? [] : ["--config", patch];
    });
    checkCrate(folder, ["--path", "boundless-life", ...patches]);
  },
};

ensurePackages();
for (const way of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS)) {
  const check = WAYS[way] ?? fail(`There is no way called ${way}. Choose from: ${Object.keys(WAYS).join(", ")}.`);
  say(`Installing by ${way}`);
  mkdirSync(join(scratch, way));
  check(join(scratch, way));
  say(`${way}: the R-pentomino has 116 cells at generation 1,103`);
}
