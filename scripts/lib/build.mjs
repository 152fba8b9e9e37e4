// The whole path from a fresh clone to dist/.

import { say } from "./shell.mjs";
import { ensurePackages } from "./toolchain.mjs";
import { buildTypes } from "./types.mjs";
import { buildWasm } from "./wasm.mjs";

/**
 * @param {{quick: boolean}} options a quick build skips link-time optimisation, wasm-opt and the lean module
 * @returns {Promise<void>}
 */
export async function buildAll({ quick }) {
  ensurePackages();
  buildWasm("studio", quick ? "quick" : "release");
  if (!quick) buildWasm("lean", "release");
  say("Bundling the page");
  // Vite can be imported only once the packages are installed.
  const { buildSite } = await import("./site.mjs");
  await buildSite({ quick });
  if (!quick) buildTypes();
}
