// `npm test`: every Rust, TypeScript and browser test, on the release build.
// `npm run test:page -- [VITEST ARGUMENTS]`: only the page's tests, on a quick build.

import { ensureBrowser } from "./lib/browser.mjs";
import { buildAll } from "./lib/build.mjs";
import { run, runPackage } from "./lib/shell.mjs";

const quick = process.argv[2] === "--quick";

await buildAll({ quick });
await ensureBrowser();
// With the feature, the other tests share one build with those of the GPU engine.
if (!quick) run("cargo", ["test", "--quiet", ...(process.env.BOUNDLESS_NEEDS_GPU ? ["--features", "gpu"] : [])]);
runPackage("vitest/vitest.mjs", ["run", ...process.argv.slice(quick ? 3 : 2)]);
