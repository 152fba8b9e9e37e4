import { expect, test } from "vitest";
import { preferredLanguage } from "./i18n.ts";

const modules = import.meta.glob("../**/*strings.ts", { eager: true });
const strings = Object.entries(modules).flatMap(([file, module]) =>
  Object.values(module).flatMap((translator) =>
    Object.entries(translator.table ?? {}).map(([key, [english, chinese]]) => ({
      where: `${file}: ${key}`,
      english,
      chinese,
    })),
  ),
);
const places = (text) => [...new Set(text.match(/\{\w+\}/g))].sort().join();
/** Names such as RLE and HashLife are the same in both languages; ordinary words are not. */
const hasWords = (text) =>
  /\b[A-Z]?[a-z]{3,}\b/.test(text.replace(/\{\w+\}|Boundless|HashLife|Life|Golly|Macrocell|gzip|apgcode|iframe/g, ""));

test("no string is missing in English or Chinese", () => {
  expect(strings.length).toBeGreaterThan(10);
  const missing = strings.filter(
    ({ english, chinese }) => !english || !chinese || (hasWords(english) && !/\p{Script=Han}/u.test(chinese)),
  );
  expect(missing).toEqual([]);
});

test("both languages have places for the same values", () => {
  expect(strings.filter(({ english, chinese }) => places(english) !== places(chinese))).toEqual([]);
});

test("the language is the first of the browser's that the page speaks", () => {
  expect([["fr", "zh-TW", "en"], ["en-GB", "zh"], ["de"], []].map(preferredLanguage)).toEqual([
    "zh-CN",
    "en",
    "en",
    "en",
  ]);
});
