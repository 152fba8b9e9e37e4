/** Which generations a picture shows, and from where. */

import type { Schedule, Subject } from "#wasm/boundless.js";
import type { Rect } from "../../../sim/types.ts";
import type { Camera } from "../../../view/camera.ts";
import { type Glimpse, withFigures } from "./cameras.ts";
import type { Easel, Shot } from "./easel.ts";

/** A longer film skips generations, unless it is told not to. */
export const MOST_USUAL_FRAMES = 600n;
/** Figures move in straight lines, so a few glimpses of each stretch of time find all their room. */
const GLIMPSES = 12;

export interface Scope {
  readonly subject: Subject;
  /** Null for the whole pattern. */
  readonly area: Rect | null;
}

/** What is known of the frames. With no number of them, the core looks for a loop. */
export interface Timing {
  readonly start: bigint;
  readonly frames: number | null;
  readonly step: bigint | null;
}

export interface Take extends Schedule {
  /** `frame` may be past the last. */
  shot(frame: number): Shot;
}

export function ceilDivide(value: bigint, divisor: bigint): bigint {
  return (value + divisor - 1n) / divisor;
}

function glimpsesOf({ start, frames, step, travel }: Schedule, easel: Easel): Glimpse[] {
  const last = frames - 1;
  const even = Array.from({ length: GLIMPSES + 1 }, (_, index) => Math.round((index * last) / GLIMPSES));
  const firsts = easel.figures.all.flatMap(({ from }) =>
    from && from > start ? Number(ceilDivide(from - start, step)) : [],
  );
  const chosen = [...new Set([...even, ...firsts.filter((frame) => frame <= last)])].slice(0, 4 * GLIMPSES);
  return chosen.map(BigInt).map((frame) => {
    const share = (cells = 0n): bigint => (cells * frame) / BigInt(frames);
    return { generation: start + step * frame, drift: { x: share(travel?.x), y: share(travel?.y) } };
  });
}

/** The camera of a frame. It moves by whole pixels, so that every round of a loop has the same ones. */
function drifted(camera: Camera, { area, frames, travel }: Schedule, frame: number): Camera {
  if (!travel || (travel.x === 0n && travel.y === 0n)) return camera;
  const [rounds, share] = [BigInt(Math.floor(frame / frames)), (frame % frames) / frames];
  const { lattice, cellSize, screen } = camera;
  const [x, y] = [Number(travel.x), Number(travel.y)];
  const pixels = (cells: number): number => -Math.round(cells * share * cellSize) / screen.ratio;
  const moved = camera.centred({ ...area, x: area.x + travel.x * rounds, y: area.y + travel.y * rounds });
  return moved.panned(pixels(x + lattice.skew * y), pixels(lattice.rise * y));
}

/** `cameraFor` gives the camera that shows an area. This takes the progress a fifth of the way. */
export async function planTake(
  easel: Easel,
  { subject, area }: Scope,
  { start, frames, step }: Timing,
  cameraFor: (area: Rect) => Camera,
): Promise<Take> {
  const { copy, figures, effort } = easel;
  await copy.request("goTo", start);
  // By the time that a gun's loop has formed, a figure that travels would have left, and so might a dye.
  const mayStartLater = !figures.all.some(({ track }) => track) && !easel.state.options.dyes;
  const planned = await copy.request(
    "schedule",
    { ...easel.wishes(subject, area), frames, step, mayStartLater },
    effort,
  );
  if (planned.alone && area) await copy.request("editSelection", { rect: area, edit: "clearOutside" });
  const whole = subject === "whole" ? withFigures(easel, planned.area, glimpsesOf(planned, easel), cameraFor) : null;
  const schedule = { ...planned, area: whole ?? planned.area };
  const camera = cameraFor(schedule.area);
  const shot = (frame: number): Shot => ({
    generation: schedule.start + schedule.step * BigInt(frame),
    camera: drifted(camera, schedule, frame),
  });
  return { ...schedule, shot };
}
