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

test("every listed message is one that the engine still gives", () => {
  const files = import.meta.glob(["../../../../src/**/*.rs", "../../sim/source.ts"], {
    query: "?raw",
    import: "default",
    eager: true,
  });
  const source = Object.values(files)
    .join()
    .replace(/\\\n\s*/g, "")
    .replaceAll('\\"', '"')
    .toLowerCase();
  const stale = Object.keys(ENGINE_WORDS).filter((english) =>
    english
      .toLowerCase()
      .split("{}")
      .some((piece) => !source.includes(piece)),
  );
  expect(stale).toEqual([]);
});
