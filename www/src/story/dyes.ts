/** Hands a story's dyes and envelopes to the worker, whose frames then carry their colours, and passes on its warnings. */

import { parseCount } from "../element/format.ts";
import { hexOf } from "./colours.ts";
import type { Part, Setting } from "./part.ts";
import type { Tag } from "./tags.ts";

/** The setting `dyes` for some tags: those that colour cells, with colours and counts spelled as Rust reads them. */
function dyesOf(tags: readonly Tag[]): string {
  const count = (text: string | undefined): string | undefined => text && String(parseCount(text) ?? text);
  const stains = tags
    .filter(({ kind }) => kind === "dye" || kind === "envelope")
    .map(({ kind, x, y, width, height, from, until, color }) => ({
      ...{ kind, x, y, width, height, from: count(from), until: count(until) },
      color: color?.trim().toLowerCase() === "none" ? "none" : (hexOf(color) ?? ""),
    }));
  // Rust has to know if there are timed pastes, but not what they are.
  const pastes = tags.some(({ kind }) => kind === "paste") ? [{ kind: "paste" }] : [];
  return stains.length > 0 ? JSON.stringify([...stains, ...pastes]) : "";
}

export class Dyes implements Part {
  /** The codes of the warnings that have been given for these dyes. */
  readonly #told = new Set<string>();

  constructor(private readonly setting: Setting) {
    const { element, stage } = setting;
    let last: { code: string; outdated: AbortController } | undefined;
    element.addEventListener("frame", () => {
      const problem = stage.display.frame?.dyeing?.warning;
      if (problem?.code !== last?.code) last?.outdated.abort();
      if (!problem || this.#told.has(problem.code)) return;
      this.#told.add(problem.code);
      last = { code: problem.code, outdated: new AbortController() };
      stage.warn(problem, last.outdated.signal);
    });
  }

  take(tags: readonly Tag[]): void {
    const { stage } = this.setting;
    const dyes = dyesOf(tags);
    if (dyes === stage.state.options.dyes) return;
    this.#told.clear();
    stage.set({ dyes });
    if (!dyes || __STUDIO__) return;
    // An embed's first worker cannot dye. The move waits for a worker, so that an embed which nobody has seen starts none.
    const move = (): void => stage.attempt(stage.request("enlarge", null));
    if (stage.state.status) move();
    else {
      const stop = stage.on("change", ({ status }) => {
        if (!status) return;
        stop();
        move();
      });
    }
  }
}
