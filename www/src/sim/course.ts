/** Where something that moves steadily is at any generation. The page aims its camera by this, and the worker its frames. */

import type { Point, Rect, Viewport } from "./types.ts";

/** It is at `start` at `generation`, and moves by `step` in each `period`. */
export interface Course {
  readonly generation: bigint;
  readonly start: Point;
  readonly step: Point;
  readonly period: bigint;
}

/** A camera that keeps to `course`, and was last aimed for this generation. */
export interface Pursuit {
  readonly course: Course;
  readonly aimedAt: bigint;
}

/** A cell, and the share of a cell by which the course has gone further. */
interface Place extends Point {
  readonly beyond: { readonly x: number; readonly y: number };
}

/** On a bounded `grid`, what leaves by one edge comes back by the opposite one. */
export function placeOn(course: Course, generation: bigint, grid: Rect | null): Place {
  const { period } = course;
  const along = (start: bigint, step: bigint, edge = 0n, length = 0n): [bigint, number] => {
    const travel = step * (generation - course.generation);
    const rest = modulo(travel, period);
    const place = start + (travel - rest) / period;
    return [length && step ? edge + modulo(place - edge, length) : place, Number(rest) / Number(period)];
  };
  const [x, beyondX] = along(course.start.x, course.step.x, grid?.x, grid?.width);
  const [y, beyondY] = along(course.start.y, course.step.y, grid?.y, grid?.height);
  return { x, y, beyond: { x: beyondX, y: beyondY } };
}

/** Where the camera that asked for `viewport` will be once it hears of `generation`. */
export function pursued(
  viewport: Viewport,
  { course, aimedAt }: Pursuit,
  generation: bigint,
  grid: Rect | null,
): Viewport {
  const [from, to] = [placeOn(course, aimedAt, grid), placeOn(course, generation, grid)];
  const shift = BigInt(viewport.scale);
  return { ...viewport, x: viewport.x + ((to.x - from.x) >> shift), y: viewport.y + ((to.y - from.y) >> shift) };
}

function modulo(value: bigint, divisor: bigint): bigint {
  return ((value % divisor) + divisor) % divisor;
}
