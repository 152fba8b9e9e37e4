/** Checks the whole numbers that scripts pass in. */

export function toInteger(value: number | bigint, what: string): bigint {
  if (typeof value === "bigint" || Number.isInteger(value)) return BigInt(value);
  throw new TypeError(`${what} must be a whole number or a bigint, not ${String(value)}.`);
}

export function toCount(value: number | bigint, what: string): bigint {
  const count = toInteger(value, what);
  if (count < 0n) throw new RangeError(`${what} cannot be negative.`);
  return count;
}
