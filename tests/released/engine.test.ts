// `npm run check:installs` runs this script against installed copies too, and checks `types.mts` against their types.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("a script for the released engine still runs", () => {
  expect(execFileSync(process.execPath, ["tests/released/engine.mjs"]).toString()).toBe("All is as released.\n");
});
