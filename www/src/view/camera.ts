/**
 * Which cells are where on the canvas. A camera is an immutable value.
 *
 * The centre is a fixed-point BigInt, so it is exact anywhere, and only distances on the screen are
 * ever floats. A cell of one device pixel or more is a whole number of them, so cells are sharp and
 * even, except in a glide. The zoom that was asked for is kept too, so that small wheel steps add up.
 * Screen positions are CSS pixels from the canvas's top left. Hexagons and triangles lie as `lattice.ts` says.
 */

import type { Point, Rect, View, Viewport } from "../sim/types.ts";
import { type Lattice, locate, pointsUp, SQUARES } from "./lattice.ts";

/** The canvas's size in device pixels, and how many of them make a CSS pixel. */
export interface Screen {
  readonly width: number;
  readonly height: number;
  readonly ratio: number;
}

export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
}

export interface ScreenRect extends ScreenPoint {
  readonly width: number;
  readonly height: number;
}

export const MAX_ZOOM = 64;
const MIN_ZOOM = 2 ** -1002;
const FRACTION_BITS = 16n;
const ONE = 1n << FRACTION_BITS;
const REACH = ONE << 1000n;
/** Positions further off the canvas than this many pixels are clamped, since canvases use floats. */
const FAR = 1e6;
/** Frames start and end on multiples of this many blocks, so a small pan needs no new one. */
const ALIGNMENT = 32;
/** Keeps a zoom that has come back from far away on the same side of a rounding edge. */
const NUDGE = 1e-9;

export function clamp<T extends number | bigint>(value: T, low: T, high: T): T {
  return value < low ? low : value > high ? high : value;
}

export class Camera {
  /** A frame has one value for each block of 2^scale cells a side. */
  readonly scale: number;
  /** Device pixels a cell. */
  readonly cellSize: number;

  private constructor(
    readonly screen: Screen,
    readonly lattice: Lattice,
    private readonly centre: Point,
    private readonly wantedZoom: number,
    sharp = true,
  ) {
    const wanted = wantedZoom * screen.ratio + wantedZoom * NUDGE;
    const smallestBlock = Math.max(1, screen.ratio / 2);
    this.cellSize = sharp && wanted >= 1 ? Math.round(wanted) : wantedZoom * screen.ratio;
    this.scale = wanted >= 1 ? 0 : Math.ceil(Math.log2(smallestBlock / wanted));
  }

  /** A camera with the middle of the view's cell at the centre of the screen. */
  static at(view: View, screen: Screen, lattice = SQUARES): Camera {
    const middle = (cell: bigint): bigint => (cell << FRACTION_BITS) + ONE / 2n;
    return new Camera(screen, lattice, view, 1).moved(middle(view.x), middle(view.y), view.zoom);
  }

  private moved(x: bigint, y: bigint, zoom = this.wantedZoom, sharp = true): Camera {
    const centre = { x: clamp(x, -REACH, REACH), y: clamp(y, -REACH, REACH) };
    return new Camera(this.screen, this.lattice, centre, clamp(zoom, MIN_ZOOM, MAX_ZOOM), sharp);
  }

  /** CSS pixels a cell, as drawn. */
  get zoom(): number {
    return this.cellSize / this.screen.ratio;
  }

  /** The canvas's width in CSS pixels. */
  get width(): number {
    return this.screen.width / this.screen.ratio;
  }

  get height(): number {
    return this.screen.height / this.screen.ratio;
  }

  get view(): View {
    const { x, y } = this.centre;
    return { x: x >> FRACTION_BITS, y: y >> FRACTION_BITS, zoom: this.zoom };
  }

  /** The cells that are wholly or partly on the canvas. */
  get visible(): Rect {
    // Rows lean to the left as they go down, so these two corners hold the first and the last column.
    const first = this.cellAt({ x: 0, y: 0 });
    const last = this.cellAt({ x: this.width - 0.01, y: this.height - 0.01 });
    const more = this.lattice === SQUARES ? 0n : 1n;
    const length = (axis: "x" | "y"): bigint => last[axis] - first[axis] + 1n + 2n * more;
    return { x: first.x - more, y: first.y - more, width: length("x"), height: length("y") };
  }

  /** The frame to ask for: the visible blocks and a margin. */
  get viewport(): Viewport {
    const shift = BigInt(this.scale);
    const margin = BigInt(Math.ceil(ALIGNMENT / (this.cellSize * 2 ** this.scale)));
    const span = (start: bigint, cells: bigint): [bigint, number] => {
      const first = ((start >> shift) - margin) & BigInt(-ALIGNMENT);
      const blocks = Number(((start + cells) >> shift) + margin + 1n - first);
      return [first, Math.ceil(blocks / ALIGNMENT) * ALIGNMENT];
    };
    const visible = this.visible;
    const [x, width] = span(visible.x, visible.width);
    const [y, height] = span(visible.y, visible.height);
    return { x, y, width, height, scale: this.scale };
  }

  cellAt(at: ScreenPoint): Point {
    const { width, height, ratio } = this.screen;
    const [x, y] = [Math.floor(at.x * ratio + NUDGE), Math.floor(at.y * ratio + NUDGE)];
    if (this.scale > 0) {
      const offset = this.offset(x + 0.5 - width / 2, y + 0.5 - height / 2);
      return { x: (this.centre.x + offset.x) >> FRACTION_BITS, y: (this.centre.y + offset.y) >> FRACTION_BITS };
    }
    // Counting from where a cell is drawn means that no rounding can part a click from its picture.
    const middle = this.view;
    const corner = this.toDevice(middle);
    const [across, down] = [(x + 0.5 - corner.x) / this.cellSize, (y + 0.5 - corner.y) / this.cellSize];
    const [column, row] = locate(this.lattice, across, down, pointsUp(this.lattice, middle));
    return { x: middle.x + BigInt(column), y: middle.y + BigInt(row) };
  }

  /** A cell's top left corner in device pixels, however far off the canvas. For a square they are whole. */
  toDevice(cell: Point): ScreenPoint {
    const along = (axis: "x" | "y"): number => {
      const blocks = Number(((cell[axis] << FRACTION_BITS) - this.centre[axis]) >> BigInt(this.scale));
      return (blocks / Number(ONE)) * (this.cellSize * 2 ** this.scale);
    };
    const { lattice, screen } = this;
    const down = along("y");
    const [x, y] = [screen.width / 2 + along("x") + lattice.skew * down, screen.height / 2 + lattice.rise * down];
    return lattice === SQUARES ? { x: Math.ceil(x - 0.5), y: Math.ceil(y - 0.5) } : { x, y };
  }

  /** A cell's top left corner. Far off the canvas it is clamped. */
  toScreen(cell: Point): ScreenPoint {
    const { x, y } = this.toDevice(cell);
    const { ratio } = this.screen;
    return { x: clamp(x, -FAR, FAR) / ratio, y: clamp(y, -FAR, FAR) / ratio };
  }

  middleOf(cell: Point): ScreenPoint {
    const { x, y } = this.toScreen(cell);
    return { x: x + (this.zoom * (1 + this.lattice.skew)) / 2, y: y + (this.zoom * this.lattice.rise) / 2 };
  }

  /** How far to the right the rows lean at this height on the screen, from where they are at its centre. */
  lean(y: number): number {
    return ((y - this.height / 2) * this.lattice.skew) / this.lattice.rise;
  }

  /** Where a point would be if the rows did not lean. */
  upright({ x, y }: ScreenPoint): ScreenPoint {
    return { x: x - this.lean(y), y };
  }

  /** Where `rect` would be if the rows did not lean. */
  uprightBox({ x, y, width, height }: Rect): ScreenRect {
    const row = this.view.y;
    const column = (x: bigint): number => this.upright(this.toScreen({ x, y: row })).x;
    const [left, top] = [column(x), this.toScreen({ x, y }).y];
    return { x: left, y: top, width: column(x + width) - left, height: this.toScreen({ x, y: y + height }).y - top };
  }

  /** The upright box round `rect`. */
  rectToScreen(rect: Rect): ScreenRect {
    const { x, y, width, height } = this.uprightBox(rect);
    const [top, bottom] = [this.lean(y), this.lean(y + height)];
    return { x: x + bottom, y, width: width + top - bottom, height };
  }

  resized(screen: Screen): Camera {
    return new Camera(screen, this.lattice, this.centre, this.wantedZoom);
  }

  /** The same view of another lattice. */
  on(lattice: Lattice): Camera {
    return lattice === this.lattice ? this : new Camera(this.screen, lattice, this.centre, this.wantedZoom);
  }

  /** Moves the picture right and down by so many CSS pixels. */
  panned(dx: number, dy: number): Camera {
    const { x, y } = this.offset(dx * this.screen.ratio, dy * this.screen.ratio);
    return this.moved(this.centre.x - x, this.centre.y - y);
  }

  /** Magnifies by `factor`, keeping what is at `anchor` (or at the centre) where it is. */
  zoomed(factor: number, anchor?: ScreenPoint): Camera {
    const { x, y } = this.centre;
    const next = this.moved(x, y, this.wantedZoom * factor);
    if (!anchor) return next;
    const { width, height, ratio } = this.screen;
    const [dx, dy] = [anchor.x * ratio - width / 2, anchor.y * ratio - height / 2];
    const [before, after] = [this.offset(dx, dy), next.offset(dx, dy)];
    return next.moved(x + before.x - after.x, y + before.y - after.y);
  }

  /** Centres on `rect` at the same zoom. */
  centred(rect: Rect): Camera {
    return this.moved(((2n * rect.x + rect.width) * ONE) / 2n, ((2n * rect.y + rect.height) * ONE) / 2n);
  }

  /** Centres on `rect`, as close as shows it whole in `share` of the width and height. */
  fitted(rect: Rect, share = 0.9, maxZoom = MAX_ZOOM, minZoom = 0): Camera {
    const { width, height, ratio } = this.screen;
    const { skew, rise, jut } = this.lattice;
    const across = (share * width) / (Number(rect.width) - skew * Number(rect.height) + jut[0]);
    const down = (share * height) / (rise * Number(rect.height) + jut[1]);
    const size = clamp(Math.min(across, down), minZoom * ratio, maxZoom * ratio);
    const { x, y } = this.centred(rect).centre;
    return this.moved(x, y, (size >= 1 ? Math.floor(size + NUDGE) : size) / ratio);
  }

  /** The camera that is `share` of the way to another. A `zoom` that is given is not rounded, so a glide has no steps. */
  towards(other: Camera, share: number, zoom?: number): Camera {
    const part = BigInt(Math.round(share * Number(REACH)));
    const x = this.centre.x + ((other.centre.x - this.centre.x) * part) / REACH;
    const y = this.centre.y + ((other.centre.y - this.centre.y) * part) / REACH;
    // The view's size changes evenly, as its centre does, so what both cameras show stays in view.
    return this.moved(x, y, zoom ?? 1 / ((1 - share) / this.zoom + share / other.zoom), !zoom);
  }

  /** A move in device pixels as one in fixed-point cells. */
  private offset(dx: number, dy: number): Point {
    const cells = (pixels: number): bigint => {
      const blocks = pixels / (this.cellSize * 2 ** this.scale);
      return BigInt(Math.round(blocks * Number(ONE))) << BigInt(this.scale);
    };
    const down = dy / this.lattice.rise;
    return { x: cells(dx - this.lattice.skew * down), y: cells(down) };
  }
}
