/** Checks what scripts pass to the methods that read and write cells, and shapes what they get back. */

import { problem } from "../problems/problem.ts";
import type { Area, Cell, PasteOptions } from "../published.ts";
import { toCount, toInteger } from "./count.ts";
import type { Point, Rect } from "./types.ts";

export function toPoint(x: number | bigint, y: number | bigint): Point {
  return { x: toInteger(x, "x"), y: toInteger(y, "y") };
}

/** The core says whether the rule has it. */
export function toState(state: number | bigint): number {
  return Number(toCount(state, problem("the-state")));
}

export function toRect({ x, y, width, height }: Area): Rect {
  const side = (length: number | bigint): bigint => toCount(length, problem("area-side"));
  return { ...toPoint(x, y), width: side(width), height: side(height) };
}

export function toPlacement({ x = 0, y = 0, transform = [], mode = "or", advance = 0 }: PasteOptions = {}) {
  const generations = toCount(advance, problem("number-of-generations"));
  return { at: toPoint(x, y), transforms: [transform].flat(), mode, advance: generations };
}

/** `cells` has three numbers for each: its place from `origin`, and its state. It can be gone through more than once. */
export function listed({ origin, cells }: { origin: Point; cells: Float64Array }): Iterable<Cell> {
  return {
    *[Symbol.iterator]() {
      for (let at = 0; at < cells.length; at += 3) {
        const [dx = 0, dy = 0, state = 0] = cells.subarray(at, at + 3);
        yield { x: origin.x + BigInt(dx), y: origin.y + BigInt(dy), state };
      }
    },
  };
}
