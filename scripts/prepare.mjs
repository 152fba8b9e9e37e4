// npm runs this before it packs the package, and after it installs a git URL's dependencies.

import { buildAll } from "./lib/build.mjs";
import { notePackages } from "./lib/toolchain.mjs";

// If npm has just installed the packages, the build must not install them again under it.
if (["ci", "install"].includes(process.env.npm_command ?? "")) notePackages();
await buildAll({ quick: false });
