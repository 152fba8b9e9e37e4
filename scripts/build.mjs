// `npm run build [-- --quick]`: writes dist/. npm also runs this to pack the package, or install it from git.

import { buildAll } from "./lib/build.mjs";

await buildAll({ quick: process.argv.includes("--quick") });
