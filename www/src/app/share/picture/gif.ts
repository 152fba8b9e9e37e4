/** Animated GIFs. The page paints each frame, and the core packs it. */

import type { Rect } from "../../../sim/types.ts";
import { clamp } from "../../../view/camera.ts";
import { cameraOver } from "./cameras.ts";
import type { Easel, Shot } from "./easel.ts";
import { type Picture, shareOf } from "./picture.ts";
import { ceilDivide, MOST_USUAL_FRAMES, planTake, type Scope, type Take, type Timing } from "./take.ts";

/** The length of a film that is no loop, and how long it goes on after its last figure has come or gone. */
const USUAL_FRAMES = 120n;
const AFTERMATH = 20n;

/** The generations that play repeats. */
export interface Round {
  readonly start: bigint;
  readonly length: bigint;
}

export interface GifOrder extends Scope, Omit<Timing, "start"> {
  readonly size: number;
  /** Milliseconds a frame. */
  readonly delay: number;
  readonly round: Round | null;
}

/** The work's loop decides the length, or else the figures that are still to come or go. */
function timingOf(easel: Easel, { frames, step, round }: GifOrder): Timing {
  const start = round?.start ?? easel.state.status.generation;
  const turns = easel.figures.all.flatMap(({ from, until }) => [from ?? 0n, until ?? 0n]);
  const reach = MOST_USUAL_FRAMES * (step ?? 1n) - AFTERMATH;
  const lastTurn = turns.reduce((last, turn) => (turn > last && turn - start <= reach ? turn : last), start);
  if (round) {
    const least = ceilDivide(round.length, MOST_USUAL_FRAMES);
    const stride = step ?? (frames === null ? least : 1n);
    return { start, step: stride, frames: frames ?? Number(clamp(ceilDivide(round.length, stride), 1n, 10_000n)) };
  }
  if (frames !== null || lastTurn === start) return { start, frames, step };
  const needed = ceilDivide(lastTurn - start + AFTERMATH, step ?? 1n);
  return { start, step, frames: Number(clamp(needed, USUAL_FRAMES, MOST_USUAL_FRAMES)) };
}

/** Whether the cells in view are the same after a round as before it. */
async function closes({ copy }: Easel, { start, length }: Round, { camera }: Shot, area: Rect): Promise<boolean> {
  const [x, y] = [area.x >> BigInt(camera.scale), area.y >> BigInt(camera.scale)];
  const blocks = (cells: bigint): number => Number((cells - 1n) >> BigInt(camera.scale)) + 1;
  const viewport = { x, y, width: blocks(area.width), height: blocks(area.height), scale: camera.scale };
  const [before, after] = await Promise.all(
    [start, start + length].map((generation) => copy.request("shoot", { generation, viewport })),
  );
  return !!before?.data.every((byte, index) => byte === after?.data[index]);
}

/** Paints the cells of any frame, and says which of the frames before the first lead up to it with their trails. */
interface Script {
  readonly lead: number;
  expose(frame: number): Promise<void>;
}

function scriptOf(easel: Easel, take: Take, round: Round | null, seamless: boolean): Script {
  const { frames, start, step } = take;
  const { camera } = take.shot(0);
  if (take.travel) {
    // Every round is the same, so a later one stands for the first, and has the trails of those before it.
    const later = Math.ceil(easel.memory / frames) * frames;
    return { lead: easel.memory, expose: (frame) => easel.expose(take.shot(frame + later)) };
  }
  const expose = (frame: number): Promise<void> => {
    const age = step * BigInt(frame);
    const generation =
      start + (round && (seamless || age > 0n) ? ((age % round.length) + round.length) % round.length : age);
    return easel.expose({ generation, camera }, start + age);
  };
  const past = Number(clamp((start - easel.earliest) / step, 0n, BigInt(easel.memory)));
  return { lead: seamless ? easel.memory : past, expose };
}

export async function gif(easel: Easel, order: GifOrder): Promise<Picture> {
  const { size, delay, round } = order;
  const timing = timingOf(easel, order);
  const inRound = round && timing.step && Number(ceilDivide(round.length, timing.step));
  // Later rounds cover no more than the first.
  const surveyed = inRound && timing.frames ? { ...timing, frames: Math.min(timing.frames, inRound) } : timing;
  const take = await planTake(easel, order, surveyed, (area) => cameraOver(area, easel.state.camera.lattice, size));
  const frames = timing.frames ?? take.frames;
  const isWhole = round && order.frames === null && take.step * BigInt(frames) === round.length;
  const seamless = isWhole ? await closes(easel, round, take.shot(0), take.area) : take.travel !== null;
  // Bolder lines would jump where a travelling loop starts again.
  if (easel.gridLines && (take.travel?.x || take.travel?.y)) easel.gridLines = "even";

  const { lead, expose } = scriptOf(easel, take, round, seamless);
  const { width, height } = take.shot(0).camera.screen;
  const pieces: Blob[] = [];
  for (let frame = -lead; frame < frames; frame += 1) {
    easel.effort.onProgress(shareOf(lead + frame, lead + frames));
    await expose(frame);
    if (frame < 0) continue;
    const shot = take.shot(frame);
    easel.compose(
      round ? { ...shot, generation: round.start + ((shot.generation - round.start) % round.length) } : shot,
    );
    pieces.push(
      await easel.copy.request("addToGif", { image: easel.context.getImageData(0, 0, width, height), delay }),
    );
  }
  pieces.push(await easel.copy.request("addToGif", null));
  return { file: new Blob(pieces, { type: "image/gif" }), extension: "gif", width, height, film: { frames, seamless } };
}
