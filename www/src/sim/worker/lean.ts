/** The entry of the app's prelude. `scripts/lib/site.mjs` knows it by name, and gives it the lean module. */

import "./index.ts";
