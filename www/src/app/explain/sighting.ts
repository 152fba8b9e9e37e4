/** Where the objects of a census are at any other generation, if nothing disturbs them. */

import { type Course, placeOn } from "../../sim/course.ts";
import type { Census, Species } from "../../sim/findings.ts";
import type { Rect } from "../../sim/types.ts";
import type { Camera, ScreenRect } from "../../view/camera.ts";

/** One object of a census. */
export interface Sighting {
  readonly census: Census;
  readonly species: Species;
  readonly index: number;
}

/** A box of whole cells, and the share of a cell by which a spaceship has gone further. */
interface Position {
  readonly box: Rect;
  readonly beyond: { readonly x: number; readonly y: number };
}

const NUMBERS_AN_OBJECT = 6;
const MARGIN = 4n;
const SMALLEST_OUTLINE = 10;
const OUTLINE_GAP = 3;

export function sightings(census: Census, species: Species): Sighting[] {
  return Array.from({ length: species.count }, (_, index) => ({ census, species, index }));
}

/** The course of an object's top left corner. */
export function courseOf({ census, species, index }: Sighting): Course {
  const [left = 0n, top = 0n, , , dx = 0n, dy = 0n] = Array.from(numbersOf(species, index), BigInt);
  const start = { x: census.origin.x + left, y: census.origin.y + top };
  return { generation: census.generation, start, step: { x: dx, y: dy }, period: species.period };
}

export function positionOf(object: Sighting, generation: bigint, grid: Rect | null): Position {
  const [, , width = 0, height = 0] = numbersOf(object.species, object.index);
  const { x, y, beyond } = placeOn(courseOf(object), generation, grid);
  return { box: { x, y, width: BigInt(width), height: BigInt(height) }, beyond };
}

/** The box round some objects at `generation`, with a margin. */
export function boxRound(objects: readonly Sighting[], generation: bigint, grid: Rect | null): Rect | undefined {
  const boxes = objects.map((object) => positionOf(object, generation, grid).box);
  const span = (start: "x" | "y", size: "width" | "height"): [bigint, bigint] => {
    let [low, high] = [boxes[0]?.[start] ?? 0n, boxes[0]?.[start] ?? 0n];
    for (const box of boxes) {
      if (box[start] < low) low = box[start];
      if (box[start] + box[size] > high) high = box[start] + box[size];
    }
    return [low - MARGIN, high - low + 2n * MARGIN];
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return boxes.length ? { x, y, width, height } : undefined;
}

/** A quick test that rules out most of the objects that are not in `area`. */
export function mayBeIn({ origin }: Census, area: Rect): (object: Sighting) => boolean {
  const [left, top] = [Number(area.x - origin.x), Number(area.y - origin.y)];
  const [right, bottom] = [left + Number(area.width), top + Number(area.height)];
  return ({ species, index }) => {
    const [x = 0, y = 0, width = 0, height = 0] = numbersOf(species, index);
    return species.speed !== null || (x + width >= left && x <= right && y + height >= top && y <= bottom);
  };
}

/** A box on the screen that leaves a gap round `box`, and can be seen at any zoom. */
export function outlineOf(camera: Camera, box: Rect): ScreenRect {
  const { x, y, width, height } = camera.rectToScreen(box);
  const gap = (size: number): number => Math.max(OUTLINE_GAP, (SMALLEST_OUTLINE - size) / 2);
  return { x: x - gap(width), y: y - gap(height), width: width + 2 * gap(width), height: height + 2 * gap(height) };
}

function numbersOf({ places }: Species, index: number): Float64Array {
  return places.subarray(index * NUMBERS_AN_OBJECT, (index + 1) * NUMBERS_AN_OBJECT);
}
