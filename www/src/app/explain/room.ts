/** Keeps what was in the middle of the view in sight when a card takes up part of it. */

import type { App } from "../shell/app.ts";

/** Call this on showing or hiding a card, before the page is drawn again. */
export async function makeRoom(app: App): Promise<void> {
  const { stage } = app;
  const before = stage.state.options.insets.bottom;
  app.refresh();
  // The page is drawn in a task, and measured in the frame after it.
  await new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => setTimeout(resolve))));
  const { camera, options, mode } = stage.state;
  const growth = options.insets.bottom - before;
  if (growth && mode === "free") stage.look(camera.panned(0, -growth / 2));
}
