/**
 * Shows an element's figures, and its work's plain labels, in step with the frame that is on the screen.
 *
 * Shapes have a canvas of their own, so that those which stand still cost nothing while the cells run. Labels are
 * elements. Moving a crowd of those would cost frames, so for as long as one moves, it is painted on that canvas.
 */

import { speakerFor } from "../../element/speaker.ts";
import type { Stage } from "../../element/stage.ts";
import { problem } from "../../problems/problem.ts";
import type { DatedFrame, Label } from "../../sim/types.ts";
import type { Camera } from "../../view/camera.ts";
import type { Theme } from "../../view/layer.ts";
import { contextOf, wipe } from "../../view/sheet.ts";
import type { Part, Setting } from "../part.ts";
import type { Tag } from "../tags.ts";
import { CROWD } from "./arrange.ts";
import { type Drawing, type Fault, Figures } from "./drawing.ts";
import { Labels } from "./labels.ts";
import { TYPEFACE } from "./lettering.ts";
import { paintLabels, paintShapes } from "./paint.ts";
import { withFigures } from "./reach.ts";
import { labelTags } from "./read.ts";

/** A page whose thousands of tags are all wrong needs no more warnings than this. */
const MOST_WARNINGS = 20;
/** Labels that have not changed for this long are at rest. */
const REST_MS = 300;

const parts = new WeakMap<Stage, FigurePart>();

/** For the app's tools. There is none until the stage has had a figure. */
export function figuresOn(stage: Stage): FigurePart | undefined {
  return parts.get(stage);
}

function sameLabels(a: readonly Label[], b: readonly Label[]): boolean {
  return (
    a.length === b.length && a.every(({ x, y, text }, at) => x === b[at]?.x && y === b[at].y && text === b[at].text)
  );
}

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

export class FigurePart implements Part {
  /** What is on the screen. */
  drawing: Drawing = { shapes: [], labels: [], halo: "" };

  readonly #canvas = Object.assign(document.createElement("canvas"), { className: "shapes", hidden: true });
  readonly #labels: Labels;
  readonly #warned = new Set<string>();
  #tags: readonly Tag[] = [];
  #plain: readonly Label[] = [];
  #figures = new Figures([], contextOf(this.#canvas));
  #hidden: (tag: Tag) => boolean = () => false;
  #typeface = TYPEFACE;
  /** The theme in which the typeface was read. Whatever restyles the element replaces its theme. */
  #styled: Theme | null = null;
  /** What the labels and the shapes on the screen depend on. */
  #arranged: readonly unknown[] = [];
  #painted: readonly unknown[] = [];
  /** Runs from each change of the labels until they are at rest. */
  #unrest: ReturnType<typeof setTimeout> | undefined;
  #paintsLabels = false;

  constructor(private readonly setting: Setting) {
    const { stage, frame } = setting;
    parts.set(stage, this);
    this.#labels = new Labels(frame.getRootNode() as ShadowRoot);
    this.#canvas.setAttribute("aria-hidden", "true");
    this.#canvas.addEventListener("contextrestored", () => this.#read());
    // What tools draw, such as a figure's handles, lies over the shapes.
    const overlay = frame.querySelector(".overlay");
    overlay?.before(this.#canvas);
    overlay?.after(this.#labels.container);
    stage.on("painting", (frame) => this.#show(frame));
    stage.on("change", ({ status }) => {
      if (!sameLabels(status?.notes.labels ?? [], this.#plain)) this.#read();
    });
  }

  take(tags: readonly Tag[]): void {
    this.#tags = tags;
    this.#read();
    const { director, state } = this.setting.stage;
    // Plain labels are left out, so that a file from before there were figures is fitted as it always was.
    const own = new Set(tags);
    const figures = this.#figures.all.filter(({ tag }) => own.has(tag));
    director.withFigures = (cells) => withFigures(cells, figures);
    // This code may have come after the pattern. The view must hold still for somebody who is placing figures.
    const cells = director.mode.kind === "fit" && director.mode.cells;
    if (cells && !state.status?.edit) director.fitAll(cells);
  }

  /** Leaves some figures out, such as one that is being dragged. */
  hide(hidden: (tag: Tag) => boolean): void {
    this.#hidden = hidden;
    this.#read();
  }

  #read(): void {
    const { stage } = this.setting;
    this.#plain = stage.state.status?.notes.labels ?? [];
    const tags = [...labelTags(this.#plain), ...this.#tags].filter((tag) => !this.#hidden(tag));
    this.#figures = new Figures(tags, contextOf(this.#canvas));
    for (const fault of this.#figures.faults) void this.#warn(fault);
    stage.repaintLayers();
  }

  async #warn({ tag, attribute: name }: Fault): Promise<void> {
    const key = JSON.stringify(tag);
    if (this.#warned.has(key) || this.#warned.size >= MOST_WARNINGS) return;
    this.#warned.add(key);
    const { element } = this.setting;
    const args = { name, value: (tag[name] ?? "").slice(0, 80) };
    const told =
      name === "color" ? problem("invalid-attribute", args) : problem("invalid-figure", { ...args, kind: tag.kind });
    console.warn((await speakerFor(element))(told), element);
  }

  #show(frame: DatedFrame | null): void {
    const { theme, state } = this.setting.stage;
    const { camera, status, options } = state;
    const [figures, typeface, { insets, obstacles }] = [this.#figures, this.#typeface, options];
    const generation = frame?.generation ?? status?.generation ?? 0n;
    const still = [figures, camera, theme, status?.rule];
    const cells = [frame?.revision, frame?.viewport.x, frame?.viewport.y, frame?.viewport.scale];
    const arranged = [...still, ...cells, insets, obstacles, typeface, figures.moment(generation, "labels")];
    const painted = [...still, figures.moment(generation, "shapes")];
    const sight = { camera, generation, theme, status, insets, obstacles, frame, typeface };
    const [hasNewShapes, hasNewLabels] = [!sameItems(painted, this.#painted), !sameItems(arranged, this.#arranged)];
    const paintedLabels = this.#paintsLabels;
    if (hasNewShapes) this.drawing = { ...this.drawing, shapes: figures.shapes(sight), halo: theme.background };
    if (hasNewLabels) {
      this.drawing = { ...this.drawing, labels: figures.labels(sight) };
      const isMoving = this.#unrest !== undefined && figures === this.#arranged[0];
      this.#showLabels(camera, isMoving && this.drawing.labels.length > CROWD);
      clearTimeout(this.#unrest);
      this.#unrest = setTimeout(() => this.#rest(camera), REST_MS);
    }
    if (hasNewShapes || (hasNewLabels && (paintedLabels || this.#paintsLabels))) this.#paint(camera);
    [this.#arranged, this.#painted] = [arranged, painted];
    const found = theme === this.#styled ? null : this.#labels.typeface();
    if (!found) return;
    this.#styled = theme;
    if (JSON.stringify(found) === JSON.stringify(typeface)) return;
    this.#typeface = found;
    this.#show(frame);
  }

  #showLabels(camera: Camera, onCanvas: boolean): void {
    const { container } = this.#labels;
    this.#paintsLabels = container.classList.toggle("painted", onCanvas);
    if (onCanvas) return;
    container.style.setProperty("--halo", this.drawing.halo);
    this.#labels.show(this.drawing.labels, camera);
  }

  #rest(camera: Camera): void {
    this.#unrest = undefined;
    if (!this.#paintsLabels) return;
    this.#showLabels(camera, false);
    this.#paint(camera);
  }

  #paint(camera: Camera): void {
    const canvas = this.#canvas;
    canvas.hidden = this.drawing.shapes.length === 0 && !this.#paintsLabels;
    if (canvas.hidden) return;
    const { width, height, ratio } = camera.screen;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    context.resetTransform();
    wipe(context);
    context.scale(ratio, ratio);
    // A canvas draws lines of one device pixel several times faster than any others.
    paintShapes(context, this.drawing, 1 / Math.min(ratio, 2));
    if (this.#paintsLabels) paintLabels(context, this.drawing);
  }
}
