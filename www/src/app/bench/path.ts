/** A spaceship's path on the screen, and its lane and timing as numbers. */

import type { Track } from "../../sim/findings.ts";
import type { Camera } from "../../view/camera.ts";
import type { Scene } from "../../view/layer.ts";
import { shortCount } from "../shell/numbers.ts";

/** The least distance between two marks of the time, in CSS pixels. */
const MARK_SPACING = 90;
/** More paths than this would hide the cells. */
const MOST_PATHS = 12;

function gcd(a: bigint, b: bigint): bigint {
  return b === 0n ? (a < 0n ? -a : a) : gcd(b, a % b);
}

/**
 * Neither changes as the ship flies. The lane is its row or its column, or x − y or x + y on a diagonal. The timing is
 * the generation at which it crosses column 0, or row 0 if it flies straight up or down.
 */
export function laneAndTiming({ step, middle, period, generation }: Track): { lane: bigint; timing: bigint } {
  const unit = gcd(step.x, step.y) * (step.y < 0n ? -1n : 1n);
  const lane = step.y === 0n ? middle.y : (middle.x * step.y - middle.y * step.x) / unit;
  const [place, pace] = step.x ? [middle.x, step.x] : [middle.y, step.y];
  // Rounding the same way on both sides of 0 keeps the timing from changing there.
  const travel = place * period;
  const rest = ((travel % pace) + pace) % pace;
  return { lane, timing: generation - (travel - rest) / pace };
}

function paintPath(context: CanvasRenderingContext2D, camera: Camera, track: Track, now: bigint): void {
  const { zoom, lattice, width, height } = camera;
  const { step, envelope, period } = track;
  const onScreen = (x: number, y: number): [number, number] => [(x + lattice.skew * y) * zoom, y * lattice.rise * zoom];
  const [dx, dy] = onScreen(Number(step.x), Number(step.y));
  const stride = Math.hypot(dx, dy);
  const across = (x: number, y: number): number => Math.abs(x * dy - y * dx) / stride;
  const breadth = across(...onScreen(Number(envelope.width), 0)) + across(...onScreen(0, Number(envelope.height)));
  const corner = camera.toScreen(envelope);
  const [halfX, halfY] = onScreen(Number(envelope.width) / 2, Number(envelope.height) / 2);
  const [x, y] = [corner.x + halfX, corner.y + halfY];

  // In pixels along the path from the ship: the stretch that can be on the screen.
  const nearest = ((width / 2 - x) * dx + (height / 2 - y) * dy) / stride;
  const reach = Math.hypot(width, height) / 2;
  const [first, last] = [nearest - reach, nearest + reach];
  if (!(Math.abs(nearest) < 1e7)) return;
  const at = (distance: number): [number, number] => [x + (dx * distance) / stride, y + (dy * distance) / stride];
  const line = (from: number, to: number, lineWidth: number, globalAlpha: number): void => {
    if (from >= to) return;
    Object.assign(context, { lineWidth, globalAlpha });
    context.beginPath();
    context.moveTo(...at(from));
    context.lineTo(...at(to));
    context.stroke();
  };
  line(Math.max(0, first), last, Math.max(2, breadth), 0.08);
  line(Math.max(breadth / 2, first), last, 1, 0.6);
  line(first, Math.min(-breadth / 2, last), 1, 0.22);

  const periods = 2 ** Math.max(0, Math.ceil(Math.log2(MARK_SPACING / stride)));
  const spacing = periods * stride;
  if (!Number.isFinite(periods)) return;
  context.globalAlpha = 0.9;
  for (let mark = Math.max(1, Math.ceil(first / spacing)); mark * spacing < last; mark += 1) {
    const [markX, markY] = at(mark * spacing);
    context.beginPath();
    context.arc(markX, markY, 2.5, 0, 2 * Math.PI);
    context.fill();
    // The number goes on the side that the line leaves free.
    const text = shortCount(now + BigInt(mark) * BigInt(periods) * period);
    context.fillText(text, markX + 6, markY + (dx * dy < 0 ? 14 : -6));
  }
}

/** Each moving track as a band, with the generations at which the ship will be further along it. */
export function paintPaths(
  context: CanvasRenderingContext2D,
  scene: Scene,
  tracks: readonly Track[],
  now: bigint,
): void {
  context.strokeStyle = context.fillStyle = scene.theme.accent;
  context.font = "600 11px system-ui, sans-serif";
  const moving = tracks.filter(({ speed }) => speed);
  if (moving.length <= MOST_PATHS) for (const track of moving) paintPath(context, scene.camera, track, now);
}
