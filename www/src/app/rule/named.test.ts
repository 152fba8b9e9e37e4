import { expect, test } from "vitest";
import { inEnglish, NAMED, search } from "./named.ts";
import { CHINESE_NAMES } from "./picker-strings.ts";

test("each Chinese name finds its rule, when searched for and when typed", () => {
  for (const [name, chinese] of Object.entries(CHINESE_NAMES)) {
    expect(search(NAMED, chinese)[0]?.name).toBe(name);
    expect(inEnglish(`${chinese}：T30，20`)).toBe(`${name}:T30,20`);
  }
  expect(search(NAMED, "蚂蚁").map(({ rule }) => rule)).toEqual(["Langtons-Ant"]);
});

test("a rule may be typed on a Chinese keyboard", () => {
  expect(["Ｂ３６、Ｓ２３", "R5，C0，M1，S34。。58", "/2/3", ""].map(inEnglish)).toEqual([
    "B36/S23",
    "R5,C0,M1,S34..58",
    "/2/3",
    "",
  ]);
});
