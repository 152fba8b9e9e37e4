/**
 * Where figures are: among the cells at a generation, and then on the screen.
 *
 * Only distances from the camera's own cell become floats, and what reaches far beyond the screen is cut off before
 * that. So a line that is 2^60 cells long still goes through the right cells.
 */

import type { Point, Rect, Status } from "../../sim/types.ts";
import type { Camera, ScreenPoint } from "../../view/camera.ts";
import { CELL, type Figure, type Fraction } from "./read.ts";

/** A shape is cut off this many CSS pixels beyond the screen, where neither its cut nor an arrow's head can show. */
const SLACK = 120;
/** A box stands this many CSS pixels clear of its cells, and is never smaller than the other number. */
const BOX_GAP = 2;
const SMALLEST_BOX = 8;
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

function isInTime({ from, until }: Figure, generation: bigint): boolean {
  return (from === null || generation >= from) && (until === null || generation <= until);
}

/** The cell that a position is in. */
export function cellOf({ x, y }: Point): Point {
  return { x: floorDivide(x + CELL / 2n, CELL), y: floorDivide(y + CELL / 2n, CELL) };
}

/** The cells that the figures of a generation reach, leaving out the room for labels' texts. */
export function boundsOf(figures: readonly Figure[], generation: bigint, ground: Ground | null = null): Rect | null {
  const wrap = ground && wrapper(ground);
  const cells = figures.flatMap((figure) => {
    const shift = shifted(figure, generation, wrap);
    const points = isInTime(figure, generation) ? figure.points : [];
    return points.map(({ x, y }) => cellOf({ x: x + shift.x, y: y + shift.y }));
  });
  if (cells.length === 0) return null;
  const span = (axis: "x" | "y"): [bigint, bigint] => {
    const sorted = cells.map((cell) => cell[axis]).sort((a, b) => Number(a - b));
    const [first = 0n, last = 0n] = [sorted[0], sorted.at(-1)];
    return [first, last - first + 1n];
  };
  const [[x, width], [y, height]] = [span("x"), span("y")];
  return { x, y, width, height };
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
  /** How far from there, along each axis, a shape may reach before it is cut off. */
  readonly #reach: Point;
  readonly #wrap: Wrap;

  constructor(
    private readonly camera: Camera,
    private readonly generation: bigint,
    ground: Ground | null,
  ) {
    const { view, lattice } = camera;
    this.#zoom = view.zoom;
    this.#centre = { x: view.x * CELL, y: view.y * CELL };
    this.#middle = camera.middleOf(view);
    const down = (camera.height / 2 + SLACK + view.zoom) / lattice.rise;
    this.#reach = {
      x: this.#length(camera.width / 2 + SLACK + view.zoom - lattice.skew * down),
      y: this.#length(down),
    };
    this.#wrap = ground && wrapper(ground);
  }

  /** Whether a figure shows in this generation and at this zoom. */
  shows(figure: Figure): boolean {
    return this.#zoom >= figure.minZoom && this.#zoom <= figure.maxZoom && isInTime(figure, this.generation);
  }

  /** Where a label points, or where any other figure's points are. They may be far off the screen. */
  points(figure: Figure): ScreenPoint[] {
    return this.#fromCentre(figure, figure.points).map(this.#project);
  }

  /** A box's corners, clockwise from the top left. */
  corners(figure: Figure): ScreenPoint[] {
    return this.#fromCentre(figure, this.#corners(figure)).map(this.#project);
  }

  /** Where a figure's points are among the cells. */
  positions(figure: Figure): Point[] {
    const shift = shifted(figure, this.generation, this.#wrap);
    return figure.points.map(({ x, y }) => ({ x: x + shift.x, y: y + shift.y }));
  }

  /** As much of a shape's outline as is on or near the screen. */
  outline(figure: Figure): ScreenPoint[] {
    let points = this.#fromCentre(figure, figure.kind === "box" ? this.#corners(figure) : figure.points);
    const reach = this.#reach;
    const [left, top] = [-reach.x, -reach.y];
    if (points.some(({ x, y }) => x < left || x > reach.x || y < top || y > reach.y)) {
      for (const axis of ["x", "y"] as const) {
        for (const side of [1n, -1n]) points = cut(points, figure.closed || figure.filled, axis, reach[axis], side);
      }
    }
    return points.map(this.#project);
  }

  #fromCentre(figure: Figure, points: readonly Point[]): Point[] {
    let { x, y } = this.#centre;
    if (figure.track) {
      const shift = shifted(figure, this.generation, this.#wrap);
      [x, y] = [x - shift.x, y - shift.y];
    }
    return points.map((point) => ({ x: point.x - x, y: point.y - y }));
  }

  #corners({ points: [first, last = first] }: Figure): Point[] {
    const { name, rise } = this.camera.lattice;
    // Hexagons and triangles have points that stick out of their rows and columns.
    const [jutX, jutY] = name === "hexagonal" ? [1 / 6, 1 / 6] : name === "triangular" ? [1 / 2, 0] : [0, 0];
    const margin = (span: bigint, jut: number, stretch: number): bigint => {
      const pitch = this.#zoom * stretch;
      const pixels = Math.max((0.5 + jut) * pitch + BOX_GAP, (SMALLEST_BOX - (Number(span) / UNITS) * pitch) / 2);
      return this.#length(pixels / stretch);
    };
    const [across, down] = [margin(last.x - first.x, jutX, 1), margin(last.y - first.y, jutY, rise)];
    const [left, top, right, bottom] = [first.x - across, first.y - down, last.x + across, last.y + down];
    return [
      { x: left, y: top },
      { x: right, y: top },
      { x: right, y: bottom },
      { x: left, y: bottom },
    ];
  }

  /** CSS pixels as a distance among the cells. From furthest out, a screen is more than a float can hold. */
  #length(pixels: number): bigint {
    return BigInt(Math.round(Math.min((pixels / this.#zoom) * UNITS, Number.MAX_VALUE / 2)));
  }

  readonly #project = ({ x, y }: Point): ScreenPoint => {
    const { skew, rise } = this.camera.lattice;
    const [across, down] = [(Number(x) / UNITS) * this.#zoom, (Number(y) / UNITS) * this.#zoom];
    return { x: this.#middle.x + across + skew * down, y: this.#middle.y + rise * down };
  };
}
