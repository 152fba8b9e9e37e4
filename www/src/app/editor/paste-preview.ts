/** Draws the pending paste. The worker rasterises it, so the cost follows the screen and not the cells. */

import { unpackDensities } from "../../sim/frame.ts";
import type { Frame, Rect, Viewport } from "../../sim/types.ts";
import { type Camera, clamp } from "../../view/camera.ts";
import type { Layer } from "../../view/layer.ts";
import type { Editor } from "./editor.ts";
import { sameRect } from "./rects.ts";
import { paintFrame } from "./select-tool.ts";

/** A picture's edges lie on multiples of this many blocks, so that most moves need no new one. */
const ALIGNMENT = 256n;
/** The least opacity of a block that has a live cell, out of 255. */
const FAINTEST = 110;

interface Picture {
  readonly shape: Rect;
  readonly viewport: Viewport;
  readonly colour: string;
  readonly image: HTMLCanvasElement;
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
  let waiting = false;
  const fetchPicture = async (shape: Rect, viewport: Viewport, colour: string): Promise<void> => {
    waiting = true;
    // A paste that has just ended, or whose worker has died, has nothing to draw.
    const frame = await stage.request("drawPaste", viewport).catch(() => null);
    picture = { shape, viewport, colour, image: tinted(frame, viewport, colour) };
    waiting = false;
    stage.repaintLayers();
  };

  return (context, { camera, theme }) => {
    const { shape } = paste;
    if (picture?.shape !== shape) picture = null;
    if (!shape) return;
    const rect = paste.placed(shape);
    const viewport = visiblePart(rect, camera);
    const isCurrent =
      picture?.colour === theme.accent &&
      picture.viewport.scale === viewport.scale &&
      sameRect(cellsOf(picture.viewport), cellsOf(viewport));
    if (!isCurrent && !waiting) void fetchPicture(shape, viewport, theme.accent);

    context.setLineDash([5, 4]);
    if (paste.mode === "copy") {
      const box = camera.rectToScreen(rect);
      [context.fillStyle, context.globalAlpha] = [theme.background, 0.8];
      context.fillRect(box.x, box.y, box.width, box.height);
    }
    paintFrame(context, camera, rect, theme.accent);
    if (!picture) return;
    const part = cellsOf(picture.viewport);
    const box = camera.rectToScreen({ ...part, x: rect.x + part.x, y: rect.y + part.y });
    [context.imageSmoothingEnabled, context.globalAlpha] = [false, 0.75];
    context.drawImage(picture.image, box.x, box.y, box.width, box.height);
  };
}
