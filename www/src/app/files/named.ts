/** Finds the pattern that a few words name. */

import { loadCatalog, patternText } from "../../library/index.ts";
import { failure } from "../../problems/problem.ts";
import { tongue } from "../explain/words.ts";
import { joined } from "../shell/search.ts";

export interface Named {
  readonly title: string;
  text(): Promise<string>;
}

export function isApgcode(text: string): boolean {
  return /^x[spq]\d+_\S+$/.test(text.trim());
}

/** An apgcode, or a library pattern's whole name or title, in either language. */
export async function patternCalled(words: string): Promise<Named | undefined> {
  const name = words.trim();
  if (isApgcode(name)) return { title: name, text: async () => name };
  const entry = (await loadCatalog()).find((entry) =>
    [entry.name, entry.title.en, entry.title.zh].some((each) => joined(each) === joined(name)),
  );
  if (!entry) return undefined;
  const text = async (): Promise<string> =>
    (await patternText(entry.name, tongue()).catch(() => undefined)) ?? Promise.reject(failure("library-unreachable"));
  return { title: entry.title[tongue()], text };
}
