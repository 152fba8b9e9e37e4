// `npm run lint [-- page | rust]`: checks formatting, lints and types, without changing anything.

import { existsSync } from "node:fs";
import { run, runPackage } from "./lib/shell.mjs";
import { ensurePackages, wasmEnvironment } from "./lib/toolchain.mjs";
import { buildWasm, cargoOptions, wasmFolder } from "./lib/wasm.mjs";

const only = process.argv[2];

if (only !== "rust") {
  ensurePackages();
  // The type checker reads the bindings.
  if (!existsSync(wasmFolder("studio"))) buildWasm("studio", "quick");
  if (!existsSync(wasmFolder("lean"))) buildWasm("lean", "release");
  runPackage("@biomejs/biome/bin/biome", ["check", "--error-on-warnings"]);
  for (const project of ["www", "www/tsconfig.embed.json", "www/tsconfig.lean.json", "scripts"])
    runPackage("typescript/bin/tsc", ["--project", project]);
}

if (only !== "page") {
  const strict = ["--", "--deny", "warnings"];
  run("cargo", ["fmt", "--all", "--check"]);
  run("rustfmt", ["--check", "--edition", "2024", "scripts/bindgen/main.rs"]);
  run("cargo", ["clippy", "--quiet", "--all-targets", "--features", "gpu", ...strict]);
  const env = wasmEnvironment();
  // With this profile, clippy finds the macros that the build has compiled.
  const clippy = ["clippy", "--quiet", "--profile", "studio"];
  run("cargo", [...clippy, ...cargoOptions("studio"), ...strict], { env });
  run("cargo", [...clippy, ...cargoOptions("lean"), ...strict], { env });
}
