/** Problems in the page's language. Call these while rendering, so that a change of language reaches them. */

import { languageOf } from "../../element/words.ts";
import { CATALOGUE } from "../../problems/catalogue.ts";
import { type Problem, problemOf } from "../../problems/problem.ts";
import { asSentence, speaker } from "../../problems/wording.ts";

export function sentence(problem: Problem): string {
  const language = languageOf(document.documentElement);
  return asSentence(speaker(language, CATALOGUE[language])(problem));
}

/** Whether a pattern was refused because it is a rule file, or a zip of those. */
export function holdsOnlyRules({ args }: Problem): boolean {
  return Object.values(args ?? {}).some(
    (inner) => typeof inner === "object" && (inner.code === "rule-table" || holdsOnlyRules(inner)),
  );
}

export function messageOf(error: unknown): string {
  return sentence(problemOf(error));
}

/** Whether a warning says that a text goes on after its first pattern. */
export function isOfSecondPattern(warning: Problem): boolean {
  return (typeof warning.args?.problem === "object" ? warning.args.problem : warning).code === "second-pattern";
}
