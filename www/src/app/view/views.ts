/**
 * Each work has its own view. A load brings one with it; this finds one for a work that came in another way, by undo,
 * redo or clear.
 */

import { Camera } from "../../view/camera.ts";
import type { Mode } from "../../view/director.ts";
import { inSight } from "../../view/framing.ts";
import type { App } from "../shell/app.ts";
import { DRAWING_ZOOM } from "./drawing.ts";

export function keepViews(app: App): void {
  const { stage } = app;
  const { director } = stage;
  const views = new Map<string, { camera: Camera; mode: Mode }>();
  let current = app.status?.work;
  /** The work that the camera has been pointed at. Until it has, what it sees is not that work's view. */
  let shown = current;

  const show = async (work: string): Promise<void> => {
    const { moves } = director;
    // If a load is the cause, its answer comes before this one.
    const { bounds } = await app.life.stats();
    if (work !== current || work === shown) return;
    shown = work;
    if (moves !== director.moves) return;
    const view = views.get(work);
    const { camera, options } = stage.state;
    const tooSmall = camera.zoom < (matchMedia("(pointer: coarse)").matches ? 12 : 4);
    if (view) director.restore(view.camera, view.mode);
    else if (bounds && !inSight(camera, bounds, options.insets)) director.fit();
    else if (!bounds && tooSmall) director.look(Camera.at({ x: 0n, y: 0n, zoom: DRAWING_ZOOM }, camera.screen));
    else director.leave("fit");
  };

  stage.on("loaded", () => {
    shown = current;
  });
  stage.on("change", ({ status }) => {
    if (!status || status.work === current) return;
    const before = current;
    current = status.work;
    // The first work is the blank one that a worker starts with.
    if (before === undefined) return;
    if (before === shown) views.set(before, { camera: director.camera, mode: director.mode });
    stage.attempt(show(current));
  });
}
