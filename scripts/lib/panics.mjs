// Takes out of the embed's WebAssembly module what only puts a panic into words. A panic ends the worker either way.
// The app's module keeps it all, so a panic can still be traced there.

import binaryen from "binaryen";
import { fail } from "./shell.mjs";

/** The names of the functions that begin a panic, and of `Debug`, which nothing else there prints. */
export const PANICS =
  /^(core|std|alloc)(\[\w+\])?::(panicking::|[\w:]+_fail(ed)?\b|raw_vec::handle_error|alloc::handle_alloc_error)|::fmt::(Debug>|builders::)/;

/** Each place that can panic has a `core::panic::Location`: its path's address and length, a line and a column. */
const LOCATION_BYTES = 16;

/**
 * @param {Uint8Array} bytes a module as the linker made it, with its constants in the first data segment
 * @returns {Uint8Array} the same, with zeros for the locations and their paths
 */
export function withoutLocations(bytes) {
  const module = binaryen.readBinary(bytes);
  /** @type {{ offset: number, data: ArrayBuffer }} The package's types leave this method out. */
  const { offset, data } = Reflect.get(module, "getDataSegmentInfo")(module.getDataSegmentByIndex(0));
  const [constants, result] = [Buffer.from(data), Buffer.from(bytes)];
  const start = result.indexOf(constants);
  const blanked = result.subarray(start, start + constants.length);
  for (let at = 0; at + LOCATION_BYTES <= constants.length; at += 4) {
    const path = constants.readUInt32LE(at) - offset;
    const end = path + constants.readUInt32LE(at + 4);
    if (path < 0 || !/^[ -~]+\.rs\0$/.test(constants.toString("latin1", path, end + 1))) continue;
    blanked.fill(0, at, at + LOCATION_BYTES).fill(0, path, end);
  }
  return result.equals(bytes) ? fail("The embed's module has no panic locations of the known form.") : result;
}
