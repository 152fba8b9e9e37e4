/** Paints any generation of a copy of the work, away from the screen, with the screen's own painters. */

import type { Subject } from "#wasm/boundless.js";
import type { Stage } from "../../../element/stage.ts";
import type { Client } from "../../../sim/client.ts";
import { scholarOf } from "../../../sim/scholar.ts";
import type { DatedFrame, Rect, Status } from "../../../sim/types.ts";
import { type Drawing, Figures } from "../../../story/figures/drawing.ts";
import { paint } from "../../../story/figures/paint.ts";
import { isInTime, Placer, showsAt } from "../../../story/figures/place.ts";
import { type Figure, labelTags } from "../../../story/figures/read.ts";
import { storedTags, type Tag } from "../../../story/tags.ts";
import type { Camera } from "../../../view/camera.ts";
import { Display } from "../../../view/display.ts";
import type { Insets } from "../../../view/framing.ts";
import type { Theme } from "../../../view/layer.ts";
import type { Backdrop } from "../../../view/painter.ts";
import { bytesOf } from "../../../view/rich/colours.ts";
import { agesIn, paletteOf } from "../../../view/rich/palettes.ts";
import { sameViewport } from "../../../view/shading.ts";
import { contextOf } from "../../../view/sheet.ts";
import { pixelOf } from "../../../view/theme.ts";

/** Trails need earlier generations. They are left out if the run up to those took more seconds than this. */
const LONGEST_REPLAY = 3;

/** One picture's place in time and space. */
export interface Shot {
  readonly generation: bigint;
  readonly camera: Camera;
}

/** How a long job is stopped, and says how far it is, from 0 to 1. */
export interface Effort {
  readonly signal: AbortSignal;
  readonly onProgress: (fraction: number) => void;
}

/** A computed colour as 0xRRGGBB. */
export function rgbOf(colour: string): number {
  const pixel = pixelOf(colour);
  return ((pixel & 255) << 16) | (pixel & 0xff00) | ((pixel >>> 16) & 255);
}

export class Easel {
  /** The last picture that was painted whole. */
  readonly canvas = document.createElement("canvas");
  readonly context = contextOf(this.canvas);
  readonly theme: Theme;
  readonly tags: readonly Tag[];
  readonly figures: Figures;
  /** How many frames a colour can remember. */
  readonly memory: number;
  /** The first generation that is worth going back to for trails. */
  readonly earliest: bigint;
  gridLines: Backdrop["gridLines"] = false;
  /** A story has zooms of its own, and its figures come and go with those. */
  tellsStory = false;

  readonly #display = new Display(
    document.createElement("div"),
    () => {},
    () => {},
  );
  #last: DatedFrame | null = null;
  /** For each label whose place has been in a picture, whether it has been drawn. */
  readonly #drawn = new Map<Figure, boolean>();

  /** Lends `use` an easel for the work as it is now. */
  static async lend<Result>(stage: Stage, effort: Effort, use: (easel: Easel) => Promise<Result>): Promise<Result> {
    const { generation } = await stage.request("stats", null, { signal: effort.signal });
    const { state, theme } = stage;
    const status = { ...(state.status as Status), generation };
    return scholarOf(stage.client).withCopy(effort.signal, async (copy) => {
      const easel = new Easel(copy, { ...state, status }, theme, effort);
      await easel.#display.enrich();
      return use(easel);
    });
  }

  private constructor(
    readonly copy: Pick<Client, "request">,
    readonly state: Stage["state"] & { readonly status: Status },
    theme: Theme,
    readonly effort: Effort,
  ) {
    const { status, options } = state;
    this.theme = theme;
    this.#display.restyle(theme);
    this.tags = storedTags(status.notes);
    this.figures = new Figures([...labelTags(status.notes.labels), ...this.tags], this.context);
    const palette = options.colouring === "age" ? agesIn(theme) : paletteOf(options.colouring);
    this.memory = palette ? Math.max(palette.ageing, palette.fading) + 1 : 0;
    const replay = Number(status.generation - status.timeline.start) * status.secondsPerGeneration;
    this.earliest = replay < LONGEST_REPLAY ? status.timeline.start : status.generation;
  }

  /** The cells alone, as they were last exposed. */
  get cells(): HTMLCanvasElement {
    return this.#display.canvas;
  }

  /** How many labels have had no room in what was laid out, or have needed another zoom. */
  get omitted(): number {
    return this.tellsStory ? 0 : [...this.#drawn.values()].filter((drawn) => !drawn).length;
  }

  /** Nobody can zoom a picture, so it has the figures of the screen's zoom, if those are more than its own has. */
  zoomShown({ zoom }: Camera): number {
    const count = (at: number): number => this.figures.all.filter((figure) => showsAt(figure, at)).length;
    return !this.tellsStory && count(this.state.camera.zoom) > count(zoom) ? this.state.camera.zoom : zoom;
  }

  /** What the core needs to know of a picture of this subject. */
  wishes(subject: Subject, area: Rect | null) {
    const { theme, state } = this;
    return {
      subject,
      area,
      size: 1,
      background: rgbOf(theme.background),
      cell: rgbOf(theme.cell),
      grid: this.gridLines ? rgbOf(theme.grid) : null,
      palette: state.colours && bytesOf(Uint32Array.from(state.colours, pixelOf)),
      frames: null,
      step: null,
      mayStartLater: true,
    };
  }

  /** Paints the cells. Trails take it to be generation `time`, which in a loop goes on where the generation goes back. */
  async expose({ generation, camera }: Shot, time = generation): Promise<void> {
    const { viewport } = camera;
    const { options, look, status } = this.state;
    const last = this.#last;
    this.effort.signal.throwIfAborted();
    const isKnown = last?.generation === generation && sameViewport(last.viewport, viewport);
    this.#last = isKnown ? last : await this.copy.request("shoot", { generation, viewport });
    const sight = { ...options, look, camera, border: status.grid, gridLines: this.gridLines, strobeGuard: false };
    this.#display.paint(sight, { ...this.#last, generation: time });
  }

  /** As `expose`, after the generations whose trails it shows. */
  async approach(shot: Shot): Promise<void> {
    const shown = this.#last && this.#last.generation < shot.generation ? this.#last.generation + 1n : this.earliest;
    const first = shot.generation - BigInt(this.memory);
    for (let generation = first > shown ? first : shown; generation < shot.generation; generation += 1n) {
      await this.expose({ ...shot, generation });
    }
    await this.expose(shot);
  }

  layOut(shot: Shot, insets?: Insets): Drawing {
    const [{ camera, generation }, { theme, figures }, { status }] = [shot, this, this.state];
    const zoomShown = this.zoomShown(camera);
    const drawing = figures.layOut({ ...shot, theme, status, insets, zoomShown, frame: this.#last });
    const placer = new Placer(camera, generation, status);
    for (const figure of figures.all) {
      if (figure.kind !== "label" || this.#drawn.has(figure) || !isInTime(figure, generation)) continue;
      const isInside = placer
        .points(figure)
        .some(({ x, y }) => x >= 0 && y >= 0 && x <= camera.width && y <= camera.height);
      if (isInside) this.#drawn.set(figure, false);
    }
    for (const { figure } of drawing.labels) this.#drawn.set(figure, true);
    return drawing;
  }

  /** Paints the exposed cells on the canvas, and the figures over them. The context is left in CSS pixels. */
  compose(shot: Shot, insets?: Insets): void {
    const { canvas, context } = this;
    const { width, height, ratio } = shot.camera.screen;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.resetTransform();
    context.fillStyle = this.theme.background;
    context.fillRect(0, 0, width, height);
    context.drawImage(this.cells, 0, 0);
    context.scale(ratio, ratio);
    paint(context, this.layOut(shot, insets));
  }
}
