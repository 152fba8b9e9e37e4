import { expect, test } from "vitest";
import { fold } from "./folds.ts";

const NOON = new Date(2026, 5, 15, 12).getTime();
const every = (milliseconds, length) =>
  Array.from({ length }, (_, index) => ({ savedAt: NOON - 1 - index * milliseconds }));
const leaves = (items) => fold(items)?.flatMap(leaves) ?? [items];

test("a few versions are not folded", () => {
  expect(fold(every(86_400_000, 12))).toBeNull();
});

test("versions fold by the largest unit of the calendar that divides them", () => {
  expect(fold(every(3_600_000, 48)).map((group) => group.length)).toEqual([12, 24, 12]);
  expect(fold(every(60_000, 25)).map((group) => group.length)).toEqual([10, 10, 5]);
});

test("every one of thousands of versions is in exactly one short list, in order", () => {
  const versions = [...every(7000, 2000), ...every(40_000_000, 3000).slice(1)];
  expect(leaves(versions).flat()).toEqual(versions);
  expect(Math.max(...leaves(versions).map((leaf) => leaf.length))).toBeLessThanOrEqual(12);
});
