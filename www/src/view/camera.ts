/**
 * Which cells are where on the canvas. A camera is an immutable value.
 *
 * The centre is a fixed-point BigInt, so it is exact anywhere, and only distances on the screen are
 * ever floats. A cell of one device pixel or more is a whole number of them, so cells are sharp and
 * even. The zoom that was asked for is kept too, so that small wheel steps add up.
 * Screen positions are CSS pixels from the canvas's top left.
 */

import type { Point, Rect, View, Viewport } from "../sim/types.ts";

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
    private readonly centre: Point,
    private readonly wantedZoom: number,
  ) {
    const wanted = wantedZoom * screen.ratio + wantedZoom * NUDGE;
    const smallestBlock = Math.max(1, screen.ratio / 2);
    this.cellSize = wanted >= 1 ? Math.round(wanted) : wantedZoom * screen.ratio;
    this.scale = wanted >= 1 ? 0 : Math.ceil(Math.log2(smallestBlock / wanted));
  }

  /** A camera with the middle of the view's cell at the centre of the screen. */
  static at(view: View, screen: Screen): Camera {
    const middle = (cell: bigint): bigint => (cell << FRACTION_BITS) + ONE / 2n;
    return Camera.make(screen, middle(view.x), middle(view.y), view.zoom);
  }

  private static make(screen: Screen, x: bigint, y: bigint, zoom: number): Camera {
    const centre = { x: clamp(x, -REACH, REACH), y: clamp(y, -REACH, REACH) };
    return new Camera(screen, centre, clamp(zoom, MIN_ZOOM, MAX_ZOOM));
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
    const first = this.cellAt({ x: 0, y: 0 });
    const last = this.cellAt({ x: this.width - 0.01, y: this.height - 0.01 });
    return { ...first, width: last.x - first.x + 1n, height: last.y - first.y + 1n };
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
      return {
        x: (this.centre.x + this.distance(x + 0.5 - width / 2)) >> FRACTION_BITS,
        y: (this.centre.y + this.distance(y + 0.5 - height / 2)) >> FRACTION_BITS,
      };
    }
    // Counting from where a cell is drawn means that no rounding can part a click from its picture.
    const middle = this.view;
    const corner = this.toDevice(middle);
    const cells = (pixels: number): bigint => BigInt(Math.floor(pixels / this.cellSize));
    return { x: middle.x + cells(x - corner.x), y: middle.y + cells(y - corner.y) };
  }

  /** A cell's top left corner in whole device pixels, however far off the canvas. */
  toDevice(cell: Point): ScreenPoint {
    const along = (centre: bigint, size: number, position: bigint): number => {
      const blocks = Number(((position << FRACTION_BITS) - centre) >> BigInt(this.scale));
      const pixels = (blocks / Number(ONE)) * (this.cellSize * 2 ** this.scale);
      return Math.ceil(size / 2 + pixels - 0.5);
    };
    return {
      x: along(this.centre.x, this.screen.width, cell.x),
      y: along(this.centre.y, this.screen.height, cell.y),
    };
  }

  /** A cell's top left corner. Far off the canvas it is clamped. */
  toScreen(cell: Point): ScreenPoint {
    const { x, y } = this.toDevice(cell);
    const { ratio } = this.screen;
    return { x: clamp(x, -FAR, FAR) / ratio, y: clamp(y, -FAR, FAR) / ratio };
  }

  rectToScreen(rect: Rect): ScreenRect {
    const start = this.toScreen(rect);
    const end = this.toScreen({ x: rect.x + rect.width, y: rect.y + rect.height });
    return { ...start, width: end.x - start.x, height: end.y - start.y };
  }

  resized(screen: Screen): Camera {
    return new Camera(screen, this.centre, this.wantedZoom);
  }

  /** Moves the picture right and down by so many CSS pixels. */
  panned(dx: number, dy: number): Camera {
    const { ratio } = this.screen;
    const x = this.centre.x - this.distance(dx * ratio);
    const y = this.centre.y - this.distance(dy * ratio);
    return Camera.make(this.screen, x, y, this.wantedZoom);
  }

  /** Magnifies by `factor`, keeping what is at `anchor` (or at the centre) where it is. */
  zoomed(factor: number, anchor?: ScreenPoint): Camera {
    const next = Camera.make(this.screen, this.centre.x, this.centre.y, this.wantedZoom * factor);
    if (!anchor) return next;
    const { width, height, ratio } = this.screen;
    const shift = (pixels: number): bigint => this.distance(pixels) - next.distance(pixels);
    const x = this.centre.x + shift(anchor.x * ratio - width / 2);
    const y = this.centre.y + shift(anchor.y * ratio - height / 2);
    return Camera.make(this.screen, x, y, next.wantedZoom);
  }

  /** Centres on `rect` at the same zoom. */
  centred(rect: Rect): Camera {
    const x = ((2n * rect.x + rect.width) * ONE) / 2n;
    const y = ((2n * rect.y + rect.height) * ONE) / 2n;
    return Camera.make(this.screen, x, y, this.wantedZoom);
  }

  /** Centres on `rect`, as close as shows it whole in `share` of the width and height. */
  fitted(rect: Rect, share = 0.9, maxZoom = MAX_ZOOM, minZoom = 0): Camera {
    const { width, height, ratio } = this.screen;
    const across = (share * width) / Number(rect.width);
    const down = (share * height) / Number(rect.height);
    const size = clamp(Math.min(across, down), minZoom * ratio, maxZoom * ratio);
    const { x, y } = this.centred(rect).centre;
    return Camera.make(this.screen, x, y, (size >= 1 ? Math.floor(size + NUDGE) : size) / ratio);
  }

  /** The camera that is `share` of the way to another. */
  towards(other: Camera, share: number): Camera {
    const part = BigInt(Math.round(share * Number(ONE)));
    const x = this.centre.x + ((other.centre.x - this.centre.x) * part) / ONE;
    const y = this.centre.y + ((other.centre.y - this.centre.y) * part) / ONE;
    // The view's size changes evenly, as its centre does, so what both cameras show stays in view.
    return Camera.make(this.screen, x, y, 1 / ((1 - share) / this.zoom + share / other.zoom));
  }

  /** Device pixels as a fixed-point number of cells. */
  private distance(pixels: number): bigint {
    const blocks = pixels / (this.cellSize * 2 ** this.scale);
    return BigInt(Math.round(blocks * Number(ONE))) << BigInt(this.scale);
  }
}
