// A Vite plugin that turns each WebAssembly file into a module. www/src/sim/carried.ts is the other half.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { normalizePath } from "vite";
import { root } from "./shell.mjs";

const CARRIER = normalizePath(join(root, "www/src/sim/carried.ts"));

/** @returns {import("vite").Plugin} */
export function carriedWasm() {
  return {
    name: "carried-wasm",
    enforce: "pre",
    load(id) {
      const [, path, name, query] = /^(.*\/(\w+\/\w+)\.wasm)\?(url|text)$/.exec(id) ?? [];
      if (!path) return null;
      const [carrier, address, text] = [CARRIER, name, `${path}?text`].map((part) => JSON.stringify(part));
      // A server compresses base64 badly, so it is compressed first.
      const code =
        query === "text"
          ? `export default "${gzipSync(readFileSync(path), { level: 9 }).toString("base64")}";`
          : `import { carry } from ${carrier}; export default carry(${address}, () => import(${text}));`;
      return { code, moduleType: "js" };
    },
  };
}
