/** What a video shows in each of its frames: a run, or the story with its captions. */

import { failure } from "../../../problems/problem.ts";
import type { Rect } from "../../../sim/types.ts";
import { type Block, fontOf, setText, TYPEFACE, type Typeface } from "../../../story/figures/lettering.ts";
import { type Moment, opening, played, timeline } from "../../../story/scenes/timeline.ts";
import type { Camera } from "../../../view/camera.ts";
import type { Insets } from "../../../view/framing.ts";
import type { Easel } from "./easel.ts";
import type { Round } from "./gif.ts";
import { type Picture, pngOf, shareOf } from "./picture.ts";
import { ceilDivide, planTake, type Scope } from "./take.ts";
import { trimmed } from "./trim.ts";

export const LONGEST_SECONDS = 600;
const FRAMES_A_SECOND = 30;
/** The shorter side in CSS pixels, so that text is as large in a video as on a phone. */
const SHORTER_SIDE = 432;
const LARGEST_ZOOM = 32;
/** A run's frame holds the cells of so many of its generations. */
const SURVEYED = 60n;
const CAPTION_TYPE: Typeface = { ...TYPEFACE, weight: "500", size: 18, leading: 1.35, padding: [14, 8] };
/** CSS pixels round a caption. */
const CAPTION_MARGIN = 16;

/** The width and the height, as multiples of the shorter. */
export const SHAPES = { wide: [16 / 9, 1], square: [1, 1], upright: [1, 16 / 9] } as const;

export interface VideoOrder extends Scope {
  readonly container: "mp4" | "webm";
  readonly shape: keyof typeof SHAPES;
  /** Pixels on the shorter side. */
  readonly lines: number;
  /** Null for the story. */
  readonly run: { readonly seconds: number; readonly speed: number; readonly round: Round | null } | null;
}

interface Show {
  readonly seconds: number;
  readonly insets?: Insets;
  at(second: number): Moment;
}

function framer({ state }: Easel, { shape, lines, subject }: VideoOrder): (area: Rect) => Camera {
  // Encoders need even sides.
  const [width = lines, height = lines] = SHAPES[shape].map((share) => 2 * Math.round((share * lines) / 2));
  const camera = state.camera.resized({ width, height, ratio: lines / SHORTER_SIDE });
  return (area) => camera.fitted(area, subject === "view" ? 1 : 0.94, LARGEST_ZOOM);
}

async function runShow(easel: Easel, order: VideoOrder, run: NonNullable<VideoOrder["run"]>): Promise<Show> {
  const { seconds, speed, round } = run;
  const start = round?.start ?? easel.state.status.generation;
  const ageAt = (second: number): bigint => BigInt(Math.floor(second * speed + 1e-9));
  const span = round && round.length < ageAt(seconds) ? round.length : ageAt(seconds);
  const step = ceilDivide(span + 1n, SURVEYED);
  const take = await planTake(
    easel,
    order,
    { start, step, frames: Number(ceilDivide(span, step)) + 1 },
    framer(easel, order),
  );
  const { camera } = take.shot(0);
  const at = (second: number): Moment => {
    const age = ageAt(second);
    return { generation: start + (round ? age % round.length : age), camera, caption: "" };
  };
  return { seconds, at };
}

function captionBlock({ context }: Easel, caption: string, { width }: Camera): Block {
  // A line break at the end lets a short text be as wide as a long one.
  const block = setText(`${caption}\n`, CAPTION_TYPE, width - 2 * CAPTION_MARGIN, context);
  return { ...block, lines: block.lines.slice(0, -1), height: block.height - CAPTION_TYPE.size * CAPTION_TYPE.leading };
}

async function storyShow(easel: Easel, order: VideoOrder): Promise<Show> {
  const { status, options } = easel.state;
  easel.tellsStory = true;
  const [scenes, generation] = [played(easel.tags), status.timeline.start];
  const whole = { ...order, subject: "whole", area: null } as const;
  const timing = { start: opening(scenes, generation), frames: 1, step: null };
  const { camera } = (await planTake(easel, whole, timing, framer(easel, whole))).shot(0);
  const heights = scenes.map(({ caption }) =>
    caption ? captionBlock(easel, caption, camera).height + CAPTION_MARGIN : 0,
  );
  const insets = { top: 0, right: 0, left: 0, bottom: Math.min(Math.max(...heights), camera.height / 3) };
  const start = { generation, camera, speed: options.speed, insets };
  return { ...timeline(await trimmed(easel, scenes, camera), start), insets };
}

function paintCaption(easel: Easel, { caption, camera }: Moment): void {
  const { context, theme } = easel;
  const { width, height, lines } = captionBlock(easel, caption, camera);
  const { size, leading, padding } = CAPTION_TYPE;
  const top = Math.max(CAPTION_MARGIN, camera.height - CAPTION_MARGIN - height);
  context.save();
  Object.assign(context, { fillStyle: theme.background, strokeStyle: theme.grid, globalAlpha: 0.92 });
  context.beginPath();
  context.roundRect((camera.width - width) / 2, top, width, height, 10);
  context.fill();
  context.stroke();
  Object.assign(context, { fillStyle: theme.text, globalAlpha: 1, textAlign: "center", textBaseline: "middle" });
  context.font = fontOf(CAPTION_TYPE);
  for (const [row, line] of lines.entries()) {
    context.fillText(line, camera.width / 2, top + padding[1] + (row + 0.54) * size * leading);
  }
  context.restore();
}

async function showOf(easel: Easel, order: VideoOrder): Promise<Show> {
  const show = await (order.run ? runShow(easel, order, order.run) : storyShow(easel, order));
  if (show.seconds > LONGEST_SECONDS) throw failure("video-too-long", { minutes: LONGEST_SECONDS / 60 });
  return show;
}

function finish(easel: Easel, moment: Moment, { insets }: Show): void {
  easel.compose(moment, insets);
  if (moment.caption) paintCaption(easel, moment);
}

/** The first frame, to show what the video will be. It rejects if the browser could not make that. */
export async function poster(easel: Easel, order: VideoOrder): Promise<Picture> {
  const { codecFor } = await import("./recorder.ts");
  const show = await showOf(easel, order);
  const moment = show.at(0);
  await codecFor(order.container, moment.camera.screen);
  await easel.approach(moment);
  finish(easel, moment, show);
  return { ...(await pngOf(easel.canvas)), seconds: show.seconds };
}

export async function video(easel: Easel, order: VideoOrder): Promise<Picture> {
  const { record } = await import("./recorder.ts");
  const show = await showOf(easel, order);
  const frames = Math.max(1, Math.round(show.seconds * FRAMES_A_SECOND));
  const { width, height } = show.at(0).camera.screen;
  Object.assign(easel.canvas, { width, height });
  const file = await record(easel.canvas, order.container, frames, FRAMES_A_SECOND, async (frame) => {
    const moment = show.at(frame / FRAMES_A_SECOND);
    easel.effort.onProgress(shareOf(frame, frames));
    await (frame === 0 ? easel.approach(moment) : easel.expose(moment));
    finish(easel, moment, show);
  });
  return { file, extension: order.container, width, height, seconds: frames / FRAMES_A_SECOND };
}
