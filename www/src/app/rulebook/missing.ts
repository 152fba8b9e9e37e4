/** What the page must know of rule files before it has fetched the rulebook. */

import type { Problem } from "../../problems/problem.ts";
import { preference } from "../shell/preferences.ts";

/** Whether a stored file has the name of a rule that the engine knows without it. */
export const hasOverrides = preference<boolean>("ruleOverrides", false);

/** The name of the rule file whose absence is the problem, without `.rule`. */
export function missingRule({ code, args }: Problem): string | undefined {
  if (code === "unknown-rule") return String(args?.name);
  const inner = args?.cause ?? args?.problem;
  return typeof inner === "object" ? missingRule(inner) : undefined;
}
