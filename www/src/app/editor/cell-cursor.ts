/** The cell cursor: a pointer that the keyboard moves, so that every tool works without a mouse. */

import { html, nothing } from "lit";
import { Keyboard, X } from "lucide";
import type { Point } from "../../sim/types.ts";
import type { Layer } from "../../view/layer.ts";
import { outlineOf } from "../../view/outline.ts";
import type { Drag, Pointer } from "../../view/tool.ts";
import type { Action } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { actionButton, type Content, keyHint } from "../shell/widgets.ts";
import { stateTitle } from "../states/words.ts";
import { editorOf } from "./editor.ts";
import { arrowKeys, contains, stepped } from "./rects.ts";
import { t } from "./strings.ts";

/** The view moves when the cursor comes this near its edge, in CSS pixels. */
const MARGIN = 40;
const SMALLEST_SIZE = 10;

/** How many cells an arrow key moves by: one, unless cells are too small to see. */
export function keyDistance(app: App): bigint {
  const { scale } = app.stage.state.camera;
  return scale === 0 ? 1n : 4n << BigInt(scale);
}

class CellCursor {
  private drag: Drag | null = null;

  constructor(private readonly app: App) {}

  get cell(): Point | null {
    return editorOf(this.app).keyCursor;
  }

  set cell(cell: Point | null) {
    editorOf(this.app).keyCursor = cell;
    editorOf(this.app).changed();
  }

  toggle(): void {
    this.release();
    const { cursor, camera } = this.app.stage.state;
    this.cell = this.cell ? null : (cursor ?? camera.view);
    this.app.focusUniverse();
    if (this.cell) this.app.announce(t("cursorHelp"));
  }

  /** Moves by an arrow key. With Shift, that drags the current tool until Shift is let go. */
  move(key = ""): void {
    if (!this.cell) return;
    const { camera } = this.app.stage.state;
    if (!contains(camera.visible, this.cell) && !this.drag) this.cell = camera.view;
    if (key.startsWith("Shift+")) this.press(this.cell);
    else this.release();
    this.cell = stepped(this.cell, key, keyDistance(this.app));
    this.keepInView(this.cell);
    this.drag?.move(this.pointer(this.cell));
    this.describe(this.cell);
  }

  click(): void {
    if (!this.cell) return;
    this.press(this.cell);
    this.release();
    this.describe(this.cell);
  }

  release(): void {
    if (this.cell) this.drag?.release?.(this.pointer(this.cell));
    this.drag = null;
  }

  private press(cell: Point): void {
    this.drag ??= this.app.stage.state.options.tool?.press(this.pointer(cell)) ?? null;
  }

  private pointer(cell: Point): Pointer {
    const at = this.app.stage.state.camera.middleOf(cell);
    return { cell, at, event: new PointerEvent("pointermove", { pointerType: "keyboard" }) };
  }

  private keepInView(cell: Point): void {
    const { stage } = this.app;
    const {
      camera,
      options: { insets },
    } = stage.state;
    const { x, y } = this.pointer(cell).at;
    const back = (position: number, low: number, high: number): number =>
      Math.max(0, low + MARGIN - position) + Math.min(0, high - MARGIN - position);
    const [dx, dy] = [
      back(x, insets.left, camera.width - insets.right),
      back(y, insets.top, camera.height - insets.bottom),
    ];
    if (dx || dy) stage.look(camera.panned(dx, dy));
  }

  private describe({ x, y }: Point): void {
    const { app } = this;
    const say = (state: number): void => {
      const hasStates = (app.status?.states ?? 2) > 2;
      app.announce(
        hasStates
          ? t("cellIs", { x, y, state: stateTitle(app, state) })
          : t(state ? "cellAlive" : "cellDead", { x, y }),
      );
    };
    app.stage.attempt(app.stage.request("stateAt", { x, y }).then(say));
  }

  readonly layer: Layer = (context, { camera, theme }) => {
    if (!this.cell || editorOf(this.app).paste.active) return;
    const { x, y } = this.pointer(this.cell).at;
    const size = Math.max(camera.zoom + 2, SMALLEST_SIZE);
    const isShaped = camera.lattice.name !== "square" && camera.zoom >= SMALLEST_SIZE;
    const outline = isShaped ? outlineOf(camera, { ...this.cell, width: 1n, height: 1n }) : new Path2D();
    if (!isShaped) outline.rect(x - size / 2, y - size / 2, size, size);
    // The pale outer line keeps the cursor visible on live cells too.
    for (const [colour, width] of [
      [theme.background, 5],
      [theme.accent, 2.5],
    ] as const) {
      [context.strokeStyle, context.lineWidth] = [colour, width];
      context.stroke(outline);
    }
  };
}

function renderHint(app: App): Content {
  return html`<div class="card strip editor-bar wide-only" role="group" aria-label=${t("cellCursor")}>
    <p class="hint row">
      ${keyHint("ArrowLeft+ArrowRight")}${t("hintMove")}${keyHint("D")}${t("hintClick")}${keyHint("Shift+ArrowRight")}${t("hintDrag")}
    </p>
    ${actionButton(app, "hide-cursor")}
  </div>`;
}

export function addCellCursor(app: App): void {
  const cursor = new CellCursor(app);
  const shown = (): boolean => cursor.cell !== null;
  const key = (id: string, name: keyof typeof t.table, keys: string[], run: Action["run"]): Action => ({
    id,
    group: "edit",
    title: () => t(name),
    keys,
    enabled: shown,
    keysOnly: true,
    run,
  });
  app.addActions(
    {
      id: "cell-cursor",
      group: "edit",
      title: () => t("cellCursor"),
      icon: Keyboard,
      keys: ["K"],
      active: shown,
      run: () => cursor.toggle(),
    },
    { ...key("move-cursor", "moveCursor", arrowKeys(), (pressed) => cursor.move(pressed)), repeats: true },
    { ...key("drag-cursor", "dragCursor", arrowKeys("Shift+"), (pressed) => cursor.move(pressed)), repeats: true },
    key("click-cursor", "clickCursor", ["D"], () => cursor.click()),
    { ...key("hide-cursor", "hideCursor", ["Escape"], () => cursor.toggle()), icon: X },
  );
  addEventListener("keyup", (event) => event.shiftKey || cursor.release());
  addEventListener("blur", () => cursor.release());
  app.addTo("dock", () => (shown() ? renderHint(app) : nothing));
  app.stage.addLayer(cursor.layer);
}
