import { expect, test } from "vitest";
import { countsOf, spell, toggled } from "./counts.ts";

test("a rule's counts spell it again", () => {
  for (const rule of [
    "B3/S23",
    "B2/S",
    "B3/S2-i34q",
    "B2/S34H",
    "B13/S024V",
    "B36/S23Super",
    "/2/3",
    "34/2-a/256",
    "3/2/4H",
  ]) {
    expect(spell(countsOf(rule))).toBe(rule);
  }
});

test("a toggle changes one count, and keeps the letters, marks and states of the rest", () => {
  const after = (rule, half, count) => spell(toggled(countsOf(rule), half, count));
  expect(after("B3/S2-i34q", "birth", 6)).toBe("B36/S2-i34q");
  expect(after("B3/S2-i34q", "survival", 2)).toBe("B3/S234q");
  expect(after("LifeHistory", "survival", 2)).toBe("B3/S3History");
  expect(after("345/2/4", "survival", 0)).toBe("0345/2/4");
});

test("there is a toggle for each possible count", () => {
  expect(["B3/S23", "B2/S34H", "B1/S1V"].map((rule) => countsOf(rule).birth.length)).toEqual([9, 7, 5]);
});

test("tables, long ranges and MAPs have no counts", () => {
  const others = ["WireWorld", "R5,C0,M1,S34..58,B34..45,NM", "MAPT48PDw", "W30", "MAPab/cd/3"];
  expect(others.map(countsOf)).toEqual(others.map(() => null));
});
