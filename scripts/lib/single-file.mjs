// A Vite plugin that folds a page's script, styles and icon into the page, so that it opens from disk.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

/**
 * @param {string} fileName
 * @returns {import("vite").Plugin}
 */
export function singleFile(fileName) {
  return {
    name: "single-file",
    enforce: "post",
    config: () => ({
      build: {
        assetsInlineLimit: Number.POSITIVE_INFINITY,
        cssCodeSplit: false,
        modulePreload: false,
        rolldownOptions: { output: { codeSplitting: false } },
      },
    }),
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        /** @type {(path: string) => string} */
        const take = (path) => {
          const file = bundle[path] ?? this.error(`${path} is not in the bundle`);
          delete bundle[path];
          return file.type === "chunk" ? file.code : String(file.source);
        };
        /** @type {(code: string) => string} Either of these would end or confuse the script element. */
        const escaped = (code) => code.replace(/<(?=\/script|!--)/gi, "\\x3C");
        const icon = encodeURIComponent(readFileSync(join(root, "www/public/icon.svg"), "utf8"));
        const source = take("index.html")
          .replace(/<link rel="apple-touch-icon".*?>/, "")
          .replace(/href="[^"]*icon\.svg"/, `href="data:image/svg+xml,${icon}"`)
          .replace(/<link rel="stylesheet"[^>]*href="\.\/(.*?)">/, (_, path) => `<style>${take(path)}</style>`)
          .replace(
            /<script[^>]*src="\.\/(.*?)"><\/script>/,
            (_, path) => `<script type="module">${escaped(take(path))}</script>`,
          );
        const left = Object.keys(bundle);
        if (left.length) this.error(`${fileName} would need these files beside it: ${left.join(", ")}`);
        this.emitFile({ type: "asset", fileName, source });
      },
    },
  };
}
