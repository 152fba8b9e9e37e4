// Bundles www/ into dist/. Every URL in the output is relative, so that it runs from any host and sub-path.

import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { build, mergeConfig, normalizePath } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { carriedWasm } from "./carried.mjs";
import { root } from "./shell.mjs";
import { singleFile } from "./single-file.mjs";
import { flavourFolder, wasmFolder } from "./wasm.mjs";

const www = join(root, "www");
const dist = join(root, "dist");

/**
 * @typedef {object} Parts
 * @property {import("./wasm.mjs").Flavour} wasm the module that `#wasm` stands for
 * @property {import("./wasm.mjs").ScriptFlavour} script the folder that `#flavour` stands for
 */

/** @type {Record<"lean" | "larger" | "app", Parts>} */
const PARTS = {
  lean: { wasm: "lean", script: "lean" },
  larger: { wasm: "studio", script: "embed" },
  app: { wasm: "studio", script: "studio" },
};

/**
 * Resolves `#wasm`, `#flavour`, `#lean` and `#larger`. All workers have the same sources, and differ only in these.
 * @param {Parts} usual
 * @returns {import("vite").Plugin}
 */
function flavoured(usual) {
  let parts = usual;
  return {
    name: "flavoured",
    enforce: "pre",
    options({ input }) {
      const name = /worker[/\\](lean|larger)\.ts$/.exec(String(input))?.[1];
      parts = name ? PARTS[/** @type {"lean" | "larger"} */ (name)] : usual;
    },
    resolveId(id) {
      const [, name, path = ""] = /^#(wasm|flavour|lean|larger)\/(.*)/.exec(id) ?? [];
      if (!name) return null;
      const { wasm, script } = name === "lean" || name === "larger" ? PARTS[name] : parts;
      const folder = name === "flavour" ? flavourFolder(script) : wasmFolder(wasm);
      return normalizePath(join(folder, path));
    },
  };
}

/**
 * @param {Parts} page
 * @param {Parts} worker
 * @param {import("vite").InlineConfig} config
 * @returns {Promise<unknown>}
 */
function bundle(page, worker, config) {
  /** @type {import("vite").InlineConfig} */
  const shared = {
    configFile: false,
    root: www,
    base: "./",
    publicDir: false,
    logLevel: "warn",
    plugins: [flavoured(page)],
    worker: { plugins: () => [flavoured(worker)] },
    define: { __STUDIO__: "true", __BUNDLED__: "false" },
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
 * Gives what a script loads on demand its own copy of the modules that they share. Otherwise it would import them from
 * the script by name, which fails if a host has renamed that, and fetches another if its address has a query.
 * @returns {import("vite").Plugin}
 */
function selfContained() {
  const MARK = "?apart";
  return {
    name: "self-contained",
    enforce: "pre",
    resolveId(id, importer, { kind }) {
      const isApart = importer && (kind === "dynamic-import" || importer.endsWith(MARK));
      return isApart && /^\..*\.ts$/.test(id) ? normalizePath(join(dirname(importer), id)) + MARK : null;
    },
  };
}

/**
 * A script that others import by name. Vite's library mode is avoided, because it would inline the WebAssembly as
 * base64, which is larger and cannot be compiled as it downloads.
 * @param {Record<string, string>} input
 * @param {Parts} parts those of its first worker, or of the script itself if it has none
 * @returns {Promise<void>}
 */
async function bundleScript(input, parts) {
  await bundle({ ...parts, script: "embed" }, parts, {
    define: { __STUDIO__: "false" },
    plugins: [{ name: "plain-imports", configResolved: dropPreloadHelper }, selfContained()],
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

/**
 * The same script for other people's bundlers. It is nothing but modules, since those are all that every one follows.
 * @param {Record<string, string>} input
 * @param {Parts} parts
 * @returns {Promise<void>}
 */
async function bundleForBundlers(input, parts) {
  await bundle({ ...parts, script: "embed" }, parts, {
    define: { __STUDIO__: "false", __BUNDLED__: "true" },
    plugins: [{ name: "plain-imports", configResolved: dropPreloadHelper }, carriedWasm()],
    build: {
      modulePreload: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: "allow-extension",
        output: { entryFileNames: "bundled/[name].js", chunkFileNames: "bundled/[name]-[hash].js" },
      },
    },
  });
}

/** @returns {import("vite").Plugin} has the app start in its own module, and leaves the lean one out */
function withoutPrelude() {
  return {
    name: "without-prelude",
    load: (id) => (id.endsWith("/sim/lean.ts") ? "export const LEAN_LAUNCHER = null;" : null),
  };
}

/**
 * Only a first visit needs the lean module, so it has a folder that the service worker does not keep.
 * @param {{originalFileNames: string[]}} asset
 */
function placeInApp({ originalFileNames }) {
  const isLean = originalFileNames.some((path) => path.includes("wasm/lean/"));
  return `assets/${isLean ? "prelude/" : ""}[name]-[hash][extname]`;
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
 * @param {{quick: boolean}} options a quick build uses the studio module throughout, and has nothing for bundlers
 * @returns {Promise<void>}
 */
export async function buildSite({ quick }) {
  const small = quick ? PARTS.larger : PARTS.lean;
  rmSync(dist, { recursive: true, force: true });
  await bundleScript({ "boundless-life": join(www, "src/element/index.ts") }, small);
  // Its methods cannot wait for a download.
  await bundleScript({ engine: join(www, "src/engine/index.ts") }, PARTS.larger);
  await bundleScript({ embed: join(www, "embed.html") }, small);
  if (!quick) {
    await bundleForBundlers({ "boundless-life": join(www, "src/element/index.ts") }, small);
    await bundleForBundlers({ engine: join(www, "src/engine/index.ts") }, PARTS.larger);
  }
  // The app carries the catalogue of problems, which the element alone would fetch.
  const rolldownOptions = { checks: { ineffectiveDynamicImport: false }, output: { assetFileNames: placeInApp } };
  const plugins = [installable(), quick && withoutPrelude()];
  await bundle(PARTS.app, PARTS.app, { publicDir: "public", plugins, build: { rolldownOptions } });
  await bundle(PARTS.app, PARTS.app, { plugins: [singleFile("boundless.html"), withoutPrelude()] });
}
