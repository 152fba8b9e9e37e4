/**
 * "Measure this device": each engine runs one soup for a second, in a worker of its own, so that the person's work is
 * not touched. Load this with `import()`.
 */

import { html, nothing } from "lit";
import { languageOf } from "../../../element/words.ts";
import { failure, isCancelled, type Problem, problemOf } from "../../../problems/problem.ts";
import { findAdapter } from "../../../sim/adapter.ts";
import { Client } from "../../../sim/client.ts";
import { DEFAULT_SETTINGS } from "../../../sim/settings.ts";
import type { App } from "../../shell/app.ts";
import { sentence } from "../../shell/problems.ts";
import { type Content, facts } from "../../shell/widgets.ts";
import { t as names } from "../strings.ts";
import { t } from "./strings.ts";

const ENGINES = ["tile", "hashlife", "gpu"] as const;
type Engine = (typeof ENGINES)[number];
const SIDE = 4096n;
const MEASURED_MS = 1000;
/** A step that takes this long is given up. The first has a shader to compile. */
const LONGEST_STEP_MS = 20_000;

/** Cell updates a second, or why the engine could not run, or null if not a generation was done. */
type Result = number | Problem | null;

async function measure(engine: Engine, signal: AbortSignal): Promise<Result> {
  let refusal: Problem | undefined;
  const client = new Client(
    { ...DEFAULT_SETTINGS, engine, maxMemoryMiB: 256, populationCap: null },
    {
      hear(news) {
        if (news.type === "warning") refusal ??= news.problem?.args?.reason as Problem | undefined;
      },
      failed: (fault) => failure(fault),
      crashed: () => failure("study-crashed"),
    },
    "scholar",
  );
  const step = async (generations: bigint): Promise<number> => {
    const timer = setTimeout(() => client.pause(), LONGEST_STEP_MS);
    return Number(await client.request("step", generations, { signal }).finally(() => clearTimeout(timer)));
  };
  try {
    // On a torus the area stays the same however far an engine gets. HashLife runs none, and does not get far.
    const rule = engine === "hashlife" ? "B3/S23" : `B3/S23:T${SIDE},${SIDE}`;
    const rect = { x: -SIDE / 2n, y: -SIDE / 2n, width: SIDE, height: SIDE };
    await client.request("newSoup", { rect, density: 0.5, seed: 1n, name: "", comment: "", rule }, { signal });
    const first = await step(1n);
    const startedAt = performance.now();
    let [reached, took] = [first, 0];
    for (let size = 1n; first > 0 && !refusal && took < MEASURED_MS; size *= 2n) {
      reached = await step(size);
      took = performance.now() - startedAt;
    }
    return refusal ?? (reached > first ? (Number(SIDE * SIDE) * (reached - first) * 1000) / took : null);
  } catch (error) {
    if (isCancelled(error)) throw error;
    return problemOf(error);
  } finally {
    client.end(null);
  }
}

function spelled(result: Result | undefined): string {
  if (typeof result !== "number") return result === undefined ? "–" : t("unmeasured");
  const options = { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 } as const;
  return result.toLocaleString(languageOf(document.documentElement), options);
}

export class Measurement {
  #results: Partial<Record<Engine, Result>> | undefined;
  #isSoftware = false;
  #running: AbortController | undefined;

  constructor(private readonly app: App) {}

  get isRunning(): boolean {
    return !!this.#running;
  }

  /** Starts, or stops if it is under way. */
  async toggle(): Promise<void> {
    if (this.#running) return this.stop();
    const results: Partial<Record<Engine, Result>> = {};
    [this.#results, this.#running] = [results, new AbortController()];
    const { signal } = this.#running;
    try {
      // A run would take its share of the processor and the card.
      await this.app.life.pause();
      const adapter = await findAdapter();
      this.#isSoftware = !!adapter?.info.isFallbackAdapter;
      for (const engine of ENGINES) {
        this.app.refresh();
        results[engine] = await measure(engine, signal);
      }
      this.app.announce(ENGINES.map((engine) => `${names(engine)}: ${spelled(results[engine])}`).join("; "));
    } finally {
      this.#running = undefined;
      this.app.refresh();
    }
  }

  stop(): void {
    this.#running?.abort();
  }

  render(): Content {
    const results = this.#results;
    if (!results || !(this.#running || results.tile !== undefined)) return nothing;
    const next = this.#running && ENGINES.find((engine) => !(engine in results));
    const reasons = Object.values(results).flatMap((result) =>
      result && typeof result === "object" ? sentence(result) : [],
    );
    const row = (engine: Engine): [string, string] => [
      engine === "gpu" && this.#isSoftware ? t("software") : names(engine),
      engine === next ? t("measuring") : spelled(results[engine]),
    ];
    return html`<div class="field" data-measurement>
      ${facts(ENGINES.map(row))}
      ${[...reasons, t("hint")].map((text) => html`<p class="hint">${text}</p>`)}
    </div>`;
  }
}
