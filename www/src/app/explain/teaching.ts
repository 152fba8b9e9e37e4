/**
 * The teaching overlay: each cell's neighbour count, a ring on each cell that is about to be born, a slash through
 * each that is about to die, and the reasons in words. Shapes carry the meaning, and colours only add to it.
 */

import { html, nothing } from "lit";
import { GraduationCap, X } from "lucide";
import { FATES, type Outlooks } from "../../sim/findings.ts";
import type { Point } from "../../sim/types.ts";
import type { Scene } from "../../view/layer.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { type Content, iconButton } from "../shell/widgets.ts";
import { reason, t } from "./strings.ts";

type Fate = (typeof FATES)[number];
type Mark = "birth" | "survival" | "death";

/** In CSS pixels a cell: the least at which a digit can be read, and a comfortable size. */
const LEAST_ZOOM = 12;
const EASY_ZOOM = 32;

function fateOf(outlook: number): Fate {
  return FATES[outlook >> 4] ?? "outside";
}

function markOf(fate: Fate): Mark | null {
  if (fate === "staysEmpty" || fate === "outside") return null;
  return fate === "born" ? "birth" : fate === "survives" ? "survival" : "death";
}

/** Why cells with any of these numbers of neighbours meet this fate. */
function inWords(fate: Fate, counts: readonly number[]): string {
  const count = [counts.slice(0, -1).join(", "), counts.at(-1)].filter((part) => part !== "").join(t("or"));
  if (fate === "lonely" && count === "0") return reason("alone");
  return reason(fate, { neighbours: t(count === "1" ? "oneNeighbour" : "neighbours", { count }) });
}

function outlookAt({ viewport, cells }: Outlooks, cell: Point): number | undefined {
  const x = Number(cell.x - viewport.x);
  return x >= 0 && x < viewport.width ? cells[Number(cell.y - viewport.y) * viewport.width + x] : undefined;
}

function paint(context: CanvasRenderingContext2D, { camera, frame, theme }: Scene, outlooks: Outlooks): void {
  const { viewport, cells } = outlooks;
  // In a run the outlooks arrive just after their frame. Until then the last ones stay, with their own cells.
  const late = outlooks.generation !== frame?.generation;
  const { zoom } = camera;
  const corner = camera.toScreen(viewport);
  const style = getComputedStyle(document.documentElement);
  const dying = style.getPropertyValue("--warning");
  const font = `600 ${Math.round(zoom * 0.3 + 5)}px ${style.getPropertyValue("--font")}`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineWidth: Math.max(1.5, zoom / 14) });
  cells.forEach((outlook, index) => {
    const mark = markOf(fateOf(outlook));
    const neighbours = outlook & 15;
    if (!mark && !neighbours) return;
    const x = corner.x + ((index % viewport.width) + 0.5) * zoom;
    const y = corner.y + (Math.floor(index / viewport.width) + 0.5) * zoom;
    if (late || mark === "death") {
      context.fillStyle = mark === "death" ? dying : mark === "survival" ? theme.cell : theme.background;
      context.fillRect(x - zoom / 2 + 0.5, y - zoom / 2 + 0.5, zoom - 0.5, zoom - 0.5);
    }
    context.beginPath();
    if (mark === "birth") {
      context.arc(x, y, zoom * 0.38, 0, 2 * Math.PI);
      context.strokeStyle = theme.accent;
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
    context.fillStyle = mark === "birth" ? theme.accent : mark ? theme.background : theme.text;
    context.fillText(String(neighbours), x, y + zoom * 0.03);
    context.globalAlpha = 1;
  });
}

/** Each fate that a live or a newborn cell in view meets, with how many do and why. */
function renderLegend({ cells }: Outlooks): Content {
  const tally = new Uint32Array(256);
  for (const outlook of cells) tally[outlook] = (tally[outlook] ?? 0) + 1;
  return html`<ul class="legend">${FATES.map((fate, index) => {
    const byNeighbours = [...tally.subarray(index << 4, (index + 1) << 4)];
    const counts = byNeighbours.flatMap((cells, neighbours) => (cells ? [neighbours] : []));
    const total = byNeighbours.reduce((sum, cells) => sum + cells);
    const mark = markOf(fate);
    return mark && total
      ? html`<li data-fate=${fate}><span class="mark ${mark}"></span><span class="grow">${inWords(fate, counts)}</span><span class="hint figures">×${exactCount(total)}</span></li>`
      : nothing;
  })}</ul>`;
}

/** Gives the overlay's card, for the page to place. */
export function teaching(app: App): () => Content {
  const { stage } = app;
  let removeLayer: (() => void) | null = null;
  let latest: Outlooks | null = null;
  let answered = "";
  let asking = false;

  const close = (): boolean => stage.state.camera.zoom >= LEAST_ZOOM;

  const update = async (): Promise<void> => {
    const { status, camera } = stage.state;
    if (!close()) [latest, answered] = [null, ""];
    if (!removeLayer || !status || !close() || asking) return;
    const { x, y, width, height } = camera.visible;
    const question = [x, y, width, height, status.generation, status.revision].join();
    if (question === answered) return;
    answered = question;
    asking = true;
    try {
      latest = await stage.request("outlooks", {
        x,
        y,
        scale: 0,
        width: Number(width),
        height: Number(height),
      });
    } finally {
      asking = false;
    }
    stage.repaintLayers();
    app.refresh();
    await update();
  };
  stage.on("change", () => removeLayer && stage.attempt(update()));

  const zoomIn = (): void => {
    const { camera, status } = stage.state;
    const bounds = status?.bounds;
    const whole = bounds && camera.fitted(bounds, 0.6, EASY_ZOOM);
    stage.look(whole && whole.zoom >= LEAST_ZOOM ? whole : camera.zoomed(EASY_ZOOM / camera.zoom));
  };

  const render = (): Content => {
    if (!removeLayer) return nothing;
    const cursor = editorOf(app).keyCursor ?? stage.state.cursor;
    const outlook = latest && cursor ? outlookAt(latest, cursor) : undefined;
    const remark =
      outlook === undefined ? t("numbersHint") : t("thisCell", { reason: inWords(fateOf(outlook), [outlook & 15]) });
    return html`<section class="card lesson teaching" aria-label=${t("teaching")}>
      <div class="row"><h2 class="grow">${t("teaching")}</h2>${iconButton(X, t("closeTeaching"), () => app.run("teaching"))}</div>
      ${
        close()
          ? html`${latest && renderLegend(latest)}<p class="hint remark" aria-live=${editorOf(app).keyCursor && !stage.state.playing ? "polite" : "off"}>${remark}</p>`
          : html`<button type="button" class="button" @click=${zoomIn}>${t("zoomIn")}</button>`
      }
    </section>`;
  };

  const toggle = async (): Promise<void> => {
    if (removeLayer) {
      removeLayer();
      [removeLayer, latest, answered] = [null, null, ""];
      return;
    }
    removeLayer = stage.addLayer((context, scene) => {
      if (latest && close() && !stage.state.jump) paint(context, scene, latest);
    });
    if (!close()) zoomIn();
    await update();
  };

  app.addActions({
    id: "teaching",
    group: "explore",
    title: () => t("teaching"),
    icon: GraduationCap,
    keys: ["E"],
    place: "menu",
    active: () => removeLayer !== null,
    run: toggle,
  });
  return render;
}
