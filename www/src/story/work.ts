/** Tells when the work that a story belongs to has given way to another. */

import type { Stage } from "../element/stage.ts";

export function onOtherWork(stage: Stage, listener: () => void): void {
  let seen = stage.state.status?.work;
  stage.on("change", ({ status }) => {
    const before = seen;
    seen = status?.work;
    if (before && seen !== before) listener();
  });
}
