/**
 * The painter for hexagons, triangles, icons and borders. Plain squares are left to the painter that it extends.
 *
 * Large cells are drawn in their shapes. Small ones are the sheet, leaning and stretched as the lattice is, so each
 * cell stays where it was as the view zooms out.
 */

import type { Rect } from "../../sim/types.ts";
import { type Camera, clamp, type ScreenRect } from "../camera.ts";
import { pointsUp, SHAPES_FROM } from "../lattice.ts";
import { outlineOf } from "../outline.ts";
import { type Backdrop, gridStrength, Painter } from "../painter.ts";
import type { Shader } from "../shading.ts";
import { pixelOf } from "../theme.ts";
import { ICONS_FROM } from "./icons.ts";
import { type Drawing, rasterise } from "./raster.ts";
import type { StateShader } from "./states.ts";

const isSquare = ({ lattice }: Camera): boolean => lattice.name === "square";

export class ShapePainter extends Painter {
  /** Says which shades have icons, for as long as the cells are painted with `shader`. */
  dressed: { readonly shader: Shader; readonly states: StateShader | null } | null = null;

  #image = new ImageData(1, 1);
  #border: { backdrop: Backdrop; edge: Path2D; outside: Path2D } | null = null;

  protected override areaOf(blocks: ScreenRect, place: ScreenRect, backdrop: Backdrop): ScreenRect {
    if (isSquare(backdrop.camera)) return super.areaOf(blocks, place, backdrop);
    const { skew, rise } = backdrop.camera.lattice;
    const size = place.width / this.sheet.canvas.width;
    // A cell's points reach into the blocks round it.
    const [left, top, right, bottom] = [
      blocks.x - 1,
      blocks.y - 1,
      blocks.x + blocks.width + 1,
      blocks.y + blocks.height + 1,
    ];
    const [x, y] = [Math.floor(place.x + (left + skew * bottom) * size), Math.floor(place.y + rise * top * size)];
    const width = Math.ceil(place.x + (right + skew * top) * size) - x;
    return { x, y, width, height: Math.ceil(place.y + rise * bottom * size) - y };
  }

  protected override paintCells(area: ScreenRect, place: ScreenRect | null, backdrop: Backdrop): void {
    const drawing = place && this.#drawing(place, backdrop);
    if (drawing) this.#paintLarge(drawing, area, backdrop.camera);
    else if (!place || isSquare(backdrop.camera)) super.paintCells(area, place, backdrop);
    else this.#paintSmall(area, place, backdrop);
  }

  protected override paintGridLines(area: ScreenRect, backdrop: Backdrop): void {
    if (isSquare(backdrop.camera)) super.paintGridLines(area, backdrop);
  }

  protected override paintBorder(grid: Rect, backdrop: Backdrop): void {
    const { camera, theme } = backdrop;
    if (isSquare(camera)) {
      this.#paintSquareBorder(grid, backdrop);
      return;
    }
    if (this.#border?.backdrop !== backdrop) {
      const edge = outlineOf(camera, grid);
      const outside = new Path2D(edge);
      outside.rect(0, 0, camera.width, camera.height);
      this.#border = { backdrop, edge, outside };
    }
    const { context } = this;
    context.scale(camera.screen.ratio, camera.screen.ratio);
    context.clip(this.#border.outside, "evenodd");
    Object.assign(context, { fillStyle: theme.grid, globalAlpha: 0.7 });
    context.fillRect(0, 0, camera.width, camera.height);
    // The clip leaves the half of the line that is outside the cells.
    Object.assign(context, { strokeStyle: theme.accent, globalAlpha: 1, lineWidth: 3, lineJoin: "round" });
    context.stroke(this.#border.edge);
  }

  /** Dims what is outside the grid, and draws a line just outside its cells. */
  #paintSquareBorder(grid: Rect, { camera, theme }: Backdrop): void {
    const context = this.context;
    const { width, height, ratio } = camera.screen;
    const line = Math.round(1.5 * ratio);
    const start = camera.toDevice(grid);
    const end = camera.toDevice({ x: grid.x + grid.width, y: grid.y + grid.height });
    const span = (from: number, to: number, cells: bigint, size: number): [number, number] => {
      const [low, high] = [-2 * line, size + 2 * line];
      const first = cells === 0n ? low : clamp(from, low, high);
      return [first, (cells === 0n ? high : clamp(to, low, high)) - first];
    };
    const [x, across] = span(start.x, end.x, grid.width, width);
    const [y, down] = span(start.y, end.y, grid.height, height);
    const surround = (outer: ScreenRect, colour: string, alpha: number): void => {
      context.beginPath();
      context.rect(outer.x, outer.y, outer.width, outer.height);
      context.rect(x, y, across, down);
      context.fillStyle = colour;
      context.globalAlpha = alpha;
      context.fill("evenodd");
    };
    surround({ x: 0, y: 0, width, height }, theme.grid, 0.7);
    surround({ x: x - line, y: y - line, width: across + 2 * line, height: down + 2 * line }, theme.accent, 1);
  }

  /** Null if the sheet says all that there is to say. */
  #drawing(origin: ScreenRect, { camera, theme, gridLines }: Backdrop): Drawing | null {
    const { lattice, cellSize: pitch } = camera;
    const { viewport, shades } = this.sheet;
    if (!this.colours || viewport?.scale !== 0 || pitch < SHAPES_FROM) return null;
    const { shader, palette } = this.colours;
    const states = shader === this.dressed?.shader && pitch >= ICONS_FROM ? this.dressed.states : null;
    const icons = states?.icons;
    const tileOf = (state: number, shade: number): Uint32Array =>
      icons && state > 0 ? icons.tile(state, pitch) : new Uint32Array(pitch * pitch).fill(palette[shade] as number);
    const icon = icons ? (shade: number) => tileOf(states.stateOf(shade), shade) : null;
    if (!icon && isSquare(camera)) return null;
    const grid = pixelOf(theme.grid);
    const lines = {
      pixel: grid | 0xff000000,
      strength: gridLines ? (0.8 * gridStrength(camera) * (grid >>> 24)) / 255 : 0,
      thickness: Math.max(1, Math.floor(camera.screen.ratio * 0.75)),
    };
    const up = pointsUp(lattice, viewport);
    return { lattice, pitch, origin, up, shades, columns: viewport.width, palette, icon, lines };
  }

  #paintLarge(drawing: Drawing, wanted: ScreenRect, { screen }: Camera): void {
    if (this.#image.width !== screen.width || this.#image.height !== screen.height) {
      this.#image = new ImageData(screen.width, screen.height);
    }
    const [x, y] = [clamp(wanted.x, 0, screen.width), clamp(wanted.y, 0, screen.height)];
    const width = clamp(wanted.x + wanted.width, 0, screen.width) - x;
    const height = clamp(wanted.y + wanted.height, 0, screen.height) - y;
    rasterise(drawing, new Uint32Array(this.#image.data.buffer), screen.width, { x, y, width, height });
    this.context.putImageData(this.#image, 0, 0, x, y, width, height);
  }

  #paintSmall(area: ScreenRect, place: ScreenRect, { camera }: Backdrop): void {
    const { context, sheet } = this;
    const { skew, rise } = camera.lattice;
    const size = place.width / sheet.canvas.width;
    // The element's own background shows beyond the sheet.
    context.clearRect(area.x, area.y, area.width, area.height);
    context.save();
    // Rows of less than a pixel must be blended, or some would be left out.
    context.imageSmoothingEnabled = size * rise < 1;
    context.setTransform(size, 0, skew * size, rise * size, place.x, place.y);
    context.drawImage(sheet.canvas, 0, 0);
    context.restore();
  }
}
