/** What shows a rule at its best, in a thumbnail or in the universe: a soup, one cell, or a pattern of the library. */

import type { RuleInfo } from "#wasm/boundless.js";
import { type Entry, loadCatalog, patternText } from "../../library/index.ts";
import type { ArgsOf } from "../../sim/protocol.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import { soupIn } from "../editor/soup.ts";
import { tongue } from "../explain/words.ts";
import type { App } from "../shell/app.ts";
import type { Family } from "./named.ts";

type Plan = ArgsOf<"preview">;
type RandomKind = ArgsOf<"randomRule">["kind"];

const SOUP = { cells: null, side: 48, frames: 120, step: 1, seed: 1n };
const ONE_ROW = /^W\d+(:|$)/;

/** In a machine's rule a soup means nothing, so a library pattern stands for it, on a torus of this side. */
const MACHINES: Record<string, { readonly pattern: string; readonly side: number; readonly step: number }> = {
  WireWorld: { pattern: "wireworld-xor", side: 36, step: 1 },
  "Langtons-Ant": { pattern: "langtons-ant", side: 96, step: 100 },
  "Langtons-Loops": { pattern: "langtons-loop", side: 80, step: 4 },
  JvN29: { pattern: "von-neumann-builder", side: 24, step: 1 },
  Nobili32: { pattern: "nobili-crossing", side: 24, step: 1 },
  Hutton32: { pattern: "hutton-staircase", side: 32, step: 2 },
};

async function exampleOf(rule: string): Promise<Entry | undefined> {
  if (!Object.hasOwn(MACHINES, rule)) return undefined;
  return (await loadCatalog()).find(({ name }) => name === MACHINES[rule]?.pattern);
}

/** How to film a rule. A `still` is the last of its frames. */
export async function filmPlan(rule: string, still: boolean): Promise<Plan> {
  let plan: Plan = { ...SOUP, rule };
  const example = await exampleOf(rule);
  const { side, step } = MACHINES[rule] ?? SOUP;
  if (example?.cells) plan = { ...plan, side, step, cells: example.cells };
  if (ONE_ROW.test(rule)) plan = { ...plan, side: 64, frames: 32, cells: "o!" };
  const range = Number(/^R(\d+),/.exec(rule)?.[1] ?? 1);
  if (range > 2) plan = { ...plan, side: range > 7 ? 160 : 96, frames: 80 };
  const length = plan.step * (plan.frames - 1);
  return still ? { ...plan, frames: 2, step: plan.cells ? length : Math.round(length / 4) } : plan;
}

export function randomKind(shown: Family, inForce: RuleInfo | null): RandomKind {
  if (shown === "isotropic" || shown === "hexagonal" || shown === "generations") return shown;
  if (shown === "longRange" || shown === "lifeLike") return shown === "longRange" ? "range" : "totalistic";
  if (inForce?.family === "generations" || inForce?.family === "range") return inForce.family;
  return inForce?.lattice === "hexagonal" ? "hexagonal" : "totalistic";
}

export class Samples {
  private latest = "";

  constructor(private readonly app: App) {}

  /** The universe holds a sample that nobody has edited, so the next rule may bring its own. */
  get isShown(): boolean {
    return this.latest === this.standing();
  }

  /** Starts a new work in `rule`, and plays it. The work that was open is left as it is. */
  async show(rule: string): Promise<void> {
    const { app } = this;
    const info = await app.stage.request("describeRule", rule);
    const example = await exampleOf(info.parts.body);
    const text = example ? await patternText(example.name, tongue()) : "o!";
    app.work.settle();
    if (example || ONE_ROW.test(rule)) await app.stage.open({ source: text ?? "", rule });
    else await soupIn(app, info);
    // One cell is no guide to how much room its rows will need.
    if (ONE_ROW.test(rule)) app.stage.fit({ x: -64n, y: 0n, width: 128n, height: 64n });
    this.latest = this.standing();
    if (!prefersReducedMotion()) await app.life.play();
  }

  private standing(): string {
    return `${this.app.status?.work} ${this.app.status?.edit}`;
  }
}
