/** Watches for a run that the graphics card would help. The rest of this folder is fetched on demand. */

import type { State } from "../../../element/stage.ts";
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
