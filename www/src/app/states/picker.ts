/**
 * The state picker: a card with the first few states, a list of them all, and a pipette.
 *
 * The states are radio buttons, so the arrow keys move among them.
 */

import "./states.css";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { ChevronUp } from "lucide";
import { stateAt } from "../../sim/frame.ts";
import type { Point } from "../../sim/types.ts";
import type { Tool } from "../../view/tool.ts";
import { type Editor, editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { language } from "../shell/i18n.ts";
import { actionButton, type Content, field, flyout, icon } from "../shell/widgets.ts";
import { t } from "./picker-strings.ts";
import { swatch } from "./swatch.ts";
import { stateName, stateTitle } from "./words.ts";

/** A rule with no more than this many, besides 0, shows them all on the card. A phone has room for the second number. */
const ON_THE_CARD = 8;
const ON_A_PHONE = 3;
/** Up to this many are listed with their names. More are a grid of numbers. */
const MOST_NAMED = 32;

export class StatePicker {
  private readonly editor: Editor;
  /** The state of the cell under the pointer, as it was last painted. */
  private pointed: number | null = null;
  /** Takes up the tool that the pipette took the place of. */
  private toolBefore = "tool-draw";
  private readonly pipette: Tool = {
    cursor: "cell",
    press: () => ({ move(): void {}, release: ({ cell }) => void this.app.attempt(() => this.pickAt(cell)) }),
  };

  constructor(private readonly app: App) {
    const { stage } = app;
    this.editor = editorOf(app);
    stage.addLayer((_context, { frame }) => {
      const [cell, before] = [this.editor.keyCursor ?? stage.state.cursor, this.pointed];
      this.pointed = null;
      if (cell && frame?.viewport.scale === 0 && this.count > 2) {
        const { x, y, width, height } = frame.viewport;
        const [column, row] = [Number(cell.x - x), Number(cell.y - y)];
        if (column >= 0 && row >= 0 && column < width && row < height) this.pointed = stateAt(frame, column, row);
      }
      if (this.pointed !== before && !stage.state.playing) app.refresh();
    });
    let { cursor } = stage.state;
    stage.on("change", (state) => {
      if (this.count > 2 && state.cursor !== cursor) stage.repaintLayers();
      cursor = state.cursor;
      if (this.count === 2 && this.editor.toolName === "pick") app.run(this.toolBefore);
    });
  }

  private get count(): number {
    return this.app.status?.states ?? 2;
  }

  private get pen(): number {
    return this.app.stage.state.options.pen;
  }

  /** Goes round the states other than 0. */
  step(by: 1 | -1): void {
    const live = this.count - 1;
    this.choose(((Math.max(this.pen + by, 0) + live - 1) % live) + 1);
    this.app.announce(t("drawing", { state: stateTitle(this.app, this.pen) }));
  }

  /** A key takes the state under the pointer at once. A button, or a key with nothing to point at, takes the pipette. */
  async pick(isByKey: boolean): Promise<void> {
    const { app, editor } = this;
    const cell = isByKey && (editor.keyCursor ?? app.stage.state.cursor);
    if (cell) return this.pickAt(cell);
    if (editor.toolName === "pick") return app.run(this.toolBefore);
    this.toolBefore = `tool-${editor.toolName}`;
    editor.choose("pick", this.pipette);
  }

  render(): Content {
    const { app, count, pen, editor } = this;
    const { look, colours } = app.stage.state;
    if (editor.paste.active) return nothing;
    const shown = [look, colours, pen, language()];
    const few = (): Content => html`<div class="row swatches" role="radiogroup" aria-label=${t("pen")}>
      ${Array.from({ length: count - 1 }, (_, index) => this.renderRadio("pen", index + 1, nothing))}
    </div>`;
    const name = editor.toolName === "pick" ? t("pickHint") : stateName(app, pen);
    const face = html`${swatch(app, pen)}<b class="figures">${pen}</b> <span class="grow ellipsis">${name}</span>${icon(ChevronUp)}`;
    const room = count - 1 > ON_THE_CARD ? "none" : count - 1 > ON_A_PHONE ? "wide" : "all";
    return html`<div class="card strip state-bar" role="group" aria-label=${t("pen")} data-room=${room} ?data-nameless=${!name && !look?.names.some(({ en }) => en)}>
      ${room === "none" ? nothing : guard(shown, few)}
      ${flyout(
        t("all", { state: `${pen} ${name}`.trim() }),
        face,
        guard(shown, () => this.renderAll()),
      )}
      ${actionButton(app, "pick-state")}
    </div>`;
  }

  renderPointed(): Content {
    const { app, pointed } = this;
    if (!pointed || pointed >= this.count) return nothing;
    return html`<p class="chip row pointed-state wide-only">${swatch(app, pointed)}<span class="ellipsis">${stateTitle(app, pointed)}</span></p>`;
  }

  private async pickAt(cell: Point): Promise<void> {
    const { app } = this;
    this.choose(await app.stage.request("stateAt", cell));
    app.announce(t("drawing", { state: stateTitle(app, this.pen) }));
  }

  /** Whoever chooses a state means to draw with it, so a tool that cannot gives way to the pencil. */
  private choose(pen: number): void {
    const { app, editor } = this;
    app.stage.set({ pen });
    if (editor.toolName === "pick") app.run(this.toolBefore);
    if (["erase", "pan", "label"].includes(editor.toolName)) app.run("tool-draw");
    app.refresh();
  }

  private renderAll(): Content {
    const { app, count } = this;
    const all = Array.from({ length: count }, (_, state) => state);
    const isNamed = count <= MOST_NAMED && all.some((state) => stateName(app, state));
    const label = (state: number): Content =>
      html`<span class="figures">${state}</span>${isNamed ? html`<span class="grow">${stateName(app, state)}</span>` : nothing}`;
    const type = ({ target }: Event): void => {
      const state = (target as HTMLInputElement).valueAsNumber;
      if (all.includes(state)) this.choose(state);
    };
    const number = html`<input class="figures" type="number" min="0" max=${count - 1} .value=${String(this.pen)} @input=${type} />`;
    const closeOnEnter = (event: KeyboardEvent): void => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.putAway();
    };
    return html`<div class="stack" @keydown=${closeOnEnter}>
      ${count > MOST_NAMED ? field(t("number"), number) : nothing}
      <div class="all-states" role="radiogroup" aria-label=${t("pen")} ?data-named=${isNamed} ?data-many=${count > ON_THE_CARD + 1}>
        ${all.map((state) => this.renderRadio("any-pen", state, label(state)))}
      </div>
    </div>`;
  }

  private renderRadio(group: string, state: number, label: Content): Content {
    const title = stateTitle(this.app, state);
    // An arrow key makes a click too, but one that counts no presses.
    const click = ({ detail }: MouseEvent): void => {
      this.choose(state);
      if (detail > 0) this.putAway();
    };
    return html`<label class="choice state" title=${title}>
      <input type="radio" name=${group} aria-label=${title} .checked=${live(state === this.pen)} @click=${click} />${swatch(this.app, state)}${label}
    </label>`;
  }

  /** Closes the list, and gives the keys back to the universe. */
  private putAway(): void {
    document.querySelector(".state-bar > .flyout")?.removeAttribute("open");
    this.app.focusUniverse();
  }
}
