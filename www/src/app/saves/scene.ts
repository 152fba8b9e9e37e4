/** Between the stage and the scene that is saved with a work. */

import type { Scene } from "../../sim/vault/records.ts";
import type { App } from "../shell/app.ts";

export function sceneOf(app: App, link: string): Scene {
  const { camera, mode, options, playing } = app.stage.state;
  const { speed, untracked } = options;
  return { view: camera.view, speed, loop: app.loop, playing, follow: mode === "follow", untracked, link };
}

/** Shows a work that has just been opened as it was last shown, but does not play it. */
export function showScene(app: App, scene: Scene | null): void {
  const { stage } = app;
  stage.arrive({ warnings: [], choices: [], ruleFiles: [], scripted: false, view: scene?.view ?? null });
  stage.director.follow(scene?.follow ?? false);
  if (scene) stage.set({ speed: scene.speed, untracked: scene.untracked });
  app.loop = scene?.loop;
}

/** Opens a work where it was left, or else as the edit left it. Undo goes back to what was open before. */
export async function openWork(app: App, work: string, edit?: string): Promise<Scene | null> {
  app.work.settle();
  const scene = await app.stage.request("openWork", { work, edit });
  app.toasts.clearProblems();
  showScene(app, scene);
  return scene;
}
