// What every script needs: the project's folders, child processes, and a way to fail with advice.
// Only Node's own modules are imported, because this runs before `npm ci`.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Downloaded tools live outside the checkout, so that a second clone reuses them. */
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "boundless-life");

export const windows = process.platform === "win32";

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/**
 * Reports progress on stderr, which leaves stdout to `npm pack --json` and the like.
 * @param {string} message
 * @returns {void}
 */
export function say(message) {
  console.error(`» ${message}`);
}

/**
 * @param {string} advice what went wrong and what to do about it
 * @returns {never}
 */
export function fail(advice) {
  console.error(`\n${advice}\n`);
  process.exit(1);
}

/**
 * Runs a command in view of the user.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {boolean} whether it succeeded
 */
export function attempt(command, args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = windows && command === "npm";
  return spawnSync(command, args, { cwd: root, stdio: "inherit", shell, ...options }).status === 0;
}

/**
 * Runs a command, and ends the script if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {void}
 */
export function run(command, args, options = {}) {
  if (!attempt(command, args, options)) fail(`This command failed: ${command} ${args.join(" ")}`);
}

/**
 * Runs a script from an installed npm package.
 * @param {string} path the script's path under node_modules
 * @param {string[]} args
 * @returns {void}
 */
export function runPackage(path, args) {
  run(process.execPath, [join(root, "node_modules", path), ...args]);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {string | undefined} what the command prints, if it succeeds
 */
export function ask(command, args, options = {}) {
  const { status, stdout } = spawnSync(command, args, { cwd: root, ...options });
  return status === 0 ? stdout.toString().trim() : undefined;
}

/**
 * @param {string} name
 * @returns {string | undefined} the program's full path, if it is on PATH
 */
export function which(name) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, windows ? `${name}.exe` : name)).find(existsSync);
}

/**
 * @param {...(string | Uint8Array)} parts
 * @returns {string}
 */
export function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex");
}

/**
 * Does the work unless the stamp file shows that it was finished for the same inputs.
 * @param {string} stamp
 * @param {string} inputs a digest of everything that the work depends on
 * @param {() => void} work
 * @returns {void}
 */
export function unlessCurrent(stamp, inputs, work) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === inputs) return;
  work();
  writeFileSync(stamp, inputs);
}
