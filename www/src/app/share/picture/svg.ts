/** The parts of an SVG. The core writes the cells, and this adds their trails and dyes, the figures and the text. */

import { failure } from "../../../problems/problem.ts";
import type { Rect } from "../../../sim/types.ts";
import type { Drawing, Lettering, Shape } from "../../../story/figures/drawing.ts";
import type { Typeface } from "../../../story/figures/lettering.ts";
import { HALO, LEADER_WIDTH, linesOf, PLATE_RADIUS, SHADE, tailOf } from "../../../story/figures/paint.ts";
import type { Camera, ScreenPoint } from "../../../view/camera.ts";
import { pointsUp } from "../../../view/lattice.ts";
import { contextOf } from "../../../view/sheet.ts";
import { extentOf } from "./cameras.ts";
import { type Easel, rgbOf, type Shot } from "./easel.ts";

export const SVG_TYPE = "image/svg+xml";
/** More cells than this have the plain colours of their states. */
const MOST_TINTED = 160_000n;
const MOST_BYTES = 512 * 2 ** 20;
/** The core's limit on how large a cell is, as a share of the size, and its smallest cell that has lines round it. */
const FEWEST_CELLS = 25;
const SMALLEST_LINED = 5;
/** From the middle of a line of text down to its baseline, in ems. */
const BASELINE = 0.33;

const hexOf = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;
/** Drawing programs know fewer ways to write a colour than browsers do. */
export const hex = (colour: string): string => hexOf(rgbOf(colour));
const rounded = (length: number): number => Math.round(100 * length) / 100;
const listed = (points: readonly ScreenPoint[]): string =>
  points.map(({ x, y }) => `${rounded(x)},${rounded(y)}`).join(" ");

/** Text that stays text in XML, which has no way to write control characters. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\ufffe\uffff]/gu, " ").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function textSvg(
  lines: readonly (ScreenPoint & { text: string })[],
  type: Typeface,
  colour: string,
  more = "",
): string {
  const font = `font-family="${type.family}" font-size="${type.size}" font-weight="${type.weight}"`;
  const line = ({ x, y, text }: (typeof lines)[number]): string =>
    `<text x="${rounded(x)}" y="${rounded(y + BASELINE * type.size)}">${escaped(text)}</text>`;
  return `<g ${font} text-anchor="middle" fill="${hex(colour)}"${more}>${lines.map(line).join("")}</g>\n`;
}

function outline({ figure, points, head }: Shape, colour: string, halo: number): string {
  const fill = figure.filled && halo === 0 ? `fill="${colour}" fill-opacity="${SHADE}"` : 'fill="none"';
  const stroke = (width: number): string => `stroke="${colour}" stroke-width="${width + 2 * halo}"`;
  const line = `<${figure.closed ? "polygon" : "polyline"} points="${listed(points)}" ${fill} ${stroke(figure.thickness)}/>`;
  return `${line}${head ? `<polygon points="${listed(head)}" fill="${colour}" ${stroke(0)}/>` : ""}\n`;
}

function pointer({ pointer }: Lettering): string {
  if (!pointer) return "";
  const colour = hex(pointer.colour);
  if (pointer.kind === "tail") return `<polygon points="${listed(tailOf(pointer))}" fill="${colour}"/>\n`;
  return `<polyline points="${listed([pointer.from, pointer.to])}" stroke="${colour}" stroke-width="${LEADER_WIDTH}"/>\n`;
}

function lettering(label: Lettering, halo: string): string {
  const { x, y, width, height, plate, typeface, colour } = label;
  if (!plate)
    return textSvg(
      linesOf(label),
      typeface,
      colour,
      ` stroke="${halo}" stroke-width="${2 * HALO + 1}" paint-order="stroke"`,
    );
  const box = `<rect x="${rounded(x)}" y="${rounded(y)}" width="${width}" height="${height}" rx="${PLATE_RADIUS}" fill="${hex(plate)}"/>`;
  return box + textSvg(linesOf(label), typeface, colour);
}

/** Empty if there are none. */
export function figuresSvg({ shapes, labels, halo }: Drawing): string {
  const parts = [
    ...shapes.map((shape) => outline(shape, hex(halo), HALO)),
    ...shapes.map((shape) => outline(shape, hex(shape.colour), 0)),
    ...labels.map(pointer),
    ...labels.map((label) => lettering(label, hex(halo))),
  ];
  return parts.length > 0 ? `<g stroke-linecap="round" stroke-linejoin="round">\n${parts.join("")}</g>\n` : "";
}

/** The path of a cell whose middle is at (x, y), less `gap` pixels for the lines between cells. */
function cellPath({ lattice, cellSize }: Camera, { x, y }: ScreenPoint, up: boolean, gap: number): string {
  const side = cellSize - gap;
  if (lattice.name === "square")
    return `M${rounded(x - cellSize / 2)} ${rounded(y - cellSize / 2)}h${side}v${side}h-${side}z`;
  const [half, rise] = [side / 2, side * lattice.rise * (up ? 1 : -1)];
  const corners =
    lattice.name === "hexagonal"
      ? [
          [0, -2],
          [1, -1],
          [1, 1],
          [0, 2],
          [-1, 1],
          [-1, -1],
        ].map(([dx = 0, dy = 0]) => [dx * half, (dy * rise) / 3])
      : [
          [0, -rise / 2],
          [side, rise / 2],
          [-side, rise / 2],
        ];
  return `M${listed(corners.map(([dx = 0, dy = 0]) => ({ x: x + dx, y: y + dy })))}z`;
}

/** A path for each colour that the screen's painter gives the cells, which it may have from their past. */
async function tinted(easel: Easel, shot: Shot, area: Rect): Promise<string> {
  const { gridLines, theme, cells } = easel;
  const { camera } = shot;
  const { lattice, cellSize, screen } = camera;
  easel.gridLines = false;
  await easel.approach(shot);
  easel.gridLines = gridLines;
  const pixels = new DataView(contextOf(cells).getImageData(0, 0, screen.width, screen.height).data.buffer);
  const [background, first] = [rgbOf(theme.background), camera.middleOf(area)];
  const gap = gridLines && cellSize >= SMALLEST_LINED ? 1 : 0;
  const paths = new Map<number, string>();
  for (let row = 0; row < Number(area.height); row += 1) {
    for (let column = 0; column < Number(area.width); column += 1) {
      const x = first.x * screen.ratio + (column + lattice.skew * row) * cellSize;
      const y = first.y * screen.ratio + row * lattice.rise * cellSize;
      const pixel = pixels.getUint32(4 * (Math.floor(y) * screen.width + Math.floor(x)));
      if (pixel >>> 8 === background || (pixel & 255) === 0) continue;
      const up = pointsUp(lattice, area) === ((row + column) % 2 === 0);
      paths.set(pixel >>> 8, (paths.get(pixel >>> 8) ?? "") + cellPath(camera, { x, y }, up, gap));
    }
  }
  const edges = lattice.name === "square" ? ' shape-rendering="crispEdges"' : "";
  return `<g${edges}>\n${Array.from(paths, ([rgb, path]) => `<path fill="${hexOf(rgb)}" d="${path}"/>\n`).join("")}</g>\n`;
}

/** Whether the cells have colours from their past, and are few enough to be written one by one. */
export function hasTints({ memory, state }: Easel, { camera }: Shot, area: Rect): boolean {
  return (memory > 0 || !!state.options.dyes) && camera.scale === 0 && area.width * area.height <= MOST_TINTED;
}

/** A whole file with the cells of an area in the colours of their states. */
export async function plainSvg(
  easel: Easel,
  shot: Shot,
  area: Rect,
  onProgress: (share: number) => void,
): Promise<Blob> {
  const { lattice, cellSize } = shot.camera;
  const size = Math.ceil(Math.max(...extentOf(area, lattice), cellSize >= 1 ? FEWEST_CELLS : 0) * cellSize);
  await easel.copy.request("goTo", shot.generation);
  return easel.copy.request("svg", { ...easel.wishes("view", area), size }, { onProgress });
}

/** The cells of an area, where the shot's camera has them, in device pixels. */
export async function cellsSvg(
  easel: Easel,
  shot: Shot,
  area: Rect,
  onProgress: (share: number) => void,
): Promise<BlobPart[]> {
  const { lattice, cellSize, screen } = shot.camera;
  const tints = hasTints(easel, shot, area) ? await tinted(easel, shot, area) : "";
  const [width = 1, height = 1] = extentOf(area, lattice).map((cells) => rounded(cells * cellSize));
  const file = await plainSvg(easel, shot, area, onProgress);
  // The core's file opens with its own size, which gives way to a place in this one.
  const head = await file.slice(0, 100).text();
  const place = `x="${rounded((screen.width - width) / 2)}" y="${rounded((screen.height - height) / 2)}"`;
  return [`<svg ${place} width="${width}" height="${height}"`, file.slice(head.indexOf(" viewBox")), tints];
}

export function svgFile({ state, theme }: Easel, width: number, height: number, parts: readonly BlobPart[]): Blob {
  const { name } = state.status.notes;
  const size = `width="${width}" height="${height}"`;
  const opening = `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}">
${name && `<title>${escaped(name)}</title>\n`}<rect ${size} fill="${hex(theme.background)}"/>\n`;
  const file = new Blob([opening, ...parts, "</svg>\n"], { type: SVG_TYPE });
  if (file.size > MOST_BYTES) throw failure("svg-too-large");
  return file;
}
