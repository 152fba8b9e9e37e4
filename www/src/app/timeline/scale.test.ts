import { expect, test } from "vitest";
import { Scale } from "./scale.ts";

test.each([1n, 1999n, 2001n, 2100n, 3999n, 2n ** 70n + 1n])("every position on a span of %s is its own", (span) => {
  const scale = new Scale(7n, 7n + span);
  const positions = Array.from({ length: scale.steps + 1 }, (_, position) => position);
  expect(positions.map((position) => scale.positionOf(scale.generationAt(position)))).toEqual(positions);
  expect([scale.generationAt(0), scale.generationAt(scale.steps)]).toEqual([7n, 7n + span]);
});
