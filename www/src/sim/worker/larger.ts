/** The entry of an embed's larger worker. `scripts/lib/site.mjs` knows it by name, and gives it the app's module. */

import "./index.ts";
