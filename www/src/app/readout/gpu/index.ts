/** Watches for a run that the graphics card would help, or has left. The rest of this folder is fetched on demand. */

import type { State } from "../../../element/stage.ts";
import type { Problem } from "../../../problems/problem.ts";
import type { App } from "../../shell/app.ts";

const LEAST_POPULATION = 100_000n;
/** The card computes every cell of the area, of which at least one in this many must be alive. */
const SPARSEST = 100n;
/** Below this, a card's own delays would eat most of the gain. */
const SLOW_SECONDS = 0.002;

function isSlowAndDense({ status, options, playing, jump }: State): boolean {
  if (!status?.bounds || options.engine !== "auto" || status.engine === "hashlife") return false;
  const { bounds, grid, population, secondsPerGeneration: seconds } = status;
  const area = (grid?.width || bounds.width) * (grid?.height || bounds.height);
  const isFlatOut = !!jump || (playing && (options.speed === "max" || options.speed * seconds > 0.5));
  return isFlatOut && seconds > SLOW_SECONDS && population > LEAST_POPULATION && population * SPARSEST > area;
}

/** The result says why another engine is in charge, for as long as one stands in for the card. */
export function watchRefusal({ stage }: App): () => Problem | undefined {
  let refusal: Problem | undefined;
  stage.on("notice", ({ problem }) => {
    if (problem.code === "gpu-unused") refusal = problem;
  });
  return () => (stage.state.options.engine === "gpu" && stage.state.status?.engine !== "gpu" ? refusal : undefined);
}

/** Whether a warning that has just come is still true. It may come before the status that bears it out. */
export function untilGpuReturns({ stage }: App): () => boolean {
  let hasLeft = false;
  return () => {
    const isInCharge = stage.state.status?.engine === "gpu";
    hasLeft ||= !isInCharge;
    return stage.state.options.engine === "gpu" && !(hasLeft && isInCharge);
  };
}

/** The offer is made once a visit. */
export function offerGpu(app: App, accept: () => void): void {
  let tried = "";
  const stop = app.stage.on("change", (state) => {
    const world = `${state.status?.work} ${state.status?.rule}`;
    if (world === tried || !isSlowAndDense(state)) return;
    tried = world;
    // Nobody asked for this, so nobody is told if it fails.
    import("./offer.ts").then(async ({ offer }) => (await offer(app, accept)) && stop()).catch(() => {});
  });
}
