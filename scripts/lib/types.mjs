// Writes the npm package's types: those that its entry points refer to, and nothing of the inside.

import { cpSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, runPackage } from "./shell.mjs";

/** @returns {void} */
export function buildTypes() {
  const all = join(root, "target", "types");
  rmSync(all, { recursive: true, force: true });
  runPackage("typescript/bin/tsc", ["--project", "www/tsconfig.types.json", "--outDir", all]);
  const wanted = new Set(["element/index.d.ts", "engine/index.d.ts"]);
  for (const path of wanted) {
    cpSync(join(all, path), join(root, "dist", "types", path));
    for (const [, module] of readFileSync(join(all, path), "utf8").matchAll(/"(\.[./\w-]+)\.ts"/g)) {
      wanted.add(join(dirname(path), `${module}.d.ts`));
    }
  }
}
