// What `npm start` checks before it builds.

import { expect, test } from "vitest";
import { isInstalled, isSupportedNode } from "../scripts/lib/toolchain.mjs";

test("a Node that the bundler cannot run on is refused", () => {
  const versions = ["18.20.4", "20.18.3", "20.19.0", "21.7.3", "22.0.0", "22.11.0", "22.12.0", "24.1.0"];
  expect(versions.filter(isSupportedNode)).toEqual(["20.19.0", "22.12.0", "24.1.0"]);
});

test("packages are installed again if npm left out a native part", () => {
  const bundler = { version: "1.0.0", optionalDependencies: { here: "1.0.0", elsewhere: "1.0.0" } };
  const here = { version: "1.0.0", optional: true, os: [process.platform], cpu: [process.arch] };
  const withoutPart = { "node_modules/bundler": bundler };
  const withPart = { ...withoutPart, "node_modules/here": here };
  const wanted = { ...withPart, "node_modules/elsewhere": { ...here, os: ["another"] } };
  expect(isInstalled(wanted, withoutPart)).toBe(false);
  expect(isInstalled(wanted, withPart)).toBe(true);
});
