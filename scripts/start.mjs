// `npm start [-- --quick]`: builds, then serves the app on loopback. PORT chooses the port.

import { buildAll } from "./lib/build.mjs";
import { fail } from "./lib/shell.mjs";

// Browsers keep saved work by origin, so the port should be the same from one day to the next.
const USUAL_PORT = 8323;

await buildAll({ quick: process.argv.includes("--quick") });
const { serve } = await import("./lib/server.mjs");
const chosen = process.env.PORT;
const { url } = await serve({ port: Number(chosen ?? USUAL_PORT) }).catch((error) =>
  chosen ? fail(`Cannot serve on port ${chosen}: ${error.message}`) : serve(),
);
console.log(`\nBoundless is running at ${url}\nPress Ctrl+C to stop.`);
