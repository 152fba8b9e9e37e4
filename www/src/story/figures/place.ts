/**
 * Where figures are: among the cells at a generation, and then on the screen.
 *
 * Only distances from the camera's own cell become floats, and a shape that reaches far beyond the screen is cut
 * off before that. So a line that is 2^60 cells long still goes through the right cells.
 */

import type { Point, Status } from "../../sim/types.ts";
import type { Camera, ScreenPoint } from "../../view/camera.ts";
import { CELL, type Figure, type Fraction } from "./read.ts";

/** A shape is cut off this many CSS pixels beyond the screen, where neither its cut nor an arrow's head can show. */
const SLACK = 120;
/** A box stands this many CSS pixels clear of its cells, and is never smaller than the other number. */
const BOX_GAP = 2;
const SMALLEST_BOX = 8;
/** A shape that is larger than this many CSS pixels is cut before it becomes floats. */
const LARGE = 4096;
/** Letters that scale are not shown until they would be this many CSS pixels high. */
const FIRST_SEEN = 5;
const UNITS = Number(CELL);

/** The bounded grid, if any, and the rule, whose name says how that grid's edges are joined. */
export type Ground = Pick<Status, "grid" | "rule">;

type Wrap = ((point: Point) => Point) | null;

function floorDivide(value: bigint, divisor: bigint): bigint {
  return (value < 0n ? value - divisor + 1n : value) / divisor;
}

/** How far a figure has moved by `generation`, if no edge is in its way. */
export function travel({ track, from }: Pick<Figure, "track" | "from">, generation: bigint): Point {
  if (!track) return { x: 0n, y: 0n };
  const time = (generation - (from ?? 0n)) * CELL;
  const along = ([cells, period]: Fraction): bigint => floorDivide(cells * time, period);
  return { x: along(track[0]), y: along(track[1]) };
}

/** Brings a point back on to a torus or a Klein bottle. Null on other grids, where no spaceship keeps its course. */
function wrapper({ grid, rule }: Ground): Wrap {
  const [, shape, ...joins] = /:([TK])\d+(\*?)([+-]\d+)?,\d+(\*?)([+-]\d+)?/i.exec(rule) ?? [];
  if (!grid || !shape) return null;
  const [twistX, shiftX = "0", twistY, shiftY = "0"] = joins;
  const axis = (first: bigint, cells: bigint, twist: string | undefined, shift: string) => {
    const [start, size] = [first * CELL - CELL / 2n, cells * CELL];
    const laps = (at: bigint): bigint => (size === 0n ? 0n : floorDivide(at - start, size));
    return {
      laps,
      /** `crossings` counts the laps along the other axis, each of which may shift or mirror this one. */
      wrap(at: bigint, crossings: bigint): bigint {
        const mirrored = twist && crossings % 2n !== 0n;
        const slide = BigInt(shift) * CELL;
        const turned = mirrored ? 2n * start + size - at - slide : twist ? at : at + crossings * slide;
        return turned - laps(turned) * size;
      },
    };
  };
  const [across, down] = [axis(grid.x, grid.width, twistX, shiftX), axis(grid.y, grid.height, twistY, shiftY)];
  return ({ x, y }) => ({ x: across.wrap(x, down.laps(y)), y: down.wrap(y, across.laps(x)) });
}

/** What a figure points out: a box's middle, or an arrow's head. */
export function subjectOf({ kind, points }: Figure): Point {
  const [first, last = first] = points;
  return kind === "box" ? { x: (first.x + last.x) / 2n, y: (first.y + last.y) / 2n } : last;
}

/** A figure crosses an edge when its subject does. */
function shifted(figure: Figure, generation: bigint, wrap: Wrap): Point {
  const moved = travel(figure, generation);
  if (!figure.track || !wrap) return moved;
  const subject = subjectOf(figure);
  const { x, y } = wrap({ x: subject.x + moved.x, y: subject.y + moved.y });
  return { x: x - subject.x, y: y - subject.y };
}

/** How far a figure is, at `generation`, from where its tag puts it. */
export function shiftOf(figure: Figure, generation: bigint, ground: Ground | null): Point {
  return shifted(figure, generation, ground && wrapper(ground));
}

export function isInTime({ from, until }: Figure, generation: bigint): boolean {
  return (from === null || generation >= from) && (until === null || generation <= until);
}

export function showsAt({ minZoom, maxZoom, size }: Figure, zoom: number): boolean {
  return zoom >= minZoom && zoom <= maxZoom && (size === null || size * zoom >= FIRST_SEEN);
}

/** The cell that a position is in. */
export function cellOf({ x, y }: Point): Point {
  return { x: floorDivide(x + CELL / 2n, CELL), y: floorDivide(y + CELL / 2n, CELL) };
}

/** The part of a path on one side of a line. Where the path leaves that side, the result runs along the line. */
function cut(points: readonly Point[], closed: boolean, axis: "x" | "y", limit: bigint, side: bigint): Point[] {
  const isKept = (point: Point): boolean => point[axis] * side <= limit;
  const kept: Point[] = [];
  let last = closed ? points.at(-1) : undefined;
  for (const point of points) {
    if (last && isKept(last) !== isKept(point)) {
      const [part, whole] = [limit * side - last[axis], point[axis] - last[axis]];
      kept.push({ x: last.x + ((point.x - last.x) * part) / whole, y: last.y + ((point.y - last.y) * part) / whole });
    }
    if (isKept(point)) kept.push(point);
    last = point;
  }
  return kept;
}

/** Places figures for one picture. */
export class Placer {
  readonly #zoom: number;
  /** The cell at the centre, as a position and on the screen. */
  readonly #centre: Point;
  readonly #middle: ScreenPoint;
  readonly #wrap: Wrap;
  /** By `track`, since many figures often move together. */
  readonly #origins = new Map<string | undefined, { from: bigint | null; origin: Point }>();

  constructor(
    private readonly camera: Camera,
    private readonly generation: bigint,
    ground: Ground | null,
    /** The zoom whose figures show. */
    private readonly zoomShown = camera.zoom,
  ) {
    const { view } = camera;
    this.#zoom = view.zoom;
    this.#centre = { x: view.x * CELL, y: view.y * CELL };
    this.#middle = camera.middleOf(view);
    this.#wrap = ground && wrapper(ground);
  }

  /** How far a figure is from where its tag puts it. */
  shift(figure: Figure): Point {
    return shifted(figure, this.generation, this.#wrap);
  }

  /** Whether a figure shows in this generation and at that zoom. */
  shows(figure: Figure): boolean {
    return showsAt(figure, this.zoomShown) && isInTime(figure, this.generation);
  }

  /** Where a figure's points are among the cells. */
  positions(figure: Figure): Point[] {
    const shift = shifted(figure, this.generation, this.#wrap);
    return figure.points.map(({ x, y }) => ({ x: x + shift.x, y: y + shift.y }));
  }

  /** Where they are on the screen, which may be far off it. */
  points(figure: Figure): ScreenPoint[] {
    const origin = this.#origin(figure);
    return figure.points.map(({ x, y }) => this.#project(x - origin.x, y - origin.y));
  }

  /** A box's corners, clockwise from the top left. */
  corners(figure: Figure): ScreenPoint[] {
    const { skew, rise } = this.camera.lattice;
    const [first, origin] = [figure.points[0], this.#origin(figure)];
    const { x, y } = this.#project(first.x - origin.x, first.y - origin.y);
    const [across, down] = this.#margins(figure);
    const [right, bottom] = [figure.extent.x * this.#zoom + across, figure.extent.y * this.#zoom + down];
    const corner = (u: number, v: number): ScreenPoint => ({ x: x + u + skew * v, y: y + rise * v });
    return [corner(-across, -down), corner(right, -down), corner(right, bottom), corner(-across, bottom)];
  }

  /** A shape's outline, or as much of a large one's as is near the screen. Empty if none of it is. */
  outline(figure: Figure): ScreenPoint[] {
    if (Math.max(figure.extent.x, figure.extent.y) * this.#zoom > LARGE) return this.#cutOutline(figure);
    const points = figure.kind === "box" ? this.corners(figure) : this.points(figure);
    const { width, height } = this.camera;
    let beyond = 0b1111;
    for (const { x, y } of points) {
      beyond &= (x < -SLACK ? 1 : x > width + SLACK ? 2 : 0) | (y < -SLACK ? 4 : y > height + SLACK ? 8 : 0);
    }
    return beyond ? [] : points;
  }

  #cutOutline(figure: Figure): ScreenPoint[] {
    const { width, height, lattice } = this.camera;
    const origin = this.#origin(figure);
    let points = figure.points.map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y }));
    const [first, last] = points;
    if (figure.kind === "box" && first && last) {
      const [across = 0n, down = 0n] = this.#margins(figure).map((pixels) => this.#length(pixels));
      const [xs, ys] = [[first.x - across, last.x + across] as const, [first.y - down, last.y + down] as const];
      points = [0, 1, 2, 3].map((turn) => ({ x: xs[turn % 3 === 0 ? 0 : 1], y: ys[turn < 2 ? 0 : 1] }));
    }
    const down = (height / 2 + SLACK + this.#zoom) / lattice.rise;
    const reach = { x: this.#length(width / 2 + SLACK + this.#zoom - lattice.skew * down), y: this.#length(down) };
    for (const axis of ["x", "y"] as const) {
      for (const side of [1n, -1n]) points = cut(points, figure.closed || figure.filled, axis, reach[axis], side);
    }
    return points.map(({ x, y }) => this.#project(x, y));
  }

  /** The position, as the figure's tag counts, that is now at the centre. */
  #origin(figure: Figure): Point {
    if (!figure.track) return this.#centre;
    const known = this.#origins.get(figure.tag.track);
    if (known && known.from === figure.from) return known.origin;
    const shift = shifted(figure, this.generation, this.#wrap);
    const origin = { x: this.#centre.x - shift.x, y: this.#centre.y - shift.y };
    if (!this.#wrap) this.#origins.set(figure.tag.track, { from: figure.from, origin });
    return origin;
  }

  /** How far a box reaches beyond the middles of its outer cells, in CSS pixels before the lattice stretches them. */
  #margins({ extent }: Figure): [across: number, down: number] {
    const { name, rise } = this.camera.lattice;
    const margin = (cells: number, jut: number, stretch: number): number =>
      Math.max((0.5 + jut) * this.#zoom + BOX_GAP / stretch, (SMALLEST_BOX / stretch - cells * this.#zoom) / 2);
    // Hexagons and triangles have points that stick out of their rows and columns.
    const jut = name === "hexagonal" ? 1 / 6 : 0;
    return [margin(extent.x, name === "triangular" ? 1 / 2 : jut, 1), margin(extent.y, jut, rise)];
  }

  /** CSS pixels as a distance among the cells. From furthest out, a screen is more than a float can hold. */
  #length(pixels: number): bigint {
    return BigInt(Math.round(Math.min((pixels / this.#zoom) * UNITS, Number.MAX_VALUE / 2)));
  }

  /** Takes a distance from the centre. */
  #project(x: bigint, y: bigint): ScreenPoint {
    const { skew, rise } = this.camera.lattice;
    const [across, down] = [(Number(x) / UNITS) * this.#zoom, (Number(y) / UNITS) * this.#zoom];
    return { x: this.#middle.x + across + skew * down, y: this.#middle.y + rise * down };
  }
}
