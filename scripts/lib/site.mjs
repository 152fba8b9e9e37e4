// Bundles www/ into dist/. Every URL in the output is relative, so that it runs from any host and sub-path.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { build, mergeConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { root } from "./shell.mjs";
import { singleFile } from "./single-file.mjs";
import { flavourFolder, wasmFolder } from "./wasm.mjs";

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
    resolve: { alias: { "#wasm": wasmFolder(flavour), "#flavour": flavourFolder("studio") } },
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
 * Vite wraps each `import()` in a helper that preloads styles and scripts. These scripts have none to preload, and the
 * helper would be 0.8 kB of every embed's download.
 * @param {import("vite").ResolvedConfig} config
 */
function dropPreloadHelper(config) {
  const plugins = /** @type {import("vite").Plugin[]} */ (config.plugins);
  const kept = plugins.filter(({ name }) => !name.includes("import-analysis"));
  plugins.splice(0, plugins.length, ...kept);
}

/**
 * A script that others import by name. Vite's library mode is avoided, because it would inline the WebAssembly as
 * base64, which is larger and cannot be compiled as it downloads.
 * @param {Record<string, string>} input
 * @param {import("./wasm.mjs").Flavour} flavour
 * @returns {Promise<void>}
 */
async function bundleScript(input, flavour) {
  await bundle(flavour, {
    resolve: { alias: { "#flavour": flavourFolder("lean") } },
    define: { __STUDIO__: "false" },
    plugins: [{ name: "plain-imports", configResolved: dropPreloadHelper }],
    build: {
      modulePreload: false,
      assetsInlineLimit: 0,
      rolldownOptions: {
        input,
        preserveEntrySignatures: "allow-extension",
        output: {
          entryFileNames: ({ facadeModuleId }) =>
            facadeModuleId?.endsWith(".html") ? "lib/[name]-[hash].js" : "[name].js",
          chunkFileNames: "lib/[name]-[hash].js",
          assetFileNames: "lib/[name]-[hash][extname]",
        },
      },
    },
  });
}

/** @returns {import("vite").PluginOption} a manifest, and a service worker that keeps the app's files and no others */
function installable() {
  return VitePWA({
    injectRegister: false,
    manifest: {
      name: "Boundless",
      short_name: "Boundless",
      description: "Conway's Game of Life on an infinite universe",
      background_color: "#f5f3ed",
      theme_color: "#f5f3ed",
      icons: [192, 512].map((side) => ({
        src: `icon-${side}.png`,
        sizes: `${side}x${side}`,
        type: "image/png",
        purpose: "any maskable",
      })),
    },
    workbox: {
      globPatterns: ["index.html", "icon.svg", "assets/*"],
      maximumFileSizeToCacheInBytes: 16 << 20,
      ignoreURLParametersMatching: [/./],
      navigateFallback: null,
      clientsClaim: true,
      inlineWorkboxRuntime: true,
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
  await bundleScript({ "boundless-life": join(www, "src/element/index.ts") }, small);
  await bundleScript({ engine: join(www, "src/engine/index.ts") }, small);
  await bundleScript({ embed: join(www, "embed.html") }, small);
  // The app carries the catalogue of problems, which the element alone would fetch.
  const rolldownOptions = { checks: { ineffectiveDynamicImport: false } };
  await bundle("studio", { publicDir: "public", plugins: [installable()], build: { rolldownOptions } });
  await bundle("studio", { plugins: [singleFile("boundless.html")] });
}
