// Numbers a module's imports. The bindings end each name with a hash, which no compression can shorten.

import { readFileSync, writeFileSync } from "node:fs";

const HASHED = /(__wbg_\w+?_)([\da-f]{16})/g;

/**
 * The names keep their lengths, so nothing else in a module moves.
 * @param {string} bindings the script, which names every import
 * @param {string[]} modules
 * @returns {void}
 */
export function numberImports(bindings, ...modules) {
  const hashes = Array.from(readFileSync(bindings, "latin1").matchAll(HASHED), ([, , hash]) => hash);
  /** @type {(name: string, start: string, hash: string) => string} */
  const numbered = (name, start, hash) =>
    hashes.includes(hash) ? start + String(hashes.indexOf(hash)).padStart(hash.length, "0") : name;
  for (const file of [bindings, ...modules]) {
    writeFileSync(file, readFileSync(file, "latin1").replace(HASHED, numbered), "latin1");
  }
}
