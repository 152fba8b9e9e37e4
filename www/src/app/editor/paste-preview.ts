/** Draws the pending paste. The worker rasterises it, so the cost follows the screen and not the cells. */

import { unpackDensities } from "../../sim/frame.ts";
import type { Frame, Rect, Viewport } from "../../sim/types.ts";
import { type Camera, clamp } from "../../view/camera.ts";
import type { Layer } from "../../view/layer.ts";
import type { Editor } from "./editor.ts";
import { sameRect } from "./rects.ts";
import { frameOf, paintFrame } from "./select-tool.ts";

/** A picture's edges lie on multiples of this many blocks, so that most moves need no new one. */
const ALIGNMENT = 256n;
/** The least opacity of a block that has a live cell, out of 255. */
const FAINTEST = 110;

interface Picture {
  readonly shape: Rect;
  readonly viewport: Viewport;
  readonly frame: Frame | null;
  /** The frame as plain squares of one colour, once it has been painted so. */
  tinted?: { readonly colour: string; readonly image: HTMLCanvasElement };
}

/** The blocks of a paste that are on the screen, counted from its top left. */
function visiblePart(rect: Rect, { visible, scale }: Camera): Viewport {
  const span = (first: bigint, length: bigint, size: bigint): [bigint, number] => {
    const block = (cell: bigint): bigint => (clamp(cell, 0n, size - 1n) >> BigInt(scale)) & -ALIGNMENT;
    return [block(first), Number(block(first + length) + ALIGNMENT - block(first))];
  };
  const [x, width] = span(visible.x - rect.x, visible.width, rect.width);
  const [y, height] = span(visible.y - rect.y, visible.height, rect.height);
  return { x, y, width, height, scale };
}

function cellsOf({ x, y, width, height, scale }: Viewport): Rect {
  const cells = (blocks: bigint | number): bigint => BigInt(blocks) << BigInt(scale);
  return { x: cells(x), y: cells(y), width: cells(width), height: cells(height) };
}

function tinted(frame: Frame | null, { width, height }: Viewport, colour: string): HTMLCanvasElement {
  const mask = new ImageData(width, height);
  const densities = frame ? unpackDensities(frame, new Uint8Array(width * height)) : [];
  for (let index = 0; index < densities.length; index++) {
    const density = densities[index];
    if (density) mask.data[index * 4 + 3] = FAINTEST + density;
  }
  const image = Object.assign(document.createElement("canvas"), { width, height });
  const context = image.getContext("2d") as CanvasRenderingContext2D;
  context.putImageData(mask, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillStyle = colour;
  context.fillRect(0, 0, width, height);
  return image;
}

export function pasteLayer({ paste, app: { stage } }: Editor): Layer {
  let picture: Picture | null = null;
  let { look } = stage.state;
  let waiting = false;
  const fetchPicture = async (shape: Rect, viewport: Viewport): Promise<void> => {
    waiting = true;
    // A paste that has just ended, or whose worker has died, has nothing to draw.
    const frame = await stage.request("drawPaste", viewport).catch(() => null);
    picture = { shape, viewport, frame };
    waiting = false;
    stage.repaintLayers();
  };

  return (context, { camera, theme, preview }) => {
    const { shape } = paste;
    // A change of rule changes the states of the paste.
    if (picture?.shape !== shape || look !== stage.state.look) [picture, look] = [null, stage.state.look];
    if (!shape) return;
    const rect = paste.placed(shape);
    // A picture counts from the shape's origin, which among triangles can be a cell to the left of its frame.
    const sheet = { ...rect, x: rect.x - shape.x, width: rect.width + shape.x };
    const viewport = visiblePart(sheet, camera);
    const isCurrent =
      picture?.viewport.scale === viewport.scale && sameRect(cellsOf(picture.viewport), cellsOf(viewport));
    if (!isCurrent && !waiting) void fetchPicture(shape, viewport);

    context.setLineDash([5, 4]);
    if (paste.mode === "copy") {
      [context.fillStyle, context.globalAlpha] = [theme.background, 0.8];
      context.fill(frameOf(camera, rect));
    }
    paintFrame(context, camera, rect, theme.accent);
    if (!picture) return;
    [context.imageSmoothingEnabled, context.globalAlpha] = [false, 0.75];
    if (preview) {
      if (picture.frame) preview(context, picture.frame, sheet);
      return;
    }
    const colour = theme.accent;
    if (picture.tinted?.colour !== colour)
      picture.tinted = { colour, image: tinted(picture.frame, picture.viewport, colour) };
    const part = cellsOf(picture.viewport);
    const box = camera.rectToScreen({ ...part, x: sheet.x + part.x, y: sheet.y + part.y });
    context.drawImage(picture.tinted.image, box.x, box.y, box.width, box.height);
  };
}
