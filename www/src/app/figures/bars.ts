/** The figure tool's actions, and its two bars: what to make, and what to do with the figure that is selected. */

import "./figures.css";
import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import {
  Clock,
  Droplet,
  Footprints,
  type IconNode,
  MousePointerClick,
  MoveUpRight,
  Rocket,
  Slash,
  Square,
  Tag,
  TextCursorInput,
  Trash2,
  X,
} from "lucide";
import { cellOf, shiftOf, subjectOf } from "../../story/figures/place.ts";
import type { Figure } from "../../story/figures/read.ts";
import { amended } from "../../story/tags.ts";
import { inSight } from "../../view/framing.ts";
import type { Tool } from "../../view/tool.ts";
import { keyDistance } from "../editor/cell-cursor.ts";
import { arrowKeys, stepped } from "../editor/rects.ts";
import { learnNames, speciesName } from "../explain/words.ts";
import type { Action } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { actionButton, type Content, flyout } from "../shell/widgets.ts";
import { Board } from "./board.ts";
import { halted, isTint, KINDS, type Kind, moved, plus, positionOf } from "./edits.ts";
import { askText, askWhen } from "./forms.ts";
import { withShip } from "./ships.ts";
import { t } from "./strings.ts";
import { colourFor, FigurePointer } from "./tool.ts";

const ICONS: Record<Kind, IconNode> = {
  label: Tag,
  arrow: MoveUpRight,
  line: Slash,
  box: Square,
  dye: Droplet,
  envelope: Footprints,
};

/** CSS's own names, so that the tags in a snippet can be read. */
const COLOURS = [undefined, "tomato", "orange", "gold", "limegreen", "dodgerblue", "mediumorchid", "hotpink"] as const;

function nameOf({ tag }: Figure): string {
  return t(tag.kind as Kind | "polygon");
}

function choose(board: Board, kind: Kind): void {
  board.kind = kind;
  board.select(null);
  board.app.announce(`${t(kind)}. ${t(`${kind}-hint`)}`);
}

async function toggleShip(board: Board): Promise<void> {
  const { app } = board;
  await board.change(async (figure) => {
    if (figure.track) return halted(figure, board.generation, app.status);
    const [found] = await Promise.all([withShip(board, figure), learnNames()]);
    app.toast(found ? t("movesWith", { name: speciesName(found.ship.species) }) : t("noShip"));
    return found?.tag ?? figure.tag;
  });
}

/** Reaches every figure, even one that does not show now. */
function selectNext(board: Board): void {
  const { app, figures, selected, generation } = board;
  const place = ((selected ? figures.indexOf(selected) : -1) + 1) % figures.length;
  const figure = figures[place];
  if (!figure) return;
  board.select(figure.tag);
  const { camera, options, status } = app.stage.state;
  const area = { ...cellOf(plus(subjectOf(figure), shiftOf(figure, generation, status))), width: 1n, height: 1n };
  if (!inSight(camera, area, options.insets)) app.stage.look(camera.centred(area));
  app.announce(`${t("place", { name: nameOf(figure), place: place + 1, count: figures.length })} ${figure.text}`);
}

function addActions(board: Board): void {
  const { app } = board;
  const onSelected = (
    id: "text" | "ship" | "when" | "nudge" | "delete" | "deselect",
    run: (figure: Figure, key?: string) => unknown,
    more: Partial<Action>,
    suits = (_: Figure): boolean => true,
  ): Action => ({
    id: `figure-${id}`,
    group: "edit",
    title: () => t(id === "text" ? "editLabel" : id),
    enabled: () => board.selected !== null && suits(board.selected),
    run: (key) => board.selected && run(board.selected, key),
    ...more,
  });
  const nudge = (_: Figure, key?: string): Promise<void> =>
    board.change((figure) => moved(figure, positionOf(stepped({ x: 0n, y: 0n }, key, keyDistance(app)))));
  app.addActions(
    ...KINDS.map(
      (kind): Action => ({
        id: `make-${kind}`,
        group: "edit",
        title: () => t(kind),
        icon: ICONS[kind],
        keysOnly: true,
        active: () => board.kind === kind,
        run: () => choose(board, kind),
      }),
    ),
    {
      id: "next-figure",
      group: "edit",
      title: () => t("next"),
      icon: MousePointerClick,
      keys: ["8"],
      repeats: true,
      enabled: () => board.active && board.figures.length > 0,
      run: () => selectNext(board),
    },
    onSelected(
      "text",
      ({ tag }) => askText(board, tag),
      { icon: TextCursorInput },
      ({ kind }) => kind === "label",
    ),
    onSelected(
      "ship",
      () => toggleShip(board),
      { icon: Rocket, active: () => !!board.selected?.track },
      ({ tag }) => !isTint(tag),
    ),
    onSelected("when", (figure) => askWhen(board, figure), { icon: Clock }),
    onSelected("nudge", nudge, { keys: arrowKeys("Alt+"), keysOnly: true, repeats: true }),
    onSelected("delete", () => board.change(() => null), { icon: Trash2, keys: ["Delete", "Backspace"] }),
    onSelected("deselect", () => board.select(null), { icon: X, keys: ["Escape"], keysOnly: true }),
  );
}

function renderColours(board: Board): Content {
  const { app, selected } = board;
  const current = selected ? selected.tag.color : board.colour;
  const kind = selected?.tag.kind ?? board.kind;
  const usual = kind === "label" ? "var(--text)" : "var(--accent)";
  const swatch = (colour: string | undefined): Content =>
    html`<span class="figure-swatch" style=${styleMap({ backgroundColor: colourFor(kind, colour) ?? usual })}></span>`;
  const pick = (colour: string | undefined): void => {
    board.colour = colour;
    void app.attempt(() => board.change(({ tag }) => amended(tag, { color: colourFor(tag.kind, colour) })));
  };
  const choices = COLOURS.map((colour) => {
    const name = t(colour ?? "usual");
    return html`<button type="button" class="menu-row" aria-label=${name} title=${name} aria-pressed=${colour === current}
      @click=${() => pick(colour)}>${swatch(colour)}</button>`;
  });
  return flyout(t("colour"), swatch(current), html`<div class="figure-colours">${choices}</div>`);
}

function renderSelection({ app }: Board, figure: Figure): Content {
  const { tag } = figure;
  return html`<div class="card strip editor-bar figure-bar" role="group" aria-label=${t("selected")}>
    <p class="hint wide-only">${nameOf(figure)}</p>
    ${tag.kind === "label" ? actionButton(app, "figure-text") : nothing}
    ${isTint(tag) ? nothing : actionButton(app, "figure-ship", "icon-button named")}
    ${actionButton(app, "figure-when", "icon-button named")}
    <span class="divider"></span>${actionButton(app, "figure-delete")}${actionButton(app, "figure-deselect")}
  </div>`;
}

function render(board: Board): Content {
  const { app, kind, selected } = board;
  if (!board.active) return nothing;
  return html`<div class="card strip editor-bar figure-bar" role="group" aria-label=${t("figures")}>
      ${KINDS.map((kind) => actionButton(app, `make-${kind}`))}
      <span class="divider wide-only"></span>${renderColours(board)}${actionButton(app, "next-figure")}
    </div>
    ${selected ? renderSelection(board, selected) : html`<p class="card hint figure-hint">${t(`${kind}-hint`)}</p>`}`;
}

export function startFigures(app: App): { tool: Tool; render(): Content; nextKind(): void } {
  const board = new Board(app);
  const tool = new FigurePointer(board);
  addActions(board);
  app.stage.addLayer(tool.layer);
  return {
    tool,
    render: () => render(board),
    nextKind: () => choose(board, KINDS[KINDS.indexOf(board.kind) + 1] ?? "label"),
  };
}
