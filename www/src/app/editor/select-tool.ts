/** Making, resizing and moving a selection with the pointer, and drawing it. */

import type { Point, Rect } from "../../sim/types.ts";
import type { Camera } from "../../view/camera.ts";
import type { Layer } from "../../view/layer.ts";
import { outlineOf, pointOf } from "../../view/outline.ts";
import type { Drag, Pointer, Tool } from "../../view/tool.ts";
import { dragEdit } from "./drag.ts";
import type { Editor } from "./editor.ts";
import { contains, landing, lastCell, samePoint, sizeText, spanning } from "./rects.ts";

/** How far outside its edge a pointer takes hold of the selection, in CSS pixels. */
const REACH: Record<string, number> = { mouse: 7, pen: 10, touch: 20 };
const SMALLEST_FRAME = 2;
const HANDLE_RADIUS = 4;
/** Less room than this between corner handles leaves out the handle in the middle. */
const ROOM_FOR_HANDLE = 40;

/** On each axis, -1 holds the first edge, 1 the last, and 0 neither. Holding no edge moves the cells. */
type Grip = readonly [x: number, y: number];

function gripOf(rect: Rect, camera: Camera, { at, cell, event }: Pointer): Grip | null {
  const reach = REACH[event.pointerType];
  if (reach === undefined) return contains(rect, cell) ? [0, 0] : null;
  const along = (position: number, start: number, length: number): number | null => {
    if (position < start - reach || position > start + length + reach) return null;
    // A small selection keeps most of its inside for moving.
    const inset = Math.min(reach, length / 8);
    return position < start + inset ? -1 : position > start + length - inset ? 1 : 0;
  };
  const box = camera.uprightBox(rect);
  const [x, y] = [along(camera.upright(at).x, box.x, box.width), along(at.y, box.y, box.height)];
  return x === null || y === null ? null : [x, y];
}

function cursorOf(grip: Grip | null): string {
  if (!grip) return "crosshair";
  const [x, y] = grip;
  if (x && y) return x === y ? "nwse-resize" : "nesw-resize";
  return x ? "ew-resize" : y ? "ns-resize" : "move";
}

/** `point`, moved as far as the pointer has since it was pressed. */
function carried(point: Point, press: Pointer, now: Pointer): Point {
  return { x: point.x + now.cell.x - press.cell.x, y: point.y + now.cell.y - press.cell.y };
}

function create(editor: Editor, press: Pointer): Drag {
  editor.select(null);
  return {
    move({ cell }: Pointer): void {
      if (editor.selection || !samePoint(cell, press.cell)) editor.select(spanning(press.cell, cell));
    },
  };
}

function resize(editor: Editor, rect: Rect, [x, y]: Grip, press: Pointer): Drag {
  const last = lastCell(rect);
  const fixed = { x: x < 0 ? last.x : rect.x, y: y < 0 ? last.y : rect.y };
  const held = { x: x < 0 ? rect.x : last.x, y: y < 0 ? rect.y : last.y };
  return {
    move(pointer: Pointer): void {
      const to = carried(held, press, pointer);
      editor.select(spanning(fixed, { x: x ? to.x : held.x, y: y ? to.y : held.y }));
    },
  };
}

function move(editor: Editor, start: Rect, press: Pointer): Drag {
  const { app } = editor;
  let rect = start;
  editor.drag = {};
  const drag = dragEdit(
    app,
    press,
    (pointer) => landing(app.stage.state.camera, start, carried(start, press, pointer)),
    async (to) => {
      // A key can end the selection, or its work, while the pointer is down.
      if (!editor.selection) return;
      const from = rect;
      rect = { ...rect, ...to };
      try {
        await editor.follow(app.stage.request("moveSelection", { rect: from, to }));
      } catch (error) {
        rect = from;
        throw error;
      }
    },
  );
  return {
    ...drag,
    release(...pointer): void {
      drag.release?.(...pointer);
      editor.drag = null;
      editor.changed();
    },
  };
}

export function selectTool(editor: Editor): Tool {
  let grip: Grip | null = null;
  const hover = (pointer: Pointer | null): void => {
    grip = pointer && editor.selection && gripOf(editor.selection, editor.app.stage.state.camera, pointer);
  };
  return {
    get cursor(): string {
      return cursorOf(grip);
    },
    hover,
    press(pointer: Pointer): Drag {
      hover(pointer);
      const rect = editor.selection;
      if (!rect || !grip) return create(editor, pointer);
      return grip.some(Boolean) ? resize(editor, rect, grip, pointer) : move(editor, rect, pointer);
    },
  };
}

/** The edge of `rect`, never so small that it cannot be seen. */
export function frameOf(camera: Camera, rect: Rect): Path2D {
  const { x, y, width, height } = camera.rectToScreen(rect);
  if (Math.max(width, height) >= SMALLEST_FRAME) return outlineOf(camera, rect);
  const speck = new Path2D();
  speck.rect(x, y, SMALLEST_FRAME, SMALLEST_FRAME);
  return speck;
}

/** Tints and outlines `rect`. */
export function paintFrame(context: CanvasRenderingContext2D, camera: Camera, rect: Rect, colour: string): void {
  const frame = frameOf(camera, rect);
  context.fillStyle = context.strokeStyle = colour;
  context.globalAlpha = 0.12;
  context.fill(frame);
  context.globalAlpha = 1;
  context.lineWidth = 1.5;
  context.stroke(frame);
}

export function selectionLayer(editor: Editor): Layer {
  return (context, { camera, theme }) => {
    const rect = editor.selection;
    if (!rect) return;
    paintFrame(context, camera, rect, theme.accent);
    context.font = "600 11px system-ui, sans-serif";
    context.textAlign = "center";
    const text = sizeText(rect);
    // The size goes under the middle of as much of the bottom edge as is near the screen.
    const [left, right] = [pointOf(camera, rect, 0, 1), pointOf(camera, rect, 1, 1)];
    const x = (Math.max(left.x, -99) + Math.min(right.x, camera.width + 99)) / 2;
    const [width, y] = [context.measureText(text).width + 12, left.y + 10];
    context.beginPath();
    context.roundRect(x - width / 2, y, width, 18, 5);
    context.fill();
    context.fillStyle = theme.background;
    context.fillText(text, x, y + 13);
    if (editor.toolName !== "select") return;
    const box = camera.uprightBox(rect);
    const stops = (length: number): number[] => (length < ROOM_FOR_HANDLE ? [0, 1] : [0, 0.5, 1]);
    for (const across of stops(box.width)) {
      for (const down of stops(box.height)) {
        if (across === 0.5 && down === 0.5) continue;
        const handle = pointOf(camera, rect, across, down);
        context.beginPath();
        context.arc(handle.x, handle.y, HANDLE_RADIUS, 0, 2 * Math.PI);
        context.fill();
        context.stroke();
      }
    }
  };
}
