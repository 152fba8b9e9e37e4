import { defineConfig } from "vitest/config";
import { wasmFolder } from "./scripts/lib/wasm.mjs";

export default defineConfig({
  resolve: { alias: { "#wasm": wasmFolder("studio") } },
  define: { __STUDIO__: "true" },
  test: {
    include: ["www/src/**/*.test.ts", "tests/**/*.test.ts"],
    // Files that share a worker share its browser, which saves a launch for each.
    isolate: false,
    maxWorkers: 2,
    // The limits are generous, so that a busy machine is slow rather than red.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // CI names a test that passed only on a retry. On your own machine it fails, so that the race gets mended.
    retry: process.env.CI ? 2 : 0,
    expect: { poll: { timeout: 30_000 } },
  },
});
