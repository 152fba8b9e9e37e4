/** A rule file with a look and no transitions changes the look of its namesake, and does not replace it. */

import type { RuleFile } from "../../sim/worker/requests/rules.ts";

const TRANSITIONS = /^@(TABLE|TREE)\b/m;

const sectionsOf = ({ text }: RuleFile): string[] => text.split(/^(?=@[A-Z]+\b)/m);
const headingOf = (section: string): string | undefined => /^@[A-Z]+/.exec(section)?.[0];

/** What to keep when `given` comes, and `kept` is there under the same name. */
export function restyled(kept: RuleFile | undefined, given: RuleFile): RuleFile {
  if (!kept || TRANSITIONS.test(given.text) || !TRANSITIONS.test(kept.text)) return given;
  const replaced = sectionsOf(given).map(headingOf);
  const rest = sectionsOf(kept).filter((section) => !replaced.includes(headingOf(section)));
  return { ...given, text: `${given.text.trimEnd()}\n${rest.join("")}` };
}
