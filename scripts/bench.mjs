// `npm run bench [-- ARGUMENTS]`: builds the page and the command, then runs the benchmark.

import { ensureBrowser } from "./lib/browser.mjs";
import { buildAll } from "./lib/build.mjs";
import { run } from "./lib/shell.mjs";

await buildAll({ quick: false });
await ensureBrowser();
run("cargo", ["build", "--quiet", "--release"]);
run(process.execPath, ["benches/run.mjs", ...process.argv.slice(2)]);
