/** Problems in the page's language. Call these while rendering, so that a change of language reaches them. */

import { languageOf } from "../../element/words.ts";
import { CATALOGUE } from "../../problems/catalogue.ts";
import { type Problem, problemOf } from "../../problems/problem.ts";
import { asSentence, speaker } from "../../problems/wording.ts";

export function sentence(problem: Problem): string {
  const language = languageOf(document.documentElement);
  return asSentence(speaker(language, CATALOGUE[language])(problem));
}

export function messageOf(error: unknown): string {
  return sentence(problemOf(error));
}
