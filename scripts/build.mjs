// `npm run build [-- --quick]`: writes dist/.

import { buildAll } from "./lib/build.mjs";

await buildAll({ quick: process.argv.includes("--quick") });
