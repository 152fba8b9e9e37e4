/** Checks the whole numbers that scripts pass in. */

import { errorOf, type Problem, problem } from "../problems/problem.ts";

export function toInteger(value: number | bigint, what: Problem | "x" | "y"): bigint {
  if (typeof value === "bigint" || Number.isInteger(value)) return BigInt(value);
  throw errorOf(problem("not-a-whole-number", { what, value: String(value) }), TypeError);
}

export function toCount(value: number | bigint, what: Problem): bigint {
  const count = toInteger(value, what);
  if (count < 0n) throw errorOf(problem("negative-count", { what }), RangeError);
  return count;
}
