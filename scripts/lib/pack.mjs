// Packs the embed's WebAssembly module. www/src/sim/unpack.ts is the other half, and gives the reason.

import { createRequire } from "node:module";

export const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
const CUSTOM_SECTION = 0;

/**
 * @param {number} value
 * @returns {number[]} the value in LEB128
 */
function varint(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

/**
 * @param {Uint8Array} module
 * @returns {Buffer} an empty module, with the given one in a custom section called `lzma`
 */
export function pack(module) {
  // The package can be loaded only once it is installed.
  const { compress } = createRequire(import.meta.url)("lzma1");
  const section = Buffer.concat([Buffer.from("\x04lzma"), compress(module, 7)]);
  return Buffer.concat([Buffer.from([...EMPTY_MODULE, CUSTOM_SECTION, ...varint(section.length)]), section]);
}
