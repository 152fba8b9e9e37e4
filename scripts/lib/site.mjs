// Bundles www/ into dist/. Every URL in the output is relative, so that it runs from any host and sub-path.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, mergeConfig } from "vite";
import { root } from "./shell.mjs";
import { wasmFolder } from "./wasm.mjs";

const www = join(root, "www");
const dist = join(root, "dist");

/**
 * @param {import("./wasm.mjs").Flavour} flavour the module that `#wasm` stands for
 * @param {import("vite").InlineConfig} config
 * @returns {Promise<unknown>}
 */
function bundle(flavour, config) {
  /** @type {import("vite").InlineConfig} */
  const shared = {
    configFile: false,
    root: www,
    base: "./",
    publicDir: false,
    logLevel: "warn",
    resolve: { alias: { "#wasm": wasmFolder(flavour) } },
    define: { __STUDIO__: "true" },
    build: {
      outDir: dist,
      emptyOutDir: false,
      target: ["chrome103", "firefox113", "safari16.4"],
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
    },
  };
  return build(mergeConfig(shared, config));
}

/**
 * A script that others import by name. Vite's library mode is avoided, because it would inline the WebAssembly as
 * base64, which is larger and cannot be compiled as it downloads.
 * @param {string} name
 * @param {string} entry
 * @param {import("./wasm.mjs").Flavour} flavour
 * @returns {Promise<void>}
 */
async function bundleScript(name, entry, flavour) {
  if (!existsSync(join(www, entry))) return;
  await bundle(flavour, {
    define: { __STUDIO__: "false" },
    build: {
      modulePreload: false,
      assetsInlineLimit: 0,
      rolldownOptions: {
        input: { [name]: join(www, entry) },
        preserveEntrySignatures: "allow-extension",
        output: {
          entryFileNames: "[name].js",
          chunkFileNames: "lib/[name]-[hash].js",
          assetFileNames: "lib/[name]-[hash][extname]",
        },
      },
    },
  });
}

/**
 * @param {{quick: boolean}} options a quick build uses the studio module throughout
 * @returns {Promise<void>}
 */
export async function buildSite({ quick }) {
  const small = quick ? "studio" : "lean";
  rmSync(dist, { recursive: true, force: true });
  await bundleScript("boundless-life", "src/element/index.ts", small);
  await bundleScript("engine", "src/engine/index.ts", small);
  await bundle("studio", { publicDir: "public" });
}
