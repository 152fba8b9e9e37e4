/**
 * Paints square cells and the grid lines. `rich/shapes.ts` adds other shapes, and a bounded grid's border.
 *
 * The last frame is placed by the present camera, so a pan or a zoom shows at once, before the
 * worker has answered. While the camera is still, only what changed is painted again.
 */

import type { DatedFrame, Rect } from "../sim/types.ts";
import { type Camera, clamp, type ScreenRect } from "./camera.ts";
import type { Theme } from "./layer.ts";
import type { Shader } from "./shading.ts";
import { contextOf, type Retouch, Sheet } from "./sheet.ts";

/** Grid lines fade in between these zooms. */
const GRID_FADE = [4, 10] as const;
const BOLD_EVERY = 10n;
/** A frame that would be stretched past this many pixels says nothing about the view. */
const LARGEST_STRETCH = 1e6;

export interface Backdrop {
  readonly camera: Camera;
  readonly theme: Theme;
  /** Every tenth is bolder, unless they are `even`. */
  readonly gridLines: boolean | "even";
  readonly border: Rect | null;
}

/** From 0 to 1. */
export function gridStrength({ zoom }: Camera): number {
  return clamp((zoom - GRID_FADE[0]) / (GRID_FADE[1] - GRID_FADE[0]), 0, 1);
}

export class Painter {
  protected readonly context: CanvasRenderingContext2D;
  protected readonly sheet = new Sheet();
  protected colours: { shader: Shader; theme: Theme; palette: Uint32Array } | null = null;
  #painted: Backdrop | null = null;
  /** Blocks of the sheet that the canvas does not show yet. */
  #changes: ScreenRect[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = contextOf(canvas);
    canvas.addEventListener("contextrestored", () => {
      this.#painted = null;
    });
  }

  take(frame: DatedFrame, shader: Shader, theme: Theme, retouch?: Retouch): void {
    if (this.colours?.shader !== shader || this.colours.theme !== theme) {
      this.colours = { shader, theme, palette: shader.palette(theme) };
    }
    const changes = this.sheet.update(frame, shader, this.colours.palette, retouch);
    if (changes) this.#changes.push(...changes);
    else this.#painted = null;
  }

  /** Pass the same backdrop object for as long as nothing in it changes. */
  paint(backdrop: Backdrop): void {
    const { width, height } = backdrop.camera.screen;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const place = this.#place(backdrop.camera);
    if (backdrop !== this.#painted) {
      this.#paintArea({ x: 0, y: 0, width, height }, place, backdrop);
    } else if (place) {
      for (const change of this.#changes) this.#paintArea(this.areaOf(change, place, backdrop), place, backdrop);
    }
    this.#painted = backdrop;
    this.#changes = [];
  }

  /** The device pixels that show some blocks of the sheet. */
  protected areaOf(blocks: ScreenRect, place: ScreenRect, _backdrop: Backdrop): ScreenRect {
    const size = place.width / this.sheet.canvas.width;
    const [x, y] = [Math.floor(place.x + blocks.x * size), Math.floor(place.y + blocks.y * size)];
    return { x, y, width: Math.ceil(blocks.width * size) + 1, height: Math.ceil(blocks.height * size) + 1 };
  }

  /** Where the sheet lies on the canvas, in device pixels, before any lean or stretch. */
  #place(camera: Camera): ScreenRect | null {
    if (!this.sheet.viewport) return null;
    const { x, y, width, height, scale } = this.sheet.viewport;
    const corner = camera.toDevice({ x: x << BigInt(scale), y: y << BigInt(scale) });
    const size = camera.cellSize * 2 ** scale;
    const place = { ...corner, width: width * size, height: height * size };
    return Object.values(place).every((pixels) => Math.abs(pixels) < LARGEST_STRETCH) ? place : null;
  }

  #paintArea(area: ScreenRect, place: ScreenRect | null, backdrop: Backdrop): void {
    const context = this.context;
    context.save();
    context.beginPath();
    context.rect(area.x, area.y, area.width, area.height);
    context.clip();
    this.paintCells(area, place, backdrop);
    if (backdrop.gridLines) this.paintGridLines(area, backdrop);
    if (backdrop.border) this.paintBorder?.(backdrop.border, backdrop);
    context.restore();
  }

  protected paintCells({ x, y, width, height }: ScreenRect, place: ScreenRect | null, backdrop: Backdrop): void {
    const { context } = this;
    const opaque = [0, 255].every((shade) => (this.colours?.palette[shade] ?? 0) >>> 24 === 255);
    if (!opaque) context.clearRect(x, y, width, height);
    const covered =
      place &&
      place.x <= x &&
      place.y <= y &&
      place.x + place.width >= x + width &&
      place.y + place.height >= y + height;
    context.fillStyle = backdrop.theme.background;
    if (!covered) context.fillRect(x, y, width, height);
    context.imageSmoothingEnabled = false;
    if (place) context.drawImage(this.sheet.canvas, place.x, place.y, place.width, place.height);
  }

  protected paintBorder?(grid: Rect, backdrop: Backdrop): void;

  protected paintGridLines(area: ScreenRect, { camera, theme, gridLines }: Backdrop): void {
    const context = this.context;
    const strength = gridStrength(camera);
    if (strength === 0) return;
    const { cellSize, visible } = camera;
    const corner = camera.toDevice(visible);
    const thickness = Math.max(1, Math.floor(camera.screen.ratio * 0.75));
    context.fillStyle = theme.grid;
    for (const axis of ["x", "y"] as const) {
      const end = Math.min(area[axis] + (axis === "x" ? area.width : area.height), LARGEST_STRETCH);
      let index = Math.max(0, Math.floor((area[axis] - corner[axis]) / cellSize));
      const phase = Number(visible[axis] % BOLD_EVERY);
      for (let at = corner[axis] + index * cellSize; at < end; at += cellSize, index += 1) {
        context.globalAlpha = strength * (gridLines === true && (phase + index) % Number(BOLD_EVERY) === 0 ? 1 : 0.55);
        if (axis === "x") context.fillRect(at, area.y, thickness, area.height);
        else context.fillRect(area.x, at, area.width, thickness);
      }
    }
  }
}
