/** Paints laid-out figures on any 2D context whose units are CSS pixels. */

import type { ScreenPoint } from "../../view/camera.ts";
import { type Drawing, type Lettering, type Shape, TAIL_SPREAD } from "./drawing.ts";
import { fontOf } from "./lettering.ts";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** How far a halo reaches to each side. */
export const HALO = 1.5;
/** The opacity of a shape's shading. */
export const SHADE = 0.2;
export const PLATE_RADIUS = 6;
export const LEADER_WIDTH = 1.5;
/** More shapes than this are drawn finely. Bold ones would hide the cells, and take a canvas several times as long. */
const MOST_BOLD = 300;

/** Adds to the path that is being made. */
function extend(context: Context, points: readonly ScreenPoint[], closed: boolean): void {
  const start = closed ? points.at(-1) : points[0];
  if (start) context.moveTo(start.x, start.y);
  for (const point of points) if (closed || point !== start) context.lineTo(point.x, point.y);
}

export function trace(context: Context, points: readonly ScreenPoint[], closed: boolean): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  if (closed) context.closePath();
}

function paintBoldly(context: Context, { shapes, halo }: Drawing): void {
  Object.assign(context, { lineJoin: "round", lineCap: "round", strokeStyle: halo });
  for (const { figure, points, head } of shapes) {
    context.lineWidth = figure.thickness + 2 * HALO;
    trace(context, points, figure.closed);
    context.stroke();
    context.lineWidth = 2 * HALO;
    trace(context, head ?? [], true);
    context.stroke();
  }
  for (const { figure, points, head, colour } of shapes) {
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: figure.thickness });
    trace(context, points, figure.closed);
    context.stroke();
    trace(context, head ?? [], true);
    context.fill();
  }
}

function paintFinely(context: Context, { shapes }: Drawing, width: number): void {
  const byColour = new Map<string, Shape[]>();
  for (const shape of shapes) byColour.get(shape.colour)?.push(shape) ?? byColour.set(shape.colour, [shape]);
  context.lineWidth = width;
  for (const [colour, alike] of byColour) {
    context.strokeStyle = colour;
    context.beginPath();
    for (const { figure, points, head } of alike) {
      extend(context, points, figure.closed);
      if (head) extend(context, head, true);
    }
    context.stroke();
  }
}

/** Paints the shapes, and no labels. Fine lines are `fineWidth` wide. */
export function paintShapes(context: Context, drawing: Drawing, fineWidth = 1): void {
  context.save();
  context.globalAlpha *= SHADE;
  for (const { points, colour } of drawing.shapes.filter(({ figure }) => figure.filled)) {
    context.fillStyle = colour;
    trace(context, points, true);
    context.fill();
  }
  context.restore();
  context.save();
  if (drawing.shapes.length > MOST_BOLD) paintFinely(context, drawing, fineWidth);
  else paintBoldly(context, drawing);
  context.restore();
}

/** The middle of each of a label's lines. */
export function linesOf({ x, y, width, lines, typeface }: Lettering): (ScreenPoint & { text: string })[] {
  const { size, leading, padding } = typeface;
  return lines.map((text, row) => ({ text, x: x + width / 2, y: y + padding[1] + (row + 0.54) * size * leading }));
}

/** The corners of a plate's tail. */
export function tailOf({ from, to }: NonNullable<Lettering["pointer"]>): ScreenPoint[] {
  // It starts just inside the plate, so that no seam shows.
  const y = from.y - Math.sign(to.y - from.y) / 2;
  return [{ x: from.x - TAIL_SPREAD, y }, { x: from.x + TAIL_SPREAD, y }, to];
}

export function paintLabels(context: Context, { labels, halo }: Drawing): void {
  context.save();
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: LEADER_WIDTH });
  for (const { pointer } of labels) {
    if (!pointer) continue;
    [context.strokeStyle, context.fillStyle] = [pointer.colour, pointer.colour];
    trace(context, pointer.kind === "tail" ? tailOf(pointer) : [pointer.from, pointer.to], false);
    if (pointer.kind === "tail") context.fill();
    else context.stroke();
  }
  [context.strokeStyle, context.lineWidth] = [halo, 2 * HALO + 1];
  let font = "";
  for (const label of labels) {
    if (font !== fontOf(label.typeface)) context.font = font = fontOf(label.typeface);
    if (label.plate) {
      context.fillStyle = label.plate;
      context.beginPath();
      context.roundRect(label.x, label.y, label.width, label.height, PLATE_RADIUS);
      context.fill();
    } else for (const { text, x, y } of linesOf(label)) context.strokeText(text, x, y);
    context.fillStyle = label.colour;
    for (const { text, x, y } of linesOf(label)) context.fillText(text, x, y);
  }
  context.restore();
}

/** Paints the shapes, and the labels over them. */
export function paint(context: Context, drawing: Drawing): void {
  paintShapes(context, drawing);
  paintLabels(context, drawing);
}
