/** Finds how far a label's plate must stand from its cell, in order not to cover the small object that the cell is in. */

import { densityAt } from "../../sim/frame.ts";
import type { Frame, Point } from "../../sim/types.ts";

/** An object that reaches more rows than this from the cell is no small one, and a plate has to cover some of it. */
export const MOST_ROWS = 4;
/** The columns that are looked at, from the cell's. */
const COLUMNS = [-2, -1, 0, 1, 2];

/** Whether `frame` says which cells round this one are alive. */
export function showsCell({ viewport: { x, y, width, height, scale } }: Frame, cell: Point): boolean {
  return scale === 0 && cell.x >= x && cell.y >= y && cell.x - x < width && cell.y - y < height;
}

/** The rows that the object has above the cell, and below it. Null if no live cell touches it. */
export function rowsRound(frame: Frame, cell: Point): [above: number, below: number] | null {
  const { viewport } = frame;
  const [column, row] = [Number(cell.x - viewport.x), Number(cell.y - viewport.y)];
  const isAlive = (x: number, y: number): boolean =>
    x >= 0 && y >= 0 && x < viewport.width && y < viewport.height && densityAt(frame, x, y) > 0;
  const hasCells = (down: number, columns = COLUMNS): boolean =>
    columns.some((across) => isAlive(column + across, row + down));
  const reach = (side: number): number => {
    let last = 0;
    // One empty row does not end an object.
    for (let rows = 1; rows <= last + 2 && last <= MOST_ROWS; rows += 1) if (hasCells(side * rows)) last = rows;
    return last > MOST_ROWS ? 0 : last;
  };
  return [-1, 0, 1].some((down) => hasCells(down, [-1, 0, 1])) ? [reach(-1), reach(1)] : null;
}
