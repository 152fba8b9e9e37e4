/**
 * Lays figures out for a picture, in CSS pixels. It needs no document.
 *
 *     const figures = new Figures([...labelTags(notes.labels), ...tags], context);
 *     paint(context, figures.layOut({ camera, generation, theme, status }));
 *
 * Keep one `Figures` for all the frames of a film: it remembers where its labels were, so that they hold still.
 */

import type { DatedFrame } from "../../sim/types.ts";
import { type Camera, clamp, type ScreenPoint, type ScreenRect } from "../../view/camera.ts";
import type { Insets } from "../../view/framing.ts";
import type { Theme } from "../../view/layer.ts";
import { readColour } from "../colours.ts";
import type { Tag } from "../tags.ts";
import { arrange, type Claim, CROWD, MOST_SHOWN, TAIL } from "./arrange.ts";
import { rowsRound, showsCell } from "./headroom.ts";
import { type Ink, inkFor } from "./inks.ts";
import { type Block, type Ruler, setText, TYPEFACE, type Typeface } from "./lettering.ts";
import { type Ground, Placer, subjectOf } from "./place.ts";
import { type Figure, Nonsense, readFigure } from "./read.ts";

/** Labels keep this many CSS pixels from the frame's edge. */
const MARGIN = 4;
/** Letters that scale are kept between these heights. */
const SMALLEST_LETTERS = 11;
const LARGEST_LETTERS = 22;
/** A spaceship's edge strays up to this many rows from a steady course. */
const WOBBLE = 0.75;
/** Half the width of a plate's tail. */
export const TAIL_SPREAD = 5;

export interface Sight {
  readonly camera: Camera;
  readonly generation: bigint;
  readonly theme: Theme;
  /** With it, moving figures go round a torus. */
  readonly status?: Ground | null;
  /** What labels keep clear of. */
  readonly insets?: Insets | undefined;
  readonly obstacles?: readonly ScreenRect[] | undefined;
  /** The cells, so that a plate does not cover the object that it names. */
  readonly frame?: DatedFrame | null;
  /** The zoom whose figures show, if that is not the camera's. */
  readonly zoomShown?: number;
  readonly typeface?: Typeface;
}

/** An arrow, a line, a box or a polygon. */
export interface Shape {
  readonly figure: Figure;
  readonly points: readonly ScreenPoint[];
  /** An arrow's solid triangle. */
  readonly head: readonly ScreenPoint[] | null;
  readonly colour: string;
}

/** A label: its lines are centred in its box. */
export interface Lettering extends ScreenRect, Block {
  readonly figure: Figure;
  readonly colour: string;
  /** The colour of its box. Null for bare letters, which have a halo instead. */
  readonly plate: string | null;
  /** From the box's edge towards the label's point: a plate's small triangle, or a line for a label that had to move. */
  readonly pointer: {
    readonly kind: "tail" | "leader";
    readonly from: ScreenPoint;
    readonly to: ScreenPoint;
    readonly colour: string;
  } | null;
}

export interface Drawing {
  readonly shapes: readonly Shape[];
  readonly labels: readonly Lettering[];
  /** The colour that sets lines and bare letters off from the cells. */
  readonly halo: string;
}

/** A tag that was skipped, or one whose colour was, with the attribute at fault. */
export interface Fault {
  readonly tag: Tag;
  readonly attribute: string;
}

interface Label extends Claim {
  readonly figure: Figure;
  point: ScreenPoint;
  clearance: Claim["clearance"];
  /** The rows of its object above and below it. They are counted once for each revision, so that it holds still. */
  object: { readonly revision: number; readonly rows: Claim["clearance"] } | null;
  size(): Block;
}

type Tools = Ruler & Pick<CanvasFillStrokeStyles, "fillStyle">;

/** Whether any of some figures moves, and the generations at which one comes or goes. */
interface Times {
  readonly moves: boolean;
  readonly turns: readonly bigint[];
}

function timesOf(figures: readonly Figure[]): Times {
  const turns = figures.flatMap(({ from, until }) => [from ?? 0n, until === null ? 0n : until + 1n]);
  return { moves: figures.some(({ track }) => track), turns: [...new Set(turns)] };
}

/** The line stops inside the head, so that it does not blunt the point. */
function arrow(figure: Figure, from: ScreenPoint, to: ScreenPoint): Pick<Shape, "points" | "head"> {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length === 0) return { points: [from, to], head: null };
  const size = clamp(length / 2, 6, 6 + 3 * figure.thickness);
  const [dx, dy] = [((to.x - from.x) / length) * size, ((to.y - from.y) / length) * size];
  const back = (along: number, aside: number): ScreenPoint => ({
    x: to.x - along * dx - aside * dy,
    y: to.y - along * dy + aside * dx,
  });
  return { points: [from, back(Math.min(0.8, length / size), 0)], head: [to, back(1, 0.42), back(1, -0.42)] };
}

function measureObject(label: Label, { camera, status = null }: Sight, frame: DatedFrame): void {
  if (label.centred || label.object?.revision === frame.revision) return;
  // In a seamless film, the cells may be those of a later round.
  const [point = label.point] = new Placer(camera, frame.generation, status).points(label.figure);
  const cell = camera.cellAt(point);
  if (!showsCell(frame, cell)) return;
  const rows = rowsRound(frame, cell);
  const wobble = label.figure.track ? WOBBLE : 0;
  const down = (point.y - camera.middleOf(cell).y) / (camera.zoom * camera.lattice.rise);
  label.object = { revision: frame.revision, rows: rows ? [rows[0] + wobble + down, rows[1] + wobble - down] : [0, 0] };
}

/** `pitch` is the height of a row. */
function pointerOf(label: Label, box: ScreenRect, pitch: number, ink: Ink): Lettering["pointer"] {
  const { point, centred, figure } = label;
  // A label that moves names a whole spaceship. One that stays names a cell, and has a line to it if it stands off.
  const clearance = figure.track ? label.clearance[box.y < point.y ? 0 : 1] : pitch / 2;
  const [x, y] = [clamp(point.x, box.x, box.x + box.width), clamp(point.y, box.y, box.y + box.height)];
  const gap = Math.hypot(point.x - x, point.y - y);
  if (centred && gap <= TAIL) return null;
  if (!centred && Math.abs(point.x - x) <= MARGIN && y !== point.y && gap <= clearance + TAIL + 2) {
    const root = clamp(x, box.x + 2 * TAIL_SPREAD, box.x + box.width - 2 * TAIL_SPREAD);
    const to = { x: root, y: y + Math.sign(point.y - y) * TAIL_SPREAD };
    return { kind: "tail", from: { x: root, y }, to, colour: ink.plate };
  }
  // It starts a little inside a plate, whose corners are round.
  const inset = centred ? 0 : 2;
  const from = {
    x: clamp(x, box.x + inset, box.x + box.width - inset),
    y: clamp(y, box.y + inset, box.y + box.height - inset),
  };
  return { kind: "leader", from, to: point, colour: ink.letters };
}

export class Figures {
  readonly all: Figure[] = [];
  readonly faults: Fault[] = [];

  readonly #shapes: Figure[];
  /** The most important first. */
  readonly #labels: Label[];
  readonly #times: Record<"shapes" | "labels", Times>;
  readonly #pixels = new Map<string | undefined, number | null>([[undefined, null]]);
  #inks = new Map<string | undefined, Ink>();
  #theme: Theme | null = null;
  #setting = { typeface: TYPEFACE, room: 0, zoom: 1 };

  /** `tools` is any 2D context, with which to measure text and read colours. Its font and its fill are changed. */
  constructor(
    tags: readonly Tag[],
    private readonly tools: Tools,
  ) {
    for (const tag of tags) {
      const figure = readFigure(tag);
      if (figure instanceof Nonsense) this.faults.push({ tag, attribute: figure.attribute });
      else if (figure) this.#add(figure);
    }
    this.#shapes = this.all.filter(({ kind }) => kind !== "label");
    const labels = this.all.filter(({ kind }) => kind === "label");
    this.#times = { shapes: timesOf(this.#shapes), labels: timesOf(labels) };
    // If not all can show, steps of the golden ratio spread those that do over the whole list, and so over the picture.
    const turn = (index: number): number => (labels.length > MOST_SHOWN ? (index * 0.6180339887) % 1 : index);
    const weight = ({ size }: Figure): number => size ?? Number.MAX_VALUE;
    const largest = labels.length > MOST_SHOWN ? SMALLEST_LETTERS + 1 : LARGEST_LETTERS;
    // A plate above the tail of a rising arrow would cover it.
    const startOf = ({ points: [{ x, y }] }: Figure): string => `${x},${y}`;
    const tails = new Set(
      this.#shapes.filter((shape) => shape.kind === "arrow" && subjectOf(shape).y < shape.points[0].y).map(startOf),
    );
    this.#labels = labels
      .map((figure, index) => ({ figure, turn: turn(index) }))
      .sort((a, b) => weight(b.figure) - weight(a.figure) || a.turn - b.turn)
      .map(({ figure }) => this.#label(figure, largest, tails.has(startOf(figure))));
  }

  layOut(sight: Sight): Drawing {
    return { shapes: this.shapes(sight), labels: this.labels(sight), halo: sight.theme.background };
  }

  /** A value that is the same for two generations only if the shapes, or the labels, look the same in both. */
  moment(generation: bigint, part: "shapes" | "labels"): bigint | number {
    const { moves, turns } = this.#times[part];
    return moves ? generation : turns.filter((turn) => turn <= generation).length;
  }

  shapes({ camera, generation, theme, status = null, zoomShown }: Sight): Shape[] {
    const placer = new Placer(camera, generation, status, zoomShown);
    const shapes: Shape[] = [];
    for (const figure of this.#shapes) {
      const points = placer.shows(figure) ? placer.outline(figure) : [];
      const [first, last] = [points[0], points.at(-1)];
      if (!first || !last) continue;
      const outline = figure.kind === "arrow" ? arrow(figure, first, last) : { points, head: null };
      shapes.push({ figure, points: outline.points, head: outline.head, colour: this.#ink(figure, theme).line });
    }
    return shapes;
  }

  labels(sight: Sight): Lettering[] {
    const { camera, generation, theme, status = null, insets, obstacles = [], frame, typeface = TYPEFACE } = sight;
    const placer = new Placer(camera, generation, status, sight.zoomShown);
    const { width, height, zoom } = camera;
    const { top = 0, right = 0, bottom = 0, left = 0 } = insets ?? {};
    const [x, y] = [left + MARGIN, top + MARGIN];
    const room = { x, y, width: width - right - MARGIN - x, height: height - bottom - MARGIN - y };
    this.#setting = { typeface, room: room.width, zoom };
    const claims: Label[] = [];
    for (const label of this.#labels) {
      const { figure } = label;
      const [point] = placer.shows(figure) ? placer.points(figure) : [];
      // Bare letters that were pulled out from under a bar would seem to name other cells.
      const [highest, lowest] = label.centred ? [top, height - bottom] : [0, height];
      if (point && point.x >= 0 && point.y >= highest && point.x <= width && point.y <= lowest) {
        label.point = point;
        claims.push(label);
      } else label.seat = null;
    }
    const pitch = zoom * camera.lattice.rise;
    const ofCell = [pitch / 2, pitch / 2] as const;
    for (const label of claims) {
      if (frame && claims.length <= CROWD) measureObject(label, sight, frame);
      const rows = label.object?.rows;
      label.clearance = rows ? [(rows[0] + 0.5) * pitch, (rows[1] + 0.5) * pitch] : ofCell;
    }
    return Array.from(arrange(claims, room, obstacles), ([label, box]) => {
      const { figure, centred } = label;
      const ink = this.#ink(figure, theme);
      const [colour, plate] = centred ? [ink.letters, null] : [ink.onPlate, ink.plate];
      const [{ typeface, lines }, { x, y, width, height }] = [label.size(), box];
      const pointer = pointerOf(label, box, pitch, ink);
      return { figure, x, y, width, height, typeface, lines, colour, plate, pointer };
    });
  }

  #add(figure: Figure): void {
    const { tag } = figure;
    this.all.push(figure);
    if (!tag.color) return;
    if (!this.#pixels.has(tag.color)) this.#pixels.set(tag.color, readColour(tag.color, this.tools));
    if (this.#pixels.get(tag.color) === null) this.faults.push({ tag, attribute: "color" });
  }

  #ink({ tag: { color } }: Figure, theme: Theme): Ink {
    if (theme !== this.#theme) [this.#theme, this.#inks] = [theme, new Map()];
    const known = this.#inks.get(color);
    if (known) return known;
    const ink = inkFor(this.#pixels.get(color) ?? null, theme, readColour(theme.background, this.tools) ?? 0);
    this.#inks.set(color, ink);
    return ink;
  }

  /** A label measures itself again only when its letters or the frame have changed. */
  #label(figure: Figure, largest: number, hangs: boolean): Label {
    let known: { typeface: Typeface; room: number; block: Block } | null = null;
    const size = (): Block => {
      const { typeface, room, zoom } = this.#setting;
      // On a narrow screen, large letters would only break into more lines.
      const most = clamp(room / 26, SMALLEST_LETTERS, largest);
      const letters =
        figure.size === null ? typeface.size : Math.round(clamp(figure.size * zoom, SMALLEST_LETTERS, most));
      if (known?.typeface !== typeface || known.room !== room || known.block.typeface.size !== letters) {
        const own: Typeface =
          figure.size === null ? typeface : { ...typeface, size: letters, leading: 1.2, padding: [1, 0] };
        known = { typeface, room, block: setText(figure.text, own, room, this.tools) };
      }
      return known.block;
    };
    const centred = figure.size !== null;
    return { figure, point: { x: 0, y: 0 }, clearance: [0, 0], object: null, centred, hangs, seat: null, size };
  }
}
