/**
 * Errors and warnings as a code with arguments, which is how they cross every boundary.
 *
 * An error has no words until it reaches a person or a script: see `wording.ts`. So a worker needs no catalogue, and
 * nothing can depend on the wording.
 */

import type { English } from "./en.ts";
import type { Essentials } from "./essentials.ts";
import type { Places } from "./places.ts";

type Sentences = English & Essentials;

export type Code = keyof Sentences;

/** Fills one place of a sentence. Text is a number, a name or a quotation; words are a `Problem` in turn. */
export type Argument = string | number | Problem;

export interface Problem {
  readonly code: Code;
  readonly args?: Readonly<Record<string, Argument>>;
  /** The line of the file that is at fault. */
  readonly line?: number;
  readonly [checked]: true;
}

/** Only `problem` and Rust make a `Problem`, so none lacks an argument. */
declare const checked: unique symbol;

/** The arguments for some places, as the rest of a call. */
type Filling<Names extends string> = [Names] extends [never] ? [] : [args: Record<Names, Argument>];

export function problem<Kind extends Code>(code: Kind, ...[args]: Filling<Places<Sentences[Kind]>>): Problem {
  return { code, args } as Problem;
}

/** An error to throw. */
export function failure<Kind extends Code>(code: Kind, ...args: Filling<Places<Sentences[Kind]>>): Error {
  return errorOf(problem(code, ...args));
}

export function errorOf(problem: Problem, Class: ErrorConstructor = Error): Error {
  return Object.assign(new Class(problem.code), { problem });
}

/** Whether the work was given up on purpose, which is nothing to tell a person. */
export function isCancelled(error: unknown): boolean {
  return error instanceof Error && error.name === "AbortError";
}

/** The problem behind anything that was thrown. The browser's own errors can only be quoted. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Error && "problem" in error) return error.problem as Problem;
  if (isCancelled(error)) return problem("cancelled");
  return problem("unexpected", { detail: error instanceof Error ? error.message : String(error) });
}

/** For `catch`: throws a problem that says what was being done, and has the error's own as its cause. */
export function failedAt(wrap: (cause: Problem) => Problem): (error: unknown) => never {
  return (error) => {
    throw isCancelled(error) ? error : errorOf(wrap(problemOf(error)));
  };
}

/** The kind of a problem, which is that of its cause if it has one: "Paused" says nothing of why. */
export function kindOf({ code, args }: Problem): Code {
  return typeof args?.cause === "object" ? kindOf(args.cause) : code;
}
