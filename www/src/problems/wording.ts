/** Puts problems into words, at the edge where they reach a person or a script. */

import { ESSENTIALS, type Language } from "./essentials.ts";
import { type Argument, type Code, kindOf, type Problem, problem, problemOf } from "./problem.ts";

export type Say = (problem: Problem) => string;

/** Without `sentences`, most problems can only be outlined. */
export function speaker(language: Language, sentences?: Partial<Record<Code, string>>): Say {
  const known: Partial<Record<Code, string>> = { ...sentences, ...ESSENTIALS[language] };
  const say: Say = (told) => {
    const { code, args, line } = told;
    const template = known[code];
    if (template === undefined) return say(problem("unexplained", { outline: outline(told) }));
    if (line) return say(problem("at-line", { line, problem: { ...told, line: undefined } }));
    return template.replace(/(: )?\{(\w+)\}/g, (_, colon = "", place: string) => {
      const value = args?.[place];
      const text = typeof value === "object" ? say(value) : String(value);
      // A cause is a sentence of its own, unless a colon leads to it.
      return place === "cause" && !colon ? asSentence(text) : colon + text;
    });
  };
  return say;
}

/** A problem with no words but its codes, as in `invalid-rule, reason: moore-count, rule: B9/S, line: 1`. */
function outline({ code, args, line }: Problem): string {
  const parts = Object.entries<Argument>({ ...args, ...(line && { line }) }).map(
    ([place, value]) => `${place}: ${typeof value === "object" ? outline(value) : value}`,
  );
  return [code, ...parts].join(", ");
}

/** Many of the core's messages are written to follow "error: " in a terminal. One that has its own ending stays. */
export function asSentence(text: string): string {
  if (text.endsWith("。")) return text;
  return text.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/[\w)"]$/, "$&.");
}

/** Gives an error its public `code` and its `message`. It keeps its class and its stack. */
export function worded(thrown: unknown, say: Say): Error {
  const told = problemOf(thrown);
  const error = thrown instanceof Error ? thrown : new Error();
  const message = say(told);
  // In V8 the stack starts with a copy of the message, and that is what an uncaught error prints.
  const stack = error.stack?.replace(`: ${error.message}\n`, () => `: ${message}\n`);
  for (const [name, value] of Object.entries({ problem: told, code: kindOf(told), message, stack })) {
    // A DOMException has only getters for some of these.
    Object.defineProperty(error, name, { value, enumerable: name === "code", writable: true, configurable: true });
  }
  return error;
}
