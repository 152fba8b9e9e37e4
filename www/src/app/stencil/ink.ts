/** Has the browser draw text or a picture with a pixel for each cell, so that it looks upright on any lattice. */

import { failure } from "../../problems/problem.ts";
import type { Lattice } from "../../view/lattice.ts";
import type { Grid } from "./stencil.ts";

const MOST_SIDE = 8192;
const MOST_CELLS = 3_000_000;
/** A picture is kept no larger than this, so that trying other sizes is quick. */
export const LARGEST_PICTURE = 1024;
const LINE_HEIGHT = 1.25;

type Context = CanvasRenderingContext2D;

/** A picture, and the settings that should suit it. */
export interface Picture {
  readonly canvas: HTMLCanvasElement;
  /** Whether it is light on dark. Null if it has no plain background. */
  readonly isLight: boolean | null;
  readonly hasShades: boolean;
}

function contextOf(width: number, height: number): Context {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as Context;
  context.imageSmoothingQuality = "high";
  return context;
}

/** What `inkOf` makes of each pixel's lightness, times its opacity. */
function read(context: Context, inkOf: (lightness: number) => number): Grid<Float32Array> {
  const { width, height } = context.canvas;
  const { data } = context.getImageData(0, 0, width, height);
  const byte = (at: number): number => (data[at] as number) / 255;
  const values = new Float32Array(width * height);
  for (let at = 0; at < data.length; at += 4) {
    values[at / 4] = byte(at + 3) * inkOf(0.2126 * byte(at) + 0.7152 * byte(at + 1) + 0.0722 * byte(at + 2));
  }
  return { width, height, values };
}

/** A canvas on which a box of `across` × `down` pitches can be drawn as it is to look. */
function sheetFor({ skew, rise }: Lattice, across: number, down: number): Context {
  const height = Math.max(1, Math.ceil(down / rise));
  const width = Math.max(1, Math.ceil(across - skew * height));
  if (Math.max(width, height) > MOST_SIDE || width * height > MOST_CELLS) throw failure("stencil-too-large");
  const context = contextOf(width, height);
  context.setTransform(1, 0, -skew / rise, 1 / rise, 0, 0);
  return context;
}

export function inkOfText(text: string, size: number, bold: boolean, lattice: Lattice): Grid<Float32Array> {
  const font = `${bold ? 700 : 400} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  const ruler = Object.assign(contextOf(1, 1), { font });
  const lines = text.split("\n").map((line) => ({ line, length: ruler.measureText(line).width }));
  const [longest, pitch] = [Math.max(...lines.map(({ length }) => length)), Math.round(size * LINE_HEIGHT)];
  // Accents and flourishes reach past a letter's own box.
  const context = Object.assign(sheetFor(lattice, longest + size, pitch * lines.length + size), { font });
  for (const [row, { line, length }] of lines.entries()) {
    context.fillText(line, Math.round((size + longest - length) / 2), pitch * (row + 1));
  }
  return read(context, () => 1);
}

/** `size` is the longer side, in cells. */
export function inkOfPicture(
  { canvas }: Picture,
  size: number,
  isLight: boolean,
  lattice: Lattice,
): Grid<Float32Array> {
  const scale = size / Math.max(canvas.width, canvas.height);
  const [across, down] = [
    Math.max(1, Math.round(canvas.width * scale)),
    Math.max(1, Math.round(canvas.height * scale)),
  ];
  const context = sheetFor(lattice, across, down);
  context.drawImage(canvas, 0, 0, across, down);
  return read(context, (lightness) => (isLight ? lightness : 1 - lightness));
}

export async function decode(file: File): Promise<Picture> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    // A drawing may have no size of its own, and can be drawn at any.
    const [width, height] = [image.naturalWidth || LARGEST_PICTURE, image.naturalHeight || LARGEST_PICTURE];
    const scale = Math.min(file.type.includes("svg") ? Infinity : 1, LARGEST_PICTURE / Math.max(width, height));
    const context = contextOf(Math.ceil(width * scale), Math.ceil(height * scale));
    context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
    return { canvas: context.canvas, ...judge(context.canvas) };
  } catch {
    throw failure("unreadable-picture", { name: file.name });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Looks at a few of its pixels. The background is what its edge has. */
function judge(picture: HTMLCanvasElement): Omit<Picture, "canvas"> {
  const side = 48;
  const context = Object.assign(contextOf(side, side), { imageSmoothingEnabled: false });
  context.drawImage(picture, 0, 0, side, side);
  const [light, opaque] = [read(context, (lightness) => lightness).values, read(context, () => 1).values];
  const sum = (values: Float32Array): number => values.reduce((all, value) => all + value, 0);
  const isEdge = (_: number, at: number): boolean =>
    [at % side, Math.floor(at / side)].some((n) => n % (side - 1) === 0);
  const [edgeLight, edgeOpaque] = [sum(light.filter(isEdge)), sum(opaque.filter(isEdge))];
  const edge = edgeLight / edgeOpaque;
  const isCutOut = edgeOpaque < 2 * side;
  const shades = light.filter((value, at) => opaque[at] === 1 && value > 0.15 && value < 0.85);
  return {
    isLight: isCutOut ? sum(light) > sum(opaque) / 2 : edge > 0.15 && edge < 0.85 ? null : edge <= 0.15,
    hasShades: shades.length > sum(opaque) / 3,
  };
}
