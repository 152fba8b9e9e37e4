/** The requests behind the rule picker and the page's rule files. */

import { type PreviewOptions, type RuleInfo, type RuleKind, Session } from "#wasm/boundless.js";
import { failure, type Problem, problem } from "../../../problems/problem.ts";
import { readSource, type Source } from "../../source.ts";
import { aside, atOnce, BY_HAND, edit, explain, finish, glance, type Job, read } from "../handler.ts";

/** A file that may hold a rule. Its `path` is empty for text that was pasted, or came inside a pattern. */
export interface Candidate {
  readonly source: Source;
  readonly path: string;
}

export interface RuleFile {
  readonly name: string;
  readonly text: string;
  /** 1 if the engine knows a rule of this name without the file. */
  readonly overrides: 0 | 1;
}

/**
 * The rules in a file, each with the name that it is to have, or `undefined` for the one after its `@RULE`. Golly goes
 * by the file's own name, but a download is often renamed, so if the two differ both count.
 */
function* rulesIn(session: Session, { source, path }: Candidate): Job<[text: string, name: string | undefined][]> {
  const bytes = (yield readSource(source)) as Uint8Array;
  const [, stem, kind] = /^([^\s:]+?)(?: ?\(\d+\))?\.(rule|table|tree)(?:\.txt|\.gz)?$/i.exec(path) ?? [];
  const texts = yield* finish(session.ruleFiles(bytes));
  const [only = "", ...others] = texts;
  if (!only) {
    // An old table or tree has no heading, and so only its file's name.
    const text = new TextDecoder().decode(bytes);
    if (!kind || !/^\s*(n_states|num_states)/m.test(text)) throw failure("not-a-rule-file");
    return [[text, stem]];
  }
  const isRenamed =
    stem && others.length === 0 && /@RULE\s+(\S+)/.exec(only)?.[1]?.toLowerCase() !== stem.toLowerCase();
  return isRenamed
    ? [
        [only, undefined],
        [only, stem],
      ]
    : texts.map((text) => [text, undefined]);
}

function* vet(blank: Session, text: string, stem: string | undefined): Job<RuleFile> {
  const name = blank.addRule(text, stem);
  const tidied = blank.ruleText(name) ?? text;
  blank.removeRule(name);
  try {
    yield* finish(blank.describeRule(name));
    return { name, text: tidied, overrides: 1 };
  } catch (error) {
    explain(error);
    return { name, text: tidied, overrides: 0 };
  }
}

function* isRedundant(blank: Session, { name, text }: RuleFile): Job<boolean> {
  blank.addRule(text);
  try {
    return yield* finish(blank.isRedundant(name));
  } finally {
    blank.removeRule(name);
  }
}

export interface Vetted {
  readonly files: RuleFile[];
  /** How many more only repeat a rule that the engine knows. */
  readonly known: number;
  readonly refusals: Problem[];
}

export const ruleRequests = {
  /** Rejects with the reason if the text is no rule. It does not wait for a jump. */
  describeRule: aside((session, rule: string): Job<RuleInfo> => finish(session.describeRule(rule))),

  /** The `.rule` file of the rule in force, if it has one. */
  ruleFile: glance((session, _: null): string | undefined => session.ruleFile()),

  /** Gives a rule a history, or takes its marks away. Says whether it has marks afterwards. */
  toggleHistory: edit(function* (session, _: null): Job<boolean> {
    const isMarked = ["history", "super"].includes(session.ruleInfo().family);
    yield* finish(session.changeMarks(isMarked ? undefined : "history"));
    return !isMarked;
  }, BY_HAND),

  /**
   * Reads rule files, without adding them to the session. A later one replaces its namesake. Of several, those that
   * only repeat a known rule are left out, because every save and link would have to carry them. One that comes alone
   * was chosen for its look.
   */
  vetRules: aside(function* (_own, candidates: readonly Candidate[]): Job<Vetted> {
    const [files, refusals] = [new Map<string, RuleFile>(), [] as Problem[]];
    const blank = new Session();
    try {
      for (const candidate of candidates) {
        try {
          for (const [text, stem] of yield* rulesIn(blank, candidate)) {
            const file = yield* vet(blank, text, stem);
            files.set(file.name, file);
          }
        } catch (error) {
          const [cause, { path }] = [explain(error), candidate];
          refusals.push(path ? problem("cannot-open-file", { name: path, cause }) : cause);
        }
      }
      const given = files.size;
      for (const file of given > 1 ? files.values() : []) {
        if (file.overrides && (yield* isRedundant(blank, file))) files.delete(file.name);
      }
      return { files: [...files.values()], known: given - files.size, refusals };
    } finally {
      blank.free();
    }
  }),

  /** The rule in force stays as it is. */
  replaceRules: aside(
    atOnce((session, { removed, added }: { removed: readonly string[]; added: readonly RuleFile[] }): void => {
      // A file is added under the name that was asked for, whatever its letter case.
      const gone = new Set(removed.map((name) => name.toLowerCase()));
      for (const name of session.ruleNames()) if (gone.has(name.toLowerCase())) session.removeRule(name);
      for (const { text } of added) session.addRule(text);
    }),
  ),

  preview: read((session, plan: PreviewOptions) => finish(session.preview(plan))),

  randomRule: aside((session, { kind, seed }: { kind: RuleKind; seed: bigint }) =>
    finish(session.randomRule(kind, seed)),
  ),
};
