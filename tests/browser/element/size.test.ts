import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { embed, GUN, generation } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

test("an embed with an inline pattern downloads at most 180 kB gzipped (needs a full build)", async ({
  visit,
  host,
  site,
  skip,
}) => {
  const page = await embed({ visit, host, site }, `controls="full" editable autoplay`, GUN);
  await expect.poll(() => generation(page)).toBeGreaterThan(0n);
  const files = site.requests.map((path) => readFileSync(`dist${path}`));
  // A quick build lends the embed the app's module.
  const studio = "www/wasm/studio/boundless_bg.wasm";
  skip(files.some((file) => file.equals(readFileSync(studio))));
  expect(files.join()).not.toMatch(/__wbg_\w+_(?!0{8})[\da-f]{16}/);
  expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThanOrEqual(180_000);
});
