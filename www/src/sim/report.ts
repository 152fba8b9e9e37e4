/** The report of Identify, as scripts get it. */

import { nameObjects } from "../library/names.ts";
import type { Identity } from "../published.ts";

/** Text that may happen to be all digits. */
const WORDS = ["name", "speed", "minRule", "maxRule"];

type Row = { readonly apgcode: string; name: string | null };

function parse(json: string): Identity & { census: Row[] | null } {
  return JSON.parse(json, (key, value) =>
    typeof value === "string" && /^-?\d+$/.test(value) && !WORDS.includes(key) ? BigInt(value) : value,
  );
}

/** Reads the command's JSON, with a bigint for each decimal string. `lexicon` has the names that the core lacks. */
export function readReport(json: string, lexicon: ReadonlyMap<string, string>): Identity {
  const report = parse(json);
  for (const row of report.census ?? []) Object.assign(row, { name: row.name ?? lexicon.get(row.apgcode) ?? null });
  return report;
}

/** The same, but it fetches those names if it needs any. */
export async function completeReport(json: string): Promise<Identity> {
  const report = parse(json);
  await nameObjects(report.census ?? []);
  return report;
}
