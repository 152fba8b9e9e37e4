import { expect, test } from "vitest";
import { downloadName } from "./transfer.ts";

test("a download keeps the name of the file that was opened, and makes one of any other title", () => {
  expect(downloadName("CY_Lee-Computer.mc.gz", "rle")).toBe("CY_Lee-Computer.rle");
  expect(downloadName("../My gun?.rle", "mc")).toBe("My-gun.mc");
  expect(downloadName("Gosper glider gun", "png")).toBe("gosper-glider-gun.png");
  expect(downloadName("", "rle")).toBe("pattern.rle");
});
