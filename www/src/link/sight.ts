/**
 * Lets a link show the same live cells on a smaller screen. Its view is kept wherever those cells are all in it.
 *
 * Most links need not say which cells those are: without an `area`, they are the whole pattern, if a laptop would show it.
 */

import type { Stage } from "../element/stage.ts";
import type { Rect } from "../sim/types.ts";
import { type Camera, clamp } from "../view/camera.ts";
import type { Link } from "./index.ts";

const LAPTOP = { width: 1280, height: 800, ratio: 1 };

function overlap(first: Rect, second: Rect): Rect | null {
  const span = (start: "x" | "y", size: "width" | "height"): [bigint, bigint] => {
    const end = first[start] + first[size];
    const from = clamp(second[start], first[start], end);
    return [from, clamp(second[start] + second[size], first[start], end) - from];
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return width > 0n && height > 0n ? { x, y, width, height } : null;
}

function holds(outer: Rect, inner: Rect): boolean {
  const common = overlap(outer, inner);
  return common?.width === inner.width && common.height === inner.height;
}

function usualArea(camera: Camera, bounds: Rect | null): Rect | null {
  return bounds && holds(camera.resized(LAPTOP).visible, bounds) ? bounds : null;
}

/** A link's `area`, if it needs one. `shown` is the cells that no bar covers. */
export function areaToLink(camera: Camera, shown: Rect, bounds: Rect | null): Rect | undefined {
  if (!bounds || (holds(camera.visible, bounds) && usualArea(camera, bounds))) return undefined;
  // A link's view is rounded, which must not count as cropping on a screen of the same size.
  const [across, down] = [1n + shown.width / 500n, 1n + shown.height / 500n];
  const inner = {
    x: shown.x + across,
    y: shown.y + down,
    width: shown.width - 2n * across,
    height: shown.height - 2n * down,
  };
  return overlap(inner, bounds) ?? overlap(inner, inner) ?? undefined;
}

/** Does what is left to do with the camera after `openLink`. */
export async function frameLink(stage: Stage, link: Link): Promise<void> {
  const { director } = stage;
  const { moves } = director;
  const { bounds } = await stage.request("stats", null);
  if (moves !== director.moves) return;
  const { camera, mode } = director;
  const area = link.area ?? usualArea(camera, bounds);
  if (mode.kind === "free" && area && !holds(camera.visible, area)) director.fit(area, camera.zoom);
  if (link.follow) director.follow(true);
}
