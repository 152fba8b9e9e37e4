/** Still pictures: of one generation, or of a strip of them side by side, each with its generation under it. */

import type { Rect } from "../../../sim/types.ts";
import { fontOf, TYPEFACE } from "../../../story/figures/lettering.ts";
import type { Camera, ScreenPoint } from "../../../view/camera.ts";
import { contextOf } from "../../../view/sheet.ts";
import { exactCount, shortCount } from "../../shell/numbers.ts";
import { t } from "../page-strings.ts";
import { cameraOver, extentOf } from "./cameras.ts";
import type { Easel, Shot } from "./easel.ts";
import { type Picture, pngOf, shareOf } from "./picture.ts";
import { cellsSvg, figuresSvg, hasTints, hex, plainSvg, SVG_TYPE, svgFile, textSvg } from "./svg.ts";
import { planTake, type Scope } from "./take.ts";

/** CSS pixels between panels, and under each for its caption. */
const GAP = 10;
const CAPTION = 24;
/** A strip that would be more than so many times as wide as its rows are high gets another row. */
const WIDEST = 8;
const CAPTION_TYPE = { ...TYPEFACE, weight: "400", size: 12 };

export interface StillOrder extends Scope {
  readonly medium: "png" | "svg";
  readonly size: number;
  /** How many generations are shown, and how far apart they are. */
  readonly panels: number;
  readonly step: bigint;
}

/** Lengths are device pixels. */
interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly camera: Camera;
  corner(panel: number): ScreenPoint;
}

function sheetOf(easel: Easel, area: Rect, { size, panels }: StillOrder): Sheet {
  const { lattice } = easel.state.camera;
  const whole = cameraOver(area, lattice, size, panels === 1 ? size : size / 2);
  if (panels === 1) return { ...whole.screen, camera: whole, corner: () => ({ x: 0, y: 0 }) };
  const [across, down] = extentOf(area, lattice);
  let rows = 1;
  while (rows < panels && Math.ceil(panels / rows) * across > WIDEST * rows * down) rows += 1;
  const columns = Math.ceil(panels / rows);
  rows = Math.ceil(panels / columns);
  const [gap = 0, caption = 0] = [GAP, CAPTION].map((pixels) => Math.round(pixels * whole.screen.ratio));
  const [widest, tallest] = [(size - gap) / columns - gap, (size - gap) / rows - caption - gap];
  const most = Math.max(across, down) * Math.min(widest / across, tallest / down);
  const camera = cameraOver(area, lattice, size, Math.max(Math.floor(most), 8));
  const [pitchX, pitchY] = [camera.screen.width + gap, camera.screen.height + caption + gap];
  const corner = (panel: number): ScreenPoint => ({
    x: gap + (panel % columns) * pitchX,
    y: gap + Math.floor(panel / columns) * pitchY,
  });
  return { width: gap + columns * pitchX, height: rows * pitchY + Math.round(gap / 2), camera, corner };
}

/** The fullest wording that fits under every panel. */
function captionsOf({ context }: Easel, shots: readonly Shot[]): string[] {
  context.font = fontOf(CAPTION_TYPE);
  const room = (shots[0]?.camera.width ?? 0) + GAP / 2;
  const wordings = [(generation: bigint) => t("generation", { generation: exactCount(generation) }), exactCount];
  const fitting = wordings.find((word) =>
    shots.every(({ generation }) => context.measureText(word(generation)).width <= room),
  );
  // Shortened, the generations of a strip would all be alike, so the later ones count on from the first.
  const [first = 0n] = shots.map(({ generation }) => generation);
  const brief = (generation: bigint): string =>
    generation === first ? shortCount(first) : `+${shortCount(generation - first)}`;
  return shots.map(({ generation }) => (fitting ?? brief)(generation));
}

interface Strip extends Sheet {
  readonly area: Rect;
  readonly shots: readonly Shot[];
  /** Empty for a single picture. */
  readonly captions: readonly string[];
}

async function png(easel: Easel, { width, height, shots, captions, corner }: Strip): Promise<Picture> {
  const { theme, effort } = easel;
  const context = contextOf(Object.assign(document.createElement("canvas"), { width, height }));
  context.fillStyle = theme.background;
  context.fillRect(0, 0, width, height);
  for (const [panel, shot] of shots.entries()) {
    effort.onProgress(shareOf(panel, shots.length));
    await easel.approach(shot);
    easel.compose(shot);
    const [{ x, y }, { screen }, caption] = [corner(panel), shot.camera, captions[panel]];
    context.drawImage(easel.canvas, x, y);
    if (caption === undefined) continue;
    const font = fontOf({ ...CAPTION_TYPE, size: CAPTION_TYPE.size * screen.ratio });
    Object.assign(context, { font, fillStyle: theme.text, strokeStyle: theme.grid });
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.strokeRect(x - 0.5, y - 0.5, screen.width + 1, screen.height + 1);
    context.fillText(caption, x + screen.width / 2, y + screen.height + (CAPTION * screen.ratio) / 2);
  }
  return pngOf(context.canvas);
}

async function svg(easel: Easel, { width, height, area, shots, captions, corner }: Strip): Promise<Picture> {
  const [only] = shots;
  if (only && shots.length === 1 && easel.figures.all.length === 0 && !hasTints(easel, only, area)) {
    const file = await plainSvg(easel, only, area, (share) => easel.effort.onProgress(shareOf(share, 1)));
    return { file: new Blob([file], { type: SVG_TYPE }), extension: "svg", width, height };
  }
  const parts: BlobPart[] = [];
  for (const [panel, shot] of shots.entries()) {
    const [{ x, y }, { camera }, caption] = [corner(panel), shot, captions[panel]];
    const { screen } = camera;
    const onProgress = (share: number): void => easel.effort.onProgress(shareOf(panel + share, shots.length));
    const size = `width="${screen.width}" height="${screen.height}"`;
    parts.push(`<g transform="translate(${x} ${y})">\n`, ...(await cellsSvg(easel, shot, area, onProgress)));
    // Labels keep clear of the cells that were last exposed.
    await easel.expose(shot);
    const figures = figuresSvg(easel.layOut(shot));
    // An inner <svg> cuts off what reaches into the next panel.
    if (figures) parts.push(`<svg ${size} viewBox="0 0 ${camera.width} ${camera.height}">\n${figures}</svg>\n`);
    if (caption !== undefined) {
      const type = { ...CAPTION_TYPE, size: CAPTION_TYPE.size * screen.ratio };
      const middle = { x: screen.width / 2, y: screen.height + (CAPTION * screen.ratio) / 2 };
      parts.push(`<rect ${size} fill="none" stroke="${hex(easel.theme.grid)}"/>\n`);
      parts.push(textSvg([{ ...middle, text: caption }], type, easel.theme.text));
    }
    parts.push("</g>\n");
  }
  return { file: svgFile(easel, width, height, parts), extension: "svg", width, height };
}

export async function still(easel: Easel, order: StillOrder): Promise<Picture> {
  const { panels: frames, step, medium } = order;
  const timing = { start: easel.state.status.generation, frames, step };
  const { area, shot } = await planTake(easel, order, timing, (area) => sheetOf(easel, area, order).camera);
  const shots = Array.from({ length: frames }, (_, panel) => shot(panel));
  const strip = { ...sheetOf(easel, area, order), area, shots, captions: frames > 1 ? captionsOf(easel, shots) : [] };
  return medium === "png" ? png(easel, strip) : svg(easel, strip);
}
