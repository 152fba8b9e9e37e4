/**
 * Suits a story's scenes to a video of another shape than the window in which they were framed.
 *
 * An upright video that showed all of a wide area would have tiny cells. So the area loses its empty sides, though never
 * so much that it would be enlarged past filling the video.
 */

import type { Point, Rect } from "../../../sim/types.ts";
import { cellOf, isInTime, Placer } from "../../../story/figures/place.ts";
import type { Scene } from "../../../story/scenes/scene.ts";
import { targetOf } from "../../../story/scenes/timeline.ts";
import { type Camera, clamp } from "../../../view/camera.ts";
import { contains, lastCell, sameRect } from "../../editor/rects.ts";
import type { Easel } from "./easel.ts";

/** The room that is left at each side, as a part of what is kept, and at least in cells. */
const MARGIN = { parts: 12n, least: 2n };

/** The corners of the live cells in an area, and the figures' points there. */
async function contentOf({ copy, figures, state }: Easel, area: Rect, generation: bigint): Promise<Point[]> {
  await copy.request("goTo", generation);
  const cells = await copy.request("boundsWithin", area);
  const placer = new Placer(state.camera, generation, state.status);
  const shown = figures.all.filter((figure) => isInTime(figure, generation));
  const points = shown.flatMap((figure) => placer.positions(figure).map(cellOf));
  return [...(cells ? [cells, lastCell(cells)] : []), ...points.filter((point) => contains(area, point))];
}

function trim(area: Rect, content: readonly Point[], { screen }: Camera): Rect {
  const [width, height] = [BigInt(screen.width), BigInt(screen.height)];
  const [axis, side, filling] =
    area.width * height > area.height * width
      ? (["x", "width", (area.height * width) / height] as const)
      : (["y", "height", (area.width * height) / width] as const);
  const places = content.map((cell) => cell[axis]).sort((a, b) => Number(a - b));
  const [first, last] = [places[0], places.at(-1)];
  if (first === undefined || last === undefined) return area;
  const kept = last - first + 1n;
  const length = clamp(kept + 2n * (MARGIN.least + kept / MARGIN.parts), filling, area[side]);
  const start = clamp(first - (length - kept) / 2n, area[axis], area[axis] + area[side] - length);
  return { ...area, [axis]: start, [side]: length };
}

/** Scenes that share an area still do. One is left alone if the pattern runs on in it, since its cells may go anywhere. */
export async function trimmed(easel: Easel, scenes: readonly Scene[], camera: Camera): Promise<Scene[]> {
  const result = [...scenes];
  for (const [index, scene] of scenes.entries()) {
    const area = scene.sight;
    if (!area || !("width" in area) || result[index] !== scene) continue;
    const sharers = scenes.filter(({ sight }) => sight && "width" in sight && sameRect(area, sight));
    const generations = sharers.map((one) =>
      one.plays ? null : targetOf(one.generation, easel.state.status.timeline.start),
    );
    if (!generations.every((generation) => generation !== null)) continue;
    const content: Point[][] = [];
    for (const generation of generations) content.push(await contentOf(easel, area, generation));
    const sight = trim(area, content.flat(), camera);
    for (const sharer of sharers) result[scenes.indexOf(sharer)] = { ...sharer, sight };
  }
  return result;
}
