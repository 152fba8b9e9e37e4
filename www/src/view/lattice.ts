/**
 * How cells are laid out: as squares, hexagons or triangles.
 *
 * Lengths are in pitches: the distance between the middles of neighbours in a row. The point (x, y) among the cells is
 * drawn at (x + skew·y, rise·y), at every zoom, and a cell's middle is (x + ½, y + ½).
 */

import type { Status } from "../sim/types.ts";

export interface Lattice {
  readonly name: Status["lattice"];
  readonly skew: number;
  readonly rise: number;
  /** How much wider and taller a block of cells is drawn than its corners say, because of their points. */
  readonly jut: readonly [x: number, y: number];
  /** Whether the triangle at the origin points up. */
  readonly originPointsUp?: boolean;
}

/** Below this many device pixels a pitch, no shape could be made out. */
export const SHAPES_FROM = 3;

const ROOT_3 = Math.sqrt(3);

export const SQUARES: Lattice = { name: "square", skew: 0, rise: 1, jut: [0, 0] };
export const HEXAGONS: Lattice = { name: "hexagonal", skew: -0.5, rise: ROOT_3 / 2, jut: [0, ROOT_3 / 6] };
export const TRIANGLES: Lattice = { name: "triangular", skew: 0, rise: ROOT_3, jut: [1, 0] };
const TURNED_TRIANGLES: Lattice = { ...TRIANGLES, originPointsUp: true };

/** Equal lattices are one object. */
export function latticeOf({ lattice, originPointsUp }: Pick<Status, "lattice" | "originPointsUp">): Lattice {
  if (lattice === "triangular") return originPointsUp ? TURNED_TRIANGLES : TRIANGLES;
  return lattice === "hexagonal" ? HEXAGONS : SQUARES;
}

export function pointsUp(lattice: Lattice, cell: { readonly x: bigint; readonly y: bigint }): boolean {
  return ((cell.x + cell.y) % 2n !== 0n) !== !!lattice.originPointsUp;
}

/**
 * The cell at `across` and `down` pitches from some cell's corner, counted from that cell, of which `up` says whether
 * it points up. Both a click and the picture go by this.
 */
export function locate(lattice: Lattice, across: number, down: number, up: boolean): [column: number, row: number] {
  const { name, skew, rise } = lattice;
  const row = Math.floor(down / rise);
  const x = across - skew * (row + 0.5);
  const column = Math.floor(x);
  // From the middle of the brick that the point is in, each between -½ and ½.
  const [dx, dy] = [x - column - 0.5, down / rise - row - 0.5];
  if (name === "triangular") {
    const halfWidth = (((column + row) & 1) === 1) === up ? 0.5 - dy : 0.5 + dy;
    if (Math.abs(dx) > halfWidth) return [column + Math.sign(dx), row];
  } else if (name === "hexagonal" && Math.abs(dx) + 1.5 * Math.abs(dy) > 1) {
    // A corner of the brick belongs to the hexagon above or below.
    return dy < 0 ? [dx < 0 ? column - 1 : column, row - 1] : [dx < 0 ? column : column + 1, row + 1];
  }
  return [column, row];
}
