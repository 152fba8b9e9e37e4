import { expect, test } from "vitest";
import { keyName } from "./actions.ts";

test.each([
  ["х", "BracketLeft", {}, "["],
  ["ъ", "BracketRight", {}, "]"],
  ["Ю", "Period", { shiftKey: true }, ">"],
  ["я", "KeyZ", { ctrlKey: true }, "Mod+Z"],
  ["ि", "KeyF", {}, "F"],
  ["z", "KeyY", { ctrlKey: true }, "Mod+Z"],
  ["+", "BracketRight", {}, "+"],
  ["w", "Comma", {}, "W"],
])("%s on the key %s with %o is %s", (key, code, modifiers, name) => {
  expect(keyName({ key, code, shiftKey: false, ...modifiers, getModifierState: () => false })).toBe(name);
});
