/**
 * The teaching overlay: each cell's neighbour count, a ring on each cell that is about to be born, a slash through
 * each that is about to die, and the reasons in words. Shapes carry the meaning, and colours only add to it.
 */

import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { X } from "lucide";
import type { Fate, Outlooks } from "../../sim/findings.ts";
import type { Point } from "../../sim/types.ts";
import type { Scene } from "../../view/layer.ts";
import { outlineOf } from "../../view/outline.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { type Content, iconButton } from "../shell/widgets.ts";
import { t as say } from "./camera-strings.ts";
import { t as shared } from "./strings.ts";
import { reason, t } from "./teaching-strings.ts";

/** A `plain` cell keeps the colour of its state, and has no more than its count on it. */
type Mark = "birth" | "survival" | "death" | "plain";

/** The state of the cells that meet each fate of a rule with more than two. Fading cells start with theirs. */
const STATES: Partial<Record<Fate, number>> = { fading: 2, head: 1, tail: 2, sparks: 3, staysWire: 3 };

/** In CSS pixels a cell: the least at which a digit can be read, and a comfortable size. */
const LEAST_ZOOM = 12;
const EASY_ZOOM = 32;

function fateOf({ fates }: Outlooks, outlook: number): Fate {
  return fates[outlook >> 4] ?? "outside";
}

function markOf(fate: Fate): Mark | null {
  if (fate === "staysEmpty" || fate === "outside") return null;
  if (fate === "born" || fate === "sparks") return "birth";
  return fate in STATES ? "plain" : fate === "survives" ? "survival" : "death";
}

/** Why cells with any of these numbers of neighbours meet this fate. */
function inWords(fate: Fate, counts: readonly number[]): string {
  const count = [counts.slice(0, -1).join(", "), counts.at(-1)].filter((part) => part !== "").join(t("or"));
  if (fate === "lonely" && count === "0") return reason("alone");
  return reason(fate, { count, neighbours: t(count === "1" ? "oneNeighbour" : "neighbours", { count }) });
}

function outlookAt({ viewport, cells }: Outlooks, cell: Point): number | undefined {
  const x = Number(cell.x - viewport.x);
  return x >= 0 && x < viewport.width ? cells[Number(cell.y - viewport.y) * viewport.width + x] : undefined;
}

function paint(
  context: CanvasRenderingContext2D,
  { camera, frame, theme }: Scene,
  outlooks: Outlooks,
  colours: readonly string[] | null,
): void {
  const { viewport, cells } = outlooks;
  // In a run the outlooks arrive just after their frame. Until then the last ones stay, with their own cells.
  const late = outlooks.generation !== frame?.generation;
  const { zoom } = camera;
  const [first, { skew, rise }] = [camera.middleOf(viewport), camera.lattice];
  const style = getComputedStyle(document.documentElement);
  const dying = style.getPropertyValue("--warning");
  const font = `600 ${Math.round(zoom * 0.3 + 5)}px ${style.getPropertyValue("--font")}`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineWidth: Math.max(1.5, zoom / 14) });
  cells.forEach((outlook, index) => {
    const fate = fateOf(outlooks, outlook);
    const [mark, neighbours, state] = [markOf(fate), outlook & 15, STATES[fate]];
    if (fate === "fading" || (!mark && !neighbours)) return;
    const own = state ? colours?.[state] : undefined;
    const birthInk = own ? theme.background : theme.accent;
    const [column, row] = [index % viewport.width, Math.floor(index / viewport.width)];
    const [x, y] = [first.x + (column + skew * row) * zoom, first.y + row * rise * zoom];
    if (late || mark === "death") {
      context.fillStyle = mark === "death" ? dying : mark === "survival" ? theme.cell : (own ?? theme.background);
      if (skew)
        context.fill(
          outlineOf(camera, { x: viewport.x + BigInt(column), y: viewport.y + BigInt(row), width: 1n, height: 1n }),
        );
      else context.fillRect(x - zoom / 2 + 0.5, y - zoom / 2 + 0.5, zoom - 0.5, zoom - 0.5);
    }
    if (mark === "plain" && !neighbours) return;
    context.beginPath();
    if (mark === "birth") {
      context.arc(x, y, zoom * 0.38, 0, 2 * Math.PI);
      context.strokeStyle = birthInk;
      context.stroke();
    } else if (mark === "death") {
      for (const way of [-zoom, zoom]) {
        context.moveTo(x + way * 0.5, y - way * 0.5);
        context.lineTo(x + way * 0.24, y - way * 0.24);
      }
      context.strokeStyle = theme.background;
      context.stroke();
    }
    context.globalAlpha = mark ? 1 : 0.6;
    context.fillStyle = mark === "birth" ? birthInk : mark ? theme.background : theme.text;
    context.fillText(String(neighbours), x, y + zoom * 0.03);
    context.globalAlpha = 1;
  });
}

function outline(context: CanvasRenderingContext2D, { camera, theme }: Scene, cell: Point): void {
  const { x, y, width, height } = camera.rectToScreen({ ...cell, width: 1n, height: 1n });
  Object.assign(context, { strokeStyle: theme.accent, lineWidth: 3 });
  context.strokeRect(x - 2, y - 2, width + 4, height + 4);
}

/** Each fate that a live or a newborn cell in view meets, with how many do and why. */
function renderLegend(outlooks: Outlooks | null, colours: readonly string[] | null): Content {
  const tally = new Uint32Array(256);
  for (const outlook of outlooks?.cells ?? []) tally[outlook] = (tally[outlook] ?? 0) + 1;
  return html`<ul class="legend">${outlooks?.fates.map((fate, index) => {
    const byNeighbours = [...tally.subarray(index << 4, (index + 1) << 4)];
    const counts = byNeighbours.flatMap((cells, neighbours) => (cells ? [neighbours] : []));
    const total = byNeighbours.reduce((sum, cells) => sum + cells);
    const mark = markOf(fate);
    const style = styleMap({ background: mark === "plain" ? colours?.[STATES[fate] ?? 0] : null });
    return mark && total
      ? html`<li data-fate=${fate}><span class="mark ${mark}" style=${style}></span><span class="grow">${inWords(fate, counts)}</span><span class="hint figures">×${exactCount(total)}</span></li>`
      : nothing;
  })}</ul>`;
}

interface Teaching {
  isShown(): boolean;
  toggle(): Promise<void>;
  /** The overlay's card, for the page to place. */
  render(): Content;
}

export function teaching(app: App): Teaching {
  const { stage } = app;
  let removeLayer: (() => void) | null = null;
  let latest: Outlooks | null = null;
  let answered = "";
  let asking = false;
  let work = app.status?.work;
  /** The cell that a finger asked about. */
  let tapped: Point | null = null;

  const hasWires = (): boolean => stage.state.look?.parts.body === "WireWorld" && !stage.state.look.hasFile;
  const applies = (): boolean => hasWires() || ["binary", "generations"].includes(stage.state.look?.family ?? "binary");
  const close = (): boolean => applies() && stage.state.camera.zoom >= LEAST_ZOOM;

  const update = async (): Promise<void> => {
    const { status, camera } = stage.state;
    if (!close() || status?.work !== work) [latest, tapped, answered, work] = [null, null, "", status?.work];
    if (!removeLayer || !status || !close() || asking) return;
    const { x, y, width, height } = camera.visible;
    const question = [x, y, width, height, status.generation, status.branch].join();
    if (question === answered) return;
    answered = question;
    asking = true;
    try {
      const outlooks = await stage.request("outlooks", {
        x,
        y,
        scale: 0,
        width: Number(width),
        height: Number(height),
      });
      if (answered === question) latest = outlooks;
    } catch (error) {
      // The rule may have changed while the question was on its way.
      if (applies()) throw error;
    } finally {
      asking = false;
    }
    stage.repaintLayers();
    app.refresh();
    await update();
  };
  stage.on("change", () => removeLayer && stage.attempt(update()));

  // A finger cannot hover, so its first tap on a cell asks about it, and only a second reaches the tool.
  stage.set({
    tap({ cell }): boolean {
      if (!removeLayer || !close() || editorOf(app).paste.active) return false;
      const again = cell.x === tapped?.x && cell.y === tapped.y;
      tapped = cell;
      stage.repaintLayers();
      app.refresh();
      return !again;
    },
  });

  /** Comes close enough to read, and stays so however little room the cards leave. */
  const zoomIn = (): void => {
    const { camera, status, mode } = stage.state;
    const bounds = mode !== "lock" && status?.bounds;
    if (bounds && camera.fitted(bounds, 0.6).zoom >= LEAST_ZOOM) {
      // Births lie just outside the live cells.
      const { x, y, width, height } = bounds;
      stage.director.fit({ x: x - 1n, y: y - 1n, width: width + 2n, height: height + 2n }, EASY_ZOOM, LEAST_ZOOM + 1);
    } else {
      stage.director.zoom(close() ? 1 : EASY_ZOOM / camera.zoom);
    }
  };

  const remark = (): string => {
    const { state } = stage;
    const pointed = editorOf(app).keyCursor ?? state.cursor;
    const cell = pointed ?? tapped;
    const outlook = latest && cell && !state.jump ? outlookAt(latest, cell) : undefined;
    if (!latest || outlook === undefined)
      return matchMedia("(hover: none)").matches ? say("tapHint") : t(hasWires() ? "headsHint" : "numbersHint");
    const fate = fateOf(latest, outlook);
    const why = fate === "staysEmpty" && hasWires() ? reason("noWire") : inWords(fate, [outlook & 15]);
    return t("thisCell", { reason: why });
  };

  const render = (): Content => {
    if (!removeLayer) return nothing;
    const again = tapped && stage.state.options.tool ? say("tapAgain") : "";
    return html`<section class="card lesson teaching" aria-label=${shared("teaching")}>
      <div class="row"><h2 class="grow">${shared("teaching")}</h2>${iconButton(X, t("closeTeaching"), () => app.run("teaching"))}</div>
      ${
        close()
          ? html`${renderLegend(stage.state.jump ? null : latest, stage.state.colours)}<p class="hint remark" aria-live=${(editorOf(app).keyCursor || tapped) && !stage.state.playing ? "polite" : "off"}>${remark()}${again}</p>`
          : applies()
            ? html`<button type="button" class="button" @click=${zoomIn}>${t("zoomIn")}</button>`
            : html`<p class="hint">${t("noTeaching")}</p>`
      }
    </section>`;
  };

  const toggle = async (): Promise<void> => {
    if (removeLayer) {
      removeLayer();
      [removeLayer, latest, tapped, answered] = [null, null, null, ""];
      return;
    }
    removeLayer = stage.addLayer((context, scene) => {
      if (latest && close() && !stage.state.jump) paint(context, scene, latest, stage.state.colours);
      if (tapped) outline(context, scene, tapped);
    });
    if (applies() && (!close() || stage.state.mode === "fit")) zoomIn();
    await update();
  };

  return { isShown: () => removeLayer !== null, toggle, render };
}
