// Finds or installs what the build needs beyond Rust and Node: npm packages, the WebAssembly target and the
// bindings tool. Each step is instant once done, and says what to install when it cannot help itself.

import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { ask, attempt, cache, digest, fail, root, run, say, which, windows } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** A version for which conda-forge has both the compiler and the WebAssembly target. */
const CONDA_RUST = "1.96.0";

/**
 * @typedef {object} Locked A package in a lock file.
 * @property {string} [version]
 * @property {boolean} [optional]
 * @property {string[]} [os]
 * @property {string[]} [cpu]
 * @property {Record<string, string>} [optionalDependencies]
 */

/**
 * @param {Record<string, Locked>} wanted the lock file's packages, by path
 * @param {Record<string, Locked>} installed
 * @returns {boolean} whether each package is installed at its version, with its native part if it has one
 */
export function isInstalled(wanted, installed) {
  /** @type {(path: string) => boolean} */
  const has = (path) => installed[path]?.version === wanted[path]?.version;
  /** @type {(path: string) => boolean | undefined} */
  const isNative = (path) => wanted[path]?.os?.includes(process.platform) && wanted[path]?.cpu?.includes(process.arch);
  return Object.entries(wanted).every(([path, { optional, optionalDependencies = {} }]) => {
    if (!path || optional) return true;
    // Native parts are optional, so under a Node that they do not support npm leaves them out in silence.
    const parts = Object.keys(optionalDependencies).map((name) => `node_modules/${name}`);
    const native = parts.filter(isNative);
    return has(path) && (native.length === 0 || native.some(has));
  });
}

/** @returns {boolean} */
function hasPackages() {
  /** @type {(path: string) => Record<string, Locked>} */
  const listed = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});
  // npm writes this list last, so an interrupted install has none.
  return isInstalled(listed(join(root, "package-lock.json")), listed(join(root, "node_modules", ".package-lock.json")));
}

/**
 * @param {string} version of Node
 * @returns {boolean} whether the bundler runs on it
 */
export function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
}

/** @returns {void} */
export function ensurePackages() {
  const { node } = process.versions;
  if (!isSupportedNode(node)) {
    fail(`Boundless needs Node 22.12 or newer, or 20.19, and this is ${node}. Get it from https://nodejs.org.`);
  }
  if (hasPackages()) return;
  say("Installing npm packages");
  run("npm", ["ci", "--include=dev", "--include=optional", "--ignore-scripts"]);
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {boolean}
 */
function hasWasmTarget(env) {
  const libraries = ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { env });
  return libraries !== undefined && existsSync(libraries);
}

/** @returns {NodeJS.ProcessEnv} an environment whose `cargo` builds for WebAssembly */
function findWasmRust() {
  if (!which("cargo")) fail("Boundless needs Rust. Install it from https://rustup.rs, then try again.");
  if (hasWasmTarget(process.env)) return process.env;

  const prefix = join(cache, `rust-${CONDA_RUST}`);
  const conda = { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  if (hasWasmTarget(conda)) return conda;

  if (which("rustup")) {
    say("Adding Rust's WebAssembly target");
    if (attempt("rustup", ["target", "add", WASM_TARGET])) return process.env;
  }
  if (which("micromamba")) {
    say(`Installing Rust ${CONDA_RUST} with its WebAssembly target in ${prefix}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    attempt("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", ...packages]);
    if (hasWasmTarget(conda)) return conda;
  }
  return fail(
    `Rust's WebAssembly target is missing, and could not be installed. Do one of these, then try again:
  - install Rust from https://rustup.rs and run: rustup target add ${WASM_TARGET}
  - install your system's package for it (Debian and Ubuntu: apt install libstd-rust-dev-wasm32)
  - put micromamba on PATH, and this script will fetch a compiler from conda-forge`,
  );
}

/**
 * The compiler may differ from the native one, so it builds in a folder of its own.
 * @returns {NodeJS.ProcessEnv & {CARGO_TARGET_DIR: string}} the environment for every `cargo` run that targets WebAssembly
 */
export function wasmEnvironment() {
  const env = findWasmRust();
  // Panic messages hold source paths, which would otherwise name the folders of whoever built the module.
  const sources = [
    join(env.CARGO_HOME || join(homedir(), ".cargo"), "registry", "src"),
    ask("rustc", ["--print", "sysroot"], { env }),
  ];
  const flags = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=--growable-table",
    // These names say which copy of a generic function is which, for halve.mjs.
    "-Csymbol-mangling-version=v0",
    ...sources.map((folder) => `--remap-path-prefix=${folder}=`),
  ];
  return {
    ...env,
    CARGO_TARGET_DIR: join(root, "target", "wasm"),
    // This form allows spaces in paths, and overrides RUSTFLAGS, which is meant for native builds.
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  };
}

/** @returns {string} the path of a bindings tool of exactly the version of wasm-bindgen in Cargo.lock */
export function ensureBindgen() {
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(
    readFileSync(join(root, "Cargo.lock"), "utf8"),
  )?.[1];
  const source = join(root, "scripts", "bindgen", "main.rs");
  const suffix = windows ? ".exe" : "";
  const tool = join(cache, `bindgen-${version}-${digest(readFileSync(source)).slice(0, 8)}${suffix}`);
  if (existsSync(tool)) return tool;

  say(`Building the bindings tool for wasm-bindgen ${version} (once; about a minute)`);
  mkdirSync(cache, { recursive: true });
  const crate = mkdtempSync(join(cache, "build-"));
  const manifest = `
    workspace = {}
    package = { name = "bindgen", edition = "2024" }
    bin = [{ name = "bindgen", path = "main.rs" }]
    dependencies = { anyhow = "1", wasm-bindgen-cli-support = "=${version}" }
    profile.dev = { debug = false, debug-assertions = false }`;
  writeFileSync(join(crate, "Cargo.toml"), manifest);
  copyFileSync(source, join(crate, "main.rs"));
  const built = attempt("cargo", ["build", "--quiet", "--target-dir", "target"], { cwd: crate });
  if (built) renameSync(join(crate, "target", "debug", `bindgen${suffix}`), tool);
  rmSync(crate, { recursive: true });
  if (!built) fail("The bindings tool did not build. It needs crates.io and a C linker (Debian: apt install gcc).");
  return tool;
}
