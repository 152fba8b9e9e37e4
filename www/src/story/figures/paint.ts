/** Paints laid-out figures on any 2D context whose units are CSS pixels. */

import type { ScreenPoint } from "../../view/camera.ts";
import { type Drawing, type Lettering, TAIL_SPREAD } from "./drawing.ts";
import { fontOf } from "./lettering.ts";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** How far a halo reaches to each side. */
export const HALO = 1.5;
/** The opacity of a shape's shading. */
export const SHADE = 0.2;
export const PLATE_RADIUS = 6;
export const LEADER_WIDTH = 1.5;
/** Among more shapes than this, halos would only hide the cells, and they are more than half of the work. */
const MOST_HALOS = 300;

export function trace(context: Context, points: readonly ScreenPoint[], closed: boolean): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  if (closed) context.closePath();
}

/** Paints the shapes, and no labels. */
export function paintShapes(context: Context, { shapes, halo }: Drawing): void {
  const isFew = shapes.length <= MOST_HALOS;
  context.save();
  context.lineJoin = isFew ? "round" : "bevel";
  context.lineCap = isFew ? "round" : "butt";
  context.strokeStyle = halo;
  for (const { figure, points, head } of isFew ? shapes : []) {
    context.lineWidth = figure.thickness + 2 * HALO;
    trace(context, points, figure.closed);
    context.stroke();
    context.lineWidth = 2 * HALO;
    trace(context, head ?? [], true);
    context.stroke();
  }
  let inHand = "";
  for (const { figure, points, head, colour } of shapes) {
    if (colour !== inHand) [context.strokeStyle, context.fillStyle, inHand] = [colour, colour, colour];
    context.lineWidth = figure.thickness;
    trace(context, points, figure.closed);
    if (figure.filled) {
      context.globalAlpha = SHADE;
      context.fill();
      context.globalAlpha = 1;
    }
    context.stroke();
    if (!head) continue;
    trace(context, head, true);
    context.fill();
  }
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

function paintLabels(context: Context, { labels, halo }: Drawing): void {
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
  for (const label of labels) {
    context.font = fontOf(label.typeface);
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
