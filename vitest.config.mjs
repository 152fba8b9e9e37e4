import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { flavourFolder, wasmFolder } from "./scripts/lib/wasm.mjs";

/** Vitest takes a file's size for its length, and would start these short files of long tests last. */
class LongestFirst extends BaseSequencer {
  /** @param {import("vitest/node").TestSpecification[]} files */
  async sort(files) {
    const sorted = await super.sort(files);
    const long = sorted.filter(({ moduleId }) => /\b(model|core|axe|monkey)\.test\.ts$/.test(moduleId));
    return [...new Set([...long, ...sorted])];
  }
}

export default defineConfig({
  resolve: { alias: { "#wasm": wasmFolder("studio"), "#flavour": flavourFolder("studio") } },
  define: { __STUDIO__: "true", __BUNDLED__: "false" },
  test: {
    include: ["www/src/**/*.test.ts", "tests/**/*.test.ts"],
    // Files that share a worker share its browser, which saves a launch for each.
    isolate: false,
    maxWorkers: 2,
    sequence: { sequencer: LongestFirst },
    // The limits are generous, so that a busy machine is slow rather than red.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // A test that passes only on a second try has a race, in the test or in the product.
    retry: 0,
    expect: { poll: { timeout: 30_000 } },
  },
});
