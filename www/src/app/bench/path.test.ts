import { expect, test } from "vitest";
import { laneAndTiming } from "./path.ts";

const ship = (dx, dy, period, x, y, generation) =>
  laneAndTiming({ step: { x: dx, y: dy }, period, middle: { x, y }, generation });

test("a lane is a row, a column, or the difference or the sum of the two", () => {
  const headings = [
    [-2n, 0n],
    [0n, -2n],
    [1n, 1n],
    [-1n, -1n],
    [1n, -1n],
  ];
  expect(headings.map(([dx, dy]) => ship(dx, dy, 4n, 7n, 3n, 0n).lane)).toEqual([3n, 7n, 4n, 4n, 10n]);
});

test("lane and timing stay the same as a ship flies past the origin", () => {
  for (const [dx, dy, period] of [
    [1n, 1n, 4n],
    [-2n, 0n, 7n],
    [0n, 2n, 5n],
    [-2n, 1n, 6n],
  ]) {
    const after = (periods) => ship(dx, dy, period, 3n + periods * dx, periods * dy - 1n, 100n + periods * period);
    for (const periods of [-9n, -1n, 1n, 9n, 2n ** 70n]) expect(after(periods)).toEqual(after(0n));
  }
});
