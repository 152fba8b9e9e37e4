/**
 * Draws large cells pixel by pixel: hexagons, triangles, and icons.
 *
 * A pitch is a whole number of pixels, so a line of pixels repeats after one cell, or after two triangles. Geometry is
 * worked out for one period of each line, and the rest is looking up shades. So the cost follows the screen alone.
 */

import { clamp, type ScreenPoint, type ScreenRect } from "../camera.ts";
import { type Lattice, locate } from "../lattice.ts";

/** What is drawn, in device pixels. */
export interface Drawing {
  readonly lattice: Lattice;
  readonly pitch: number;
  /** Where the first cell's corner is, and whether that cell points up. */
  readonly origin: ScreenPoint;
  readonly up: boolean;
  /** A byte a cell, in rows of `columns`. Beyond them is shade 0. */
  readonly shades: Uint8Array;
  readonly columns: number;
  readonly palette: Uint32Array;
  /** A shade's icon, of `pitch` pixels a side, if cells have icons. */
  readonly icon: ((shade: number) => Uint32Array) | null;
  /** Lines along the edges of hexagons and triangles. `strength` is from 0 to 1. */
  readonly lines: { readonly pixel: number; readonly strength: number; readonly thickness: number };
}

/** A pixel's cell, and the nearest edge: how many pitches away it is, and the step to the cell beyond it. */
interface Spot {
  column: number;
  row: number;
  distance: number;
  stepX: number;
  stepY: number;
}

const SINE_60 = Math.sqrt(3) / 2;

function findSpot({ lattice, up }: Drawing, across: number, down: number): Spot {
  const [column, row] = locate(lattice, across, down, up);
  const dx = across - (column + 0.5) - lattice.skew * (row + 0.5);
  const dy = down - lattice.rise * (row + 0.5);
  const side = dx < 0 ? -1 : 1;
  if (lattice.name === "hexagonal") {
    const [upright, slanted] = [0.5 - Math.abs(dx), 0.5 - Math.abs(dx) / 2 - Math.abs(dy) * SINE_60];
    if (upright < slanted) return { column, row, distance: upright, stepX: side, stepY: 0 };
    const stepY = dy < 0 ? -1 : 1;
    return { column, row, distance: slanted, stepX: (side + stepY) / 2, stepY };
  }
  if (lattice.name === "square") return { column, row, distance: Infinity, stepX: 0, stepY: 0 };
  const towardsBase = (((column + row) & 1) === 1) === up ? -1 : 1;
  const base = SINE_60 - towardsBase * dy;
  const slanted = (1 - base / lattice.rise - Math.abs(dx)) * SINE_60;
  if (base < slanted) return { column, row, distance: base, stepX: 0, stepY: towardsBase };
  return { column, row, distance: slanted, stepX: side, stepY: 0 };
}

/** The pixel that is `weight` 256ths of the way from one to another. It works on two channels at a time. */
function mix(from: number, to: number, weight: number): number {
  const rest = 256 - weight;
  const even = ((from & 0xff00ff) * rest + (to & 0xff00ff) * weight) >>> 8;
  const odd = ((from >>> 8) & 0xff00ff) * rest + ((to >>> 8) & 0xff00ff) * weight;
  return (even & 0xff00ff) | (odd & 0xff00ff00);
}

/** Fills `area` of an image that is `stride` pixels wide. */
export function rasterise(drawing: Drawing, pixels: Uint32Array, stride: number, area: ScreenRect): void {
  const { lattice, pitch, origin, shades, columns, palette, icon, lines } = drawing;
  const rows = shades.length / columns;
  const cellsAPeriod = lattice.name === "triangular" ? 2 : 1;
  const period = cellsAPeriod * pitch;
  const shadeAt = (column: number, row: number): number =>
    column >= 0 && column < columns && row >= 0 && row < rows ? (shades[row * columns + column] as number) : 0;
  const texelOf = (share: number): number => clamp(Math.floor(share * pitch), 0, pitch - 1);
  const tiles: Uint32Array[] = [];

  for (let y = area.y; y < area.y + area.height; y += 1) {
    const down = (y + 0.5 - origin.y) / pitch;
    const end = y * stride + area.x + area.width;
    for (let x = area.x; x < area.x + Math.min(period, area.width); x += 1) {
      const across = (x + 0.5 - origin.x) / pitch;
      const { column: first, row, distance, stepX, stepY } = findSpot(drawing, across, down);
      const edge = distance * pitch;
      const beyond = Math.round(256 * Math.max(0, 0.5 - edge));
      const line = Math.round(256 * lines.strength * clamp(lines.thickness / 2 + 0.5 - edge, 0, 1));
      // Icons for hexagons are drawn as if rows did not lean, so they lean with the rows.
      const inRows = down / lattice.rise;
      const texel = texelOf(inRows - row) * pitch + texelOf(across - lattice.skew * inRows - first);
      for (let at = y * stride + x, column = first; at < end; at += period, column += cellsAPeriod) {
        const shade = shadeAt(column, row);
        let pixel = (palette[shade] as number) | 0;
        if (icon !== null && shade !== 0) {
          tiles[shade] ??= icon(shade);
          pixel = (tiles[shade][texel] as number) | 0;
        } else if (icon === null && beyond > 0) {
          const other = shadeAt(column + stepX, row + stepY);
          if (other !== shade) pixel = mix(pixel, palette[other] as number, beyond);
        }
        pixels[at] = line > 0 ? mix(pixel, lines.pixel, line) : pixel;
      }
    }
  }
}
