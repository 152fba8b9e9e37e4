/** The link by which "Open in Boundless" takes an embed's work to the app. */

import { encodeLink } from "../link/index.ts";
import { childTags, storedTags } from "../story/tags.ts";
import type { Controller } from "./controller.ts";

export async function appLink(stage: Controller, app: string): Promise<URL> {
  const { playing, jump, options, status, camera, mode } = stage.state;
  if (jump) stage.pause();
  const loop = options.loop ? { start: options.home ?? status?.timeline.start ?? 0n, length: options.loop } : undefined;
  // The app needs the past to get back to the start of a loop.
  let snapshot = await stage.request("export", { format: "snapshot", view: camera.view, past: !!loop });
  const children = childTags(stage.element);
  if (status && children.length > 0) {
    snapshot = JSON.stringify({ ...JSON.parse(snapshot), story: [...storedTags(status.notes), ...children] });
  }
  const fragment = await encodeLink({ snapshot, speed: options.speed, loop, playing, follow: mode === "follow" });
  return new URL(`#${fragment}`, new URL(app, document.baseURI));
}
