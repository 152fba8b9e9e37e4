/** The report of Identify, as scripts get it. */

import type { Identity } from "../published.ts";

/** Text that may happen to be all digits. */
const WORDS = ["name", "speed", "minRule", "maxRule"];

/** Reads the command's JSON, with a bigint for each decimal string. */
export function readReport(json: string): Identity {
  return JSON.parse(json, (key, value) =>
    typeof value === "string" && /^-?\d+$/.test(value) && !WORDS.includes(key) ? BigInt(value) : value,
  );
}
