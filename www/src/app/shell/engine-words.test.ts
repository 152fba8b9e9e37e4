import { expect, test } from "vitest";
import { ENGINE_WORDS, inChinese } from "./engine-words.ts";

test("a message is translated part by part, and one that is not listed is kept", () => {
  expect(inChinese('line 2: "B9/S" is not a valid rule: a cell has at most 8 neighbours')).toBe(
    "第 2 行：“B9/S”不是有效的规则：一个细胞最多有 8 个邻居",
  );
  expect(inChinese("已暂停：The pattern needs more than the memory limit of 16 MiB.")).toBe(
    "已暂停：图案所需的内存超过了 16 MiB 的上限",
  );
  expect(inChinese("something new")).toBe("something new");
});

const files = import.meta.glob(
  [
    "../../../../src/**/*.rs",
    "!../../../../src/bin/**",
    "../../sim/{source,pending}.ts",
    "../../sim/vault/store.ts",
    "../../sim/worker/requests/works.ts",
    "../../element/controller.ts",
  ],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);
const code = Object.values(files)
  .join()
  .replace(/\\\n\s*/g, "");

test("every error that the page can meet is listed", () => {
  const onlyForPrograms = /cannot run backwards|is not a format/;
  const messages = Array.from(code.matchAll(/#\[error\(\s*"((?:[^"\\]|\\.)*)"/g), ([, text]) =>
    text.replaceAll('\\"', '"').replace(/\{[^}]*\}/g, "7"),
  );
  expect(messages.length).toBeGreaterThan(30);
  const isEnglish = (text: string) => /\b[a-z]+ [a-z]+ /.test(inChinese(text));
  expect(messages.filter((text) => isEnglish(text) && !onlyForPrograms.test(text))).toEqual([]);
});

test("every listed message is one that the engine still gives", () => {
  const source = code.replaceAll('\\"', '"').toLowerCase();
  const stale = Object.keys(ENGINE_WORDS).filter((english) =>
    english
      .toLowerCase()
      .split("{}")
      .some((piece) => !source.includes(piece)),
  );
  expect(stale).toEqual([]);
});
