/** The link by which "Open in Boundless" takes an embed's work to the app. */

import { encodeLink } from "../link/index.ts";
import { childTags, storedTags } from "../story/tags.ts";
import { sharedName } from "../view/colouring.ts";
import type { Controller } from "./controller.ts";

export async function appLink(stage: Controller, app: string): Promise<URL> {
  const { playing, jump, options, status, camera, mode } = stage.state;
  if (jump) stage.pause();
  const loop = options.loop ? { start: options.home ?? status?.timeline.start ?? 0n, length: options.loop } : undefined;
  const children = childTags(stage.element);
  // The app needs the past to get back to the start of a loop, or to a scene.
  const past = !!loop || children.length > 0 || !!status?.notes.story;
  let snapshot = await stage.request("export", { format: "snapshot", view: camera.view, past });
  if (status && children.length > 0) {
    snapshot = JSON.stringify({ ...JSON.parse(snapshot), story: [...storedTags(status.notes), ...children] });
  }
  const fragment = await encodeLink({
    snapshot,
    speed: options.speed,
    colors: sharedName(options.colouring),
    loop,
    playing,
    follow: mode === "follow",
  });
  return new URL(`#${fragment}`, new URL(app, document.baseURI));
}
