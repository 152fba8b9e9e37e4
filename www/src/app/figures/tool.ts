/**
 * The pointer's part in making figures. A click selects the figure under it, or makes one. A drag makes one too, unless
 * it starts on the selected figure, or on another of the kind in hand: so an arrow can start at a label.
 */

import type { Point } from "../../sim/types.ts";
import { Figures } from "../../story/figures/drawing.ts";
import { figuresOn } from "../../story/figures/index.ts";
import { paint, trace } from "../../story/figures/paint.ts";
import { Placer } from "../../story/figures/place.ts";
import type { Figure } from "../../story/figures/read.ts";
import { amended, type Tag } from "../../story/tags.ts";
import { clamp, type ScreenPoint } from "../../view/camera.ts";
import type { Layer } from "../../view/layer.ts";
import type { Drag, Pointer, Tool } from "../../view/tool.ts";
import { lastCell, samePoint } from "../editor/rects.ts";
import type { Board } from "./board.ts";
import { figureOf, isTint, keyOf, moved, plus, positionOf, withPoints } from "./edits.ts";
import { askText } from "./forms.ts";
import { areaAt } from "./ships.ts";

/** In CSS pixels: how near a pointer must come, how far it must go to be dragging, and the length of a clicked arrow. */
const REACH = { touch: 18, other: 7 };
const SLOP = 4;
const CLICKED_LENGTH = 44;
const HANDLE = 6;
/** These have no colour in the theme. */
const TINTS: Record<string, string> = { dye: "tomato", envelope: "dodgerblue" };

/** A point of the selected figure that can be dragged, and the figure's points once it has moved by so much. */
interface Handle {
  readonly at: ScreenPoint;
  pull(by: Point): Point[];
}

function distanceToPath(at: ScreenPoint, points: readonly ScreenPoint[], closed: boolean): number {
  let least = Infinity;
  let from = (closed ? points.at(-1) : points[0]) ?? at;
  for (const to of points) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const share = clamp(((at.x - from.x) * dx + (at.y - from.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    least = Math.min(least, Math.hypot(from.x + share * dx - at.x, from.y + share * dy - at.y));
    from = to;
  }
  return least;
}

/** Counts the sides that a ray to the left crosses. */
function encloses(corners: readonly ScreenPoint[], { x, y }: ScreenPoint): boolean {
  const crossed = corners.filter((to, index) => {
    const from = corners.at(index - 1) ?? to;
    return from.y > y !== to.y > y && from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y) < x;
  });
  return crossed.length % 2 === 1;
}

function handlesOf(figure: Figure, placer: Placer): Handle[] {
  const { kind, points } = figure;
  if (kind === "label") return [];
  if (kind !== "box") {
    return placer.points(figure).map((at, index) => ({
      at,
      pull: (by) => points.map((point, own) => (own === index ? plus(point, by) : point)),
    }));
  }
  const [first, last = first] = points;
  const corner = (turn: number): Point => ({ x: (turn % 3 === 0 ? first : last).x, y: (turn < 2 ? first : last).y });
  return placer
    .corners(figure)
    .map((at, turn) => ({ at, pull: (by) => [plus(corner(turn), by), corner((turn + 2) % 4)] }));
}

export function colourFor(kind: string, colour: string | undefined): string | undefined {
  return colour ?? TINTS[kind];
}

export class FigurePointer implements Tool {
  /** The figure under a drag, as it would be if that ended now. */
  private draft: Tag | null = null;
  private overFigure = false;

  constructor(private readonly board: Board) {}

  get cursor(): string {
    return this.overFigure ? "move" : this.board.kind === "label" ? "text" : "crosshair";
  }

  hover(pointer: Pointer | null): void {
    this.overFigure = pointer !== null && (this.handleAt(pointer) ?? this.figureAt(pointer)) !== undefined;
  }

  press(press: Pointer): Drag {
    const { board } = this;
    const { app, selected, kind } = board;
    const handle = this.handleAt(press);
    const under = handle ? selected : this.figureAt(press);
    const held = under && (under === selected || under.tag.kind === kind || kind === "label") ? under : null;
    const start = positionOf(press.cell);
    const draftAt = (cell: Point): Tag | null => {
      const by = plus(positionOf(cell), start, -1n);
      if (held) return handle ? withPoints(held.tag, handle.pull(by)) : moved(held, by);
      return kind === "label" ? null : this.fresh([start, positionOf(cell)]);
    };
    let dragged = false;
    let draft: Tag | null = null;
    return {
      move: ({ at, cell, event }): void => {
        const isFar = event.pointerType === "keyboard" || Math.hypot(at.x - press.at.x, at.y - press.at.y) > SLOP;
        if (!dragged && (!isFar || samePoint(cell, press.cell))) return;
        if (!dragged && held) this.lift(held.tag);
        dragged = true;
        draft = draftAt(cell);
        this.draft = draft;
        app.stage.repaintLayers();
      },
      release: (): void => {
        const dropped = async (): Promise<void> => {
          await app.attempt(() =>
            draft ? board.put(held?.tag ?? null, draft, board.generation) : this.click(press, under),
          );
          if (this.draft === draft) this.draft = null;
          if (dragged && held) this.lift(null);
        };
        // The click that follows a tap would land on a dialog's backdrop and close it.
        if (!draft && press.event.pointerType === "touch") setTimeout(dropped, 80);
        else void dropped();
      },
    };
  }

  /** Shows what cannot otherwise be seen: a drag, the areas of dyes and envelopes, and the selection. */
  readonly layer: Layer = (context, { camera, theme, frame }) => {
    const { board, draft } = this;
    board.generation = frame?.generation ?? 0n;
    if (!board.active) return;
    const { generation, app } = board;
    const placer = this.placer();
    const chosen = draft ? figureOf(draft) : board.selected;
    context.setLineDash([5, 4]);
    context.lineWidth = 1.5;
    for (const figure of [...board.figures, ...(draft && chosen ? [chosen] : [])].filter(({ tag }) => isTint(tag))) {
      for (const style of [theme.text, figure.tag.color ?? theme.text]) context.strokeStyle = style;
      trace(context, placer.outline(figure), true);
      context.stroke();
    }
    context.setLineDash([]);
    if (!chosen) return;
    let labels = figuresOn(app.stage)?.drawing.labels.filter(({ figure }) => board.find(figure.tag) === chosen) ?? [];
    const isHidden = !placer.shows(chosen) || (chosen.kind === "label" && labels.length === 0);
    if ((draft || isHidden) && !isTint(chosen.tag)) {
      const always = amended(chosen.tag, { "min-zoom": "", "max-zoom": "", until: "", from: "", track: "" });
      const here = withPoints(always, placer.positions(chosen));
      const drawing = new Figures([here], context).layOut({ camera, generation, theme });
      context.globalAlpha = draft ? 1 : 0.45;
      paint(context, drawing);
      context.globalAlpha = 1;
      labels = [...drawing.labels];
    }
    [context.strokeStyle, context.fillStyle, context.lineWidth] = [theme.accent, theme.background, 2];
    for (const { x, y, width, height } of labels) {
      context.beginPath();
      context.roundRect(x - 3, y - 3, width + 6, height + 6, 9);
      context.stroke();
    }
    for (const { at } of handlesOf(chosen, placer)) {
      context.beginPath();
      context.arc(at.x, at.y, HANDLE, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
  };

  private placer(): Placer {
    const { camera, status } = this.board.app.stage.state;
    return new Placer(camera, this.board.generation, status);
  }

  private lift(tag: Tag | null): void {
    const key = tag && keyOf(tag);
    figuresOn(this.board.app.stage)?.hide((other) => key !== null && keyOf(other) === key);
  }

  /** A dye takes the cells that are there now, and an envelope starts now. */
  private fresh(points: readonly Point[]): Tag {
    const { kind, colour, generation } = this.board;
    const tag = withPoints({ kind }, points);
    const now = `${generation}`;
    return amended(tag, {
      color: colourFor(kind, colour),
      from: isTint(tag) ? now : "",
      until: kind === "dye" ? now : "",
    });
  }

  private async click({ cell, at }: Pointer, under: Figure | null | undefined): Promise<void> {
    const { board } = this;
    const { app, kind, selected, generation } = board;
    // Where an arrow starts is just where its label belongs.
    const [tail] = under?.kind === "arrow" && under !== selected ? this.placer().points(under) : [];
    const isAtTail = kind === "label" && tail && samePoint(app.stage.state.camera.cellAt(tail), cell);
    if (under && !isAtTail) {
      if (under !== selected) board.select(under.tag);
      if (under.kind === "label" && (kind === "label" || under === selected)) await askText(board, under.tag);
    } else if (kind === "label") {
      await askText(board, this.fresh([positionOf(cell)]));
    } else if (selected) {
      board.select(null);
    } else if (kind === "arrow" || kind === "line") {
      const { camera } = app.stage.state;
      const length = Math.max(CLICKED_LENGTH, 2 * camera.zoom);
      const from = camera.cellAt({ x: at.x - length, y: at.y - (kind === "arrow" ? length : 0) });
      await board.put(null, this.fresh([from, cell].map(positionOf)), generation);
    } else {
      const area = await areaAt(app, cell);
      await board.put(null, this.fresh([area, lastCell(area)].map(positionOf)), generation);
    }
  }

  private reach({ event }: Pointer): number {
    // The cell cursor stands on cells' middles, and a box's edge runs between them.
    const forKeys = event.pointerType === "keyboard" ? 0.75 * this.board.app.stage.state.camera.zoom : 0;
    return event.pointerType === "touch" ? REACH.touch : REACH.other + forKeys;
  }

  private handleAt(pointer: Pointer): Handle | undefined {
    const { selected } = this.board;
    const away = ({ at }: Handle): number => Math.hypot(at.x - pointer.at.x, at.y - pointer.at.y);
    const handles = selected ? handlesOf(selected, this.placer()) : [];
    return handles.filter((handle) => away(handle) <= this.reach(pointer) + 2).sort((a, b) => away(a) - away(b))[0];
  }

  private figureAt(pointer: Pointer): Figure | undefined {
    const { board } = this;
    const { at, cell } = pointer;
    const label = figuresOn(board.app.stage)?.drawing.labels.find(
      ({ x, y, width, height }) => at.x >= x - 2 && at.x <= x + width + 2 && at.y >= y - 2 && at.y <= y + height + 2,
    );
    if (label) return board.find(label.figure.tag);
    const [placer, { selected }] = [this.placer(), board];
    let [nearest, least]: [Figure | undefined, number] = [undefined, this.reach(pointer)];
    for (const figure of board.figures) {
      if (!placer.shows(figure) && figure !== selected && !isTint(figure.tag)) continue;
      if (figure.kind === "label") {
        const [point] = placer.points(figure);
        const isNear = point && Math.hypot(point.x - at.x, point.y - at.y) < 64;
        if (isNear && samePoint(board.app.stage.state.camera.cellAt(point), cell)) return figure;
        continue;
      }
      const away = distanceToPath(at, placer.outline(figure), figure.closed);
      if (away <= least) [nearest, least] = [figure, away];
    }
    return nearest ?? (selected?.closed && encloses(placer.outline(selected), at) ? selected : undefined);
  }
}
