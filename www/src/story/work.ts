/** Tells when the work that a story belongs to has given way to another. */

import type { Stage } from "../element/stage.ts";

/**
 * The app's works keep their ids for good. An embed's work gets a new one whenever its worker is replaced, so there it
 * takes a load, or an undo that brings back another story.
 */
export function onOtherWork(stage: Stage, listener: () => void): void {
  let seen = stage.state.status;
  stage.on("loaded", () => stage.state.options.hosted || listener());
  stage.on("change", ({ status, options }) => {
    const before = seen;
    seen = status;
    if (!before || status?.work === before.work) return;
    if (options.hosted || status?.notes.story !== before.notes.story) listener();
  });
}
