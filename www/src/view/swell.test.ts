import { expect, test } from "vitest";
import { swell } from "./swell.ts";

test("a lone speck grows, a line thickens, and a crowd beside them is left as it is", () => {
  const shadeAt = (x: number, y: number) =>
    x < 32 ? x === 9 && y === 9 : x < 64 ? x === 50 : x < 96 && (x + y) % 3 === 0;
  const before = Uint8Array.from({ length: 128 * 32 }, (_, at) => (shadeAt(at % 128, at >> 7) ? 7 : 0));
  const shades = before.slice();
  swell(shades, 128, 5);
  const tile = (all: Uint8Array, place: number) => all.filter((_, at) => (at % 128) >> 5 === place);
  expect([0, 1].map((place) => tile(shades, place).filter((shade) => shade === 7).length)).toEqual([25, 3 * 32]);
  expect(tile(shades, 2)).toEqual(tile(before, 2));
});
