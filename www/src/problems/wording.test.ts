import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import core from "../../../src/model/problem/english.json";
import { CATALOGUE } from "./catalogue.ts";
import { errors } from "./en.ts";
import { ESSENTIALS } from "./essentials.ts";
import { errorOf, problem } from "./problem.ts";
import { speaker, worded } from "./wording.ts";

const [english, chinese] = [speaker("en", CATALOGUE.en), speaker("zh", CATALOGUE.zh)];
const badRule = { ...problem("invalid-rule", { rule: "{B9}", reason: problem("moore-count") }), line: 3 };

test("every part of a problem is translated, and what it quotes is left alone", () => {
  const told = problem("cannot-open-file", { name: "$&.rle", cause: badRule });
  expect(english(told)).toBe(
    'Could not open “$&.rle”. Line 3: "{B9}" is not a valid rule: a cell has at most 8 neighbours.',
  );
  expect(chinese(told)).toBe("无法打开“$&.rle”。第 3 行：“{B9}”不是有效的规则：一个细胞最多有 8 个邻居。");
});

test("without the catalogue, a problem is outlined by its codes", () => {
  expect(speaker("en")(badRule)).toContain("invalid-rule, rule: {B9}, reason: moore-count, line: 3");
});

test("an error keeps its class, and takes the code of its cause", () => {
  const error = worded(errorOf(problem("paused", { cause: problem("memory-limit", { mib: 1 }) }), RangeError), english);
  expect(error).toBeInstanceOf(RangeError);
  expect(error).toMatchObject({ code: "memory-limit" });
  expect(error.stack).toContain("RangeError: Paused: the pattern needs more than the memory limit of 1 MiB\n");
});

test("the browser's own errors get a code too", () => {
  expect(worded(new TypeError("Odd"), english)).toMatchObject({ code: "unexpected", message: "Odd" });
  expect(worded(new DOMException("", "AbortError"), english)).toMatchObject({ code: "cancelled", name: "AbortError" });
});

test("the manual lists exactly the public codes", () => {
  const [, tables = ""] = readFileSync("docs/errors.md", "utf8").split("## Codes of errors");
  const listed = tables.match(/^\| `.*?\|/gm)?.flatMap((cell) => cell.match(/[a-z][a-z-]+/g));
  const { "view-part": _, unexplained: __, ...essentials } = ESSENTIALS.en;
  expect(listed?.sort()).toEqual(Object.keys({ ...core.errors, ...core.warnings, ...errors, ...essentials }).sort());
});
