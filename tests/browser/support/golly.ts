// Golly, as a reference and as a source of large patterns. Tests that need it are skipped without it, except in CI.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { which } from "../../../scripts/lib/shell.mjs";
import { test } from "./harness.ts";
import { runsOf } from "./rle.ts";

export const GALAXY = join(
  process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns",
  "HashLife/metapixel-galaxy.mc.gz",
);
export const withGolly = test.runIf(process.env.BOUNDLESS_NEEDS_GOLLY || (which("bgolly") && existsSync(GALAXY)));

/** The cells that bgolly makes of `rle`, without their position. */
export function continued(rle: string, generations: number): string {
  const folder = mkdtempSync(join(tmpdir(), "boundless-"));
  writeFileSync(join(folder, "in.rle"), rle);
  spawnSync("bgolly", ["-m", `${generations}`, "-o", "out.rle", "in.rle"], { cwd: folder });
  const result = readFileSync(join(folder, "out.rle"), "utf8");
  rmSync(folder, { recursive: true });
  return runsOf(result);
}
