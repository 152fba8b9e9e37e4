import { expect, test } from "vitest";
import { formatBytes, formatSeconds, parseCount, shortCount } from "./numbers.ts";

test("counts are written in full until they are too long to read", () => {
  expect([0n, -1234n, 9_999_999_999n, 178_957_021_000n, 99_960_000_000n, -(2n ** 1000n)].map(shortCount)).toEqual([
    "0",
    "−1,234",
    "9,999,999,999",
    "1.8×10¹¹",
    "1.0×10¹¹",
    "−1.1×10³⁰¹",
  ]);
});

test("a count can be typed with commas, an exponent, a power or full-width digits", () => {
  for (const text of ["1000000", " 1,000,000 ", "1e6", "0.1E7", "10^6", "１０００，０００"]) {
    expect(parseCount(text)).toBe(1_000_000n);
  }
  expect(parseCount("2^1000")).toBe(2n ** 1000n);
});

test("fractions, words and absurd powers are not counts", () => {
  for (const text of ["", "1.5", "1.25e1", "-3", "ten", "9^9999", "1e9999"]) expect(parseCount(text)).toBeUndefined();
});

test("sizes and times take the unit that suits them", () => {
  expect([12, 1536, 2 ** 30].map(formatBytes)).toEqual(["12 B", "1.50 KiB", "1.00 GiB"]);
  expect([1e-20, 2.5e-6, 0.25, 1200].map(formatSeconds)).toEqual(["< 1 ps", "2.50 µs", "250 ms", "1200 s"]);
});
