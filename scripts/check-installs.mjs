// `npm run check:installs [-- [--afresh] WAY...]`: installs the working tree elsewhere in each of the four ways that
// people do, and runs a program with each.
//
// To be quick, it lends npm's clone the WebAssembly that is built here, and compiles the command without optimisation.
// With `--afresh` it does neither, and takes as long as it takes a user.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { ask, fail, root, run, runPackage, say } from "./lib/shell.mjs";
import { ensurePackages } from "./lib/toolchain.mjs";
import { buildWasm } from "./lib/wasm.mjs";

const { values, positionals } = parseArgs({ options: { afresh: { type: "boolean" } }, allowPositionals: true });
const scratch = mkdtempSync(join(tmpdir(), "boundless-installs-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/**
 * Commits the working tree to a new repository, so that it needs no history of its own.
 * @param {string} folder
 * @param {string[]} [ignored] paths to commit although git ignores them
 * @returns {string} the repository's URL
 */
function publish(folder, ignored = []) {
  const repository = join(folder, "boundless.git");
  run("git", ["init", "--quiet", "--bare", "--initial-branch=main", repository]);
  const git = ["--git-dir", repository, "--work-tree", root, "-c", "user.name=Test", "-c", "user.email=test@invalid"];
  run("git", [...git, "add", "--all"]);
  for (const path of ignored) run("git", [...git, "add", "--force", path]);
  run("git", [...git, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Install"]);
  return pathToFileURL(repository).href;
}

/**
 * @param {string} folder
 * @param {string} source what to give `npm install`
 * @returns {void}
 */
function checkPackage(folder, source) {
  writeFileSync(join(folder, "package.json"), '{ "private": true }');
  run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source], { cwd: folder });
  for (const name of ["engine.mjs", "types.mts"]) copyFileSync(join(root, "tests/released", name), join(folder, name));
  run(process.execPath, ["engine.mjs"], { cwd: folder });
  const options = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext"];
  runPackage("typescript/bin/tsc", [...options, join(folder, "types.mts")]);
}

/**
 * @param {string} folder
 * @param {string[]} source what to give `cargo install`
 * @returns {void}
 */
function checkCrate(folder, source) {
  const unoptimised = ["--debug", "--config", "profile.dev.opt-level=0", "--config", "profile.dev.debug=false"];
  const options = values.afresh ? [] : [...unoptimised, "--locked", "--target-dir", join(root, "target", "outside")];
  run("cargo", ["install", "--quiet", "--root", folder, ...options, ...source], { cwd: folder });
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
  "npm-git": (folder) => {
    // The clone builds a module again unless it has the very sources that the module was made from.
    if (!values.afresh) for (const flavour of /** @type {const} */ (["studio", "lean"])) buildWasm(flavour, "release");
    checkPackage(folder, `git+${publish(folder, values.afresh ? [] : ["www/wasm"])}`);
  },
  "cargo-git": (folder) => checkCrate(folder, ["--git", publish(folder), "boundless-life"]),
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
for (const way of positionals.length > 0 ? positionals : Object.keys(WAYS)) {
  const check = WAYS[way] ?? fail(`There is no way called ${way}. Choose from: ${Object.keys(WAYS).join(", ")}.`);
  say(`Installing by ${way}`);
  mkdirSync(join(scratch, way));
  check(join(scratch, way));
}
