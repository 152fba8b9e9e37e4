import { expect, test } from "vitest";
import counts from "../../../../tests/counts.json";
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

test("counts are read as the command reads them", () => {
  for (const [count, texts] of Object.entries(counts.read)) {
    for (const text of texts) expect(parseCount(text), text).toBe(BigInt(count));
  }
  for (const text of counts.refused) expect(parseCount(text), text).toBeUndefined();
});

test("a count may be huge or in full-width digits, but not absurd", () => {
  expect(["１０００，０００", "2^1000"].map(parseCount)).toEqual([1_000_000n, 2n ** 1000n]);
  expect(["9^9999", "1e9999"].map(parseCount)).toEqual([undefined, undefined]);
});

test("sizes and times take the unit that suits them", () => {
  expect([12, 1536, 2 ** 30].map(formatBytes)).toEqual(["12 B", "1.50 KiB", "1.00 GiB"]);
  expect([1e-20, 2.5e-6, 0.25, 1200].map(formatSeconds)).toEqual(["< 1 ps", "2.50 µs", "250 ms", "1200 s"]);
});
