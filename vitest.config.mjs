import { defineConfig } from "vitest/config";
import { flavourFolder, wasmFolder } from "./scripts/lib/wasm.mjs";

export default defineConfig({
  resolve: { alias: { "#wasm": wasmFolder("studio"), "#flavour": flavourFolder("studio") } },
  define: { __STUDIO__: "true", __BUNDLED__: "false" },
  test: {
    include: ["www/src/**/*.test.ts", "tests/**/*.test.ts"],
    // Files that share a worker share its browser, which saves a launch for each.
    isolate: false,
    maxWorkers: 2,
    // The limits are generous, so that a busy machine is slow rather than red.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // A test that passes only on a second try has a race, in the test or in the product.
    retry: 0,
    expect: { poll: { timeout: 30_000 } },
  },
});
