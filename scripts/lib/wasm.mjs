// Builds the WebAssembly modules and their bindings into www/wasm/, skipping those that are up to date.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { numberImports } from "./names.mjs";
import { EMPTY_MODULE, pack } from "./pack.mjs";
import { digest, root, run, runPackage, say, unlessCurrent } from "./shell.mjs";
import { ensureBindgen, WASM_TARGET, wasmEnvironment } from "./toolchain.mjs";

/** A browser optimises a busy function whole, which takes long if a hot loop has been folded into a large caller. */
export const LARGEST_INLINED = 200;

/** @typedef {"lean" | "studio"} Flavour The embed's module is lean; the app's adds states, editing, analysis and pictures. */
/** @typedef {Flavour | "embed"} ScriptFlavour An embed's page and its larger worker have scripts of their own. */

/**
 * @param {Flavour} flavour
 * @returns {string}
 */
export function wasmFolder(flavour) {
  return join(root, "www", "wasm", flavour);
}

/**
 * @param {ScriptFlavour} flavour
 * @returns {string} the TypeScript that only this flavour has
 */
export function flavourFolder(flavour) {
  return join(root, "www", "src", "flavour", flavour);
}

/**
 * @param {Flavour} flavour
 * @returns {string[]} what tells cargo to work on that module
 */
export function cargoOptions(flavour) {
  // The soup search's module is built in the same run, so that the two share every crate and link side by side.
  const more = ["--features", "boundless-life-wasm/studio", "--package", "boundless-life-search-wasm"];
  return ["--target", WASM_TARGET, "--package", "boundless-life-wasm", ...(flavour === "studio" ? more : [])];
}

/** @returns {string} a digest of everything that a module is made from */
function sources() {
  const rust = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(rs|toml|txt|json|wgsl)$/.test(path) && !/^bin\b/.test(path))
    .map((path) => join("src", path));
  const recipes = [
    "Cargo.toml",
    "Cargo.lock",
    ...["halve", "names", "panics", "toolchain", "wasm"].map((name) => `scripts/lib/${name}.mjs`),
  ];
  return digest(...[...rust.sort(), ...recipes].map((path) => readFileSync(join(root, path))));
}

/**
 * @param {Flavour} flavour
 * @param {"quick" | "release"} profile
 * @returns {void}
 */
export function buildWasm(flavour, profile) {
  const folder = wasmFolder(flavour);
  unlessCurrent(join(folder, ".built"), `${profile} ${sources()}`, () => {
    const env = wasmEnvironment();
    const bindgen = ensureBindgen();
    say(`Building the ${flavour} WebAssembly module`);
    // Cargo.toml has a profile for each flavour.
    const cargoProfile = profile === "quick" ? profile : flavour;
    run("cargo", ["build", "--quiet", "--profile", cargoProfile, ...cargoOptions(flavour)], { env });
    const built = join(env.CARGO_TARGET_DIR, WASM_TARGET, cargoProfile);
    run(bindgen, [join(built, "boundless_wasm.wasm"), folder]);
    const [module, late] = [join(folder, "boundless_bg.wasm"), join(folder, "late.wasm")];
    if (flavour === "lean") {
      run(process.execPath, ["scripts/lib/halve.mjs", module, late]);
      numberImports(join(folder, "boundless.js"), module, late);
      writeFileSync(module, pack(readFileSync(module)));
    } else {
      const options = ["-O2", `--one-caller-inline-max-function-size=${LARGEST_INLINED}`, "--strip-debug"];
      run(bindgen, [join(built, "boundless_search_wasm.wasm"), join(folder, "search")]);
      for (const file of profile === "release" ? [module, join(folder, "search", "boundless_bg.wasm")] : [])
        runPackage("binaryen/bin/wasm-opt", [file, ...options, "-o", file]);
      writeFileSync(late, EMPTY_MODULE);
    }
  });
}
