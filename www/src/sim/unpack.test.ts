import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pack } from "../../../scripts/lib/pack.mjs";
import { decodeLzma } from "./unpack.ts";

test("what the build packs is unpacked byte for byte", async () => {
  const text = readFileSync("package-lock.json");
  const binary = readFileSync("www/public/icon-192.png");
  for (const bytes of [
    Buffer.from("a"),
    Buffer.alloc(140_000),
    Buffer.concat([binary, text.subarray(0, 20_000), binary]),
  ]) {
    const [section] = WebAssembly.Module.customSections(new WebAssembly.Module(pack(bytes)), "lzma");
    expect(bytes.equals(await decodeLzma(new Uint8Array(section)))).toBe(true);
  }
});
