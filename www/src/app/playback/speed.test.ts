import { expect, test } from "vitest";
import { faster, parseSpeed, STOPS, slower, speedText, stopOf } from "./speed.ts";

test("faster and slower reach the next stop from a typed speed, and rest at the ends", () => {
  expect([faster(20), slower(20), faster(1e15), faster("max"), slower("max"), slower(1)]).toEqual([
    30,
    15,
    "max",
    "max",
    1e12,
    1,
  ]);
  expect(STOPS[stopOf(20)]).toBe(30);
});

test("the field reads back every speed that it shows", () => {
  for (const speed of [...STOPS.slice(0, -1), 2.5, 2 ** 20, 2 ** 100]) expect(parseSpeed(speedText(speed))).toBe(speed);
  expect(["MAX", "0", "", "-4", "quick"].map(parseSpeed)).toEqual(["max", undefined, undefined, undefined, undefined]);
});

test("a speed at which no generation could be reached is refused", () => {
  expect(["1e300", "1e301", "1e308", "Infinity"].map(parseSpeed)).toEqual([1e300, undefined, undefined, undefined]);
});
