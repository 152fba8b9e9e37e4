/** Loads all that the script engine needs, at once, since its methods cannot wait for a download. */

import init, { Session } from "#wasm/boundless.js";
import wasmUrl from "#wasm/boundless_bg.wasm?url";
import { loadCatalog, patternText } from "../library/index.ts";
import { loadLexicon } from "../library/names.ts";
import { download } from "../sim/late.ts";

export interface Resources {
  /** Holds the rule files that were added. Every universe starts as its sibling. */
  readonly rules: Session;
  /** The text of each pattern of the library, by its name. */
  readonly library: ReadonlyMap<string, string | undefined>;
  /** The names of rare objects, by their apgcodes. */
  readonly lexicon: ReadonlyMap<string, string>;
}

let started: Promise<Resources> | null = null;

export async function readModule(url: string): Promise<BufferSource> {
  if (!__BUNDLED__ && url.startsWith("file:") && "process" in globalThis) {
    // Naming the module indirectly keeps bundlers for browsers from looking for it.
    const files = "node:fs/promises";
    return (await import(/* @vite-ignore */ files)).readFile(new URL(url));
  }
  return download(url);
}

async function readLibrary(): Promise<Resources["library"]> {
  const entries = (await loadCatalog()).map(async ({ name }) => [name, await patternText(name)] as const);
  return new Map(await Promise.all(entries));
}

/** The text of a rule file that has been added, whatever the case of its name. It starts nothing. */
export async function addedRule(name: string): Promise<string | undefined> {
  const rules = (await started)?.rules;
  const alike = rules?.ruleNames().find((known) => known.toLowerCase() === name.toLowerCase());
  return rules?.ruleText(name) ?? (alike && rules?.ruleText(alike));
}

export function start(): Promise<Resources> {
  started ??= Promise.all([
    readLibrary(),
    loadLexicon(),
    readModule(wasmUrl).then((bytes) => init({ module_or_path: bytes })),
  ])
    .then(([library, lexicon]) => ({ rules: new Session(), library, lexicon }))
    .catch((error) => {
      started = null;
      throw error;
    });
  return started;
}
