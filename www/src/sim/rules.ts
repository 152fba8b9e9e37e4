/** Rule files from a folder on a web server. */

import { failure } from "../problems/problem.ts";

/** The text of a rule's file, or null if there is none. */
export type RuleFinder = (name: string) => Promise<string | null>;

export function folderAt(address: string): RuleFinder {
  return async (name) => {
    const url = `${address.replace(/[^/]$/, "$&/")}${encodeURIComponent(name)}.rule`;
    const unreachable = (): never => {
      throw failure("unreachable-file", { url });
    };
    const response = await fetch(url).catch(unreachable);
    if (response.status === 404) return null;
    if (!response.ok) throw failure("missing-file", { url, status: response.status });
    return response.text().catch(unreachable);
  };
}
