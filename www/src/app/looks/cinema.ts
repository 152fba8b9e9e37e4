/**
 * Full screen, with nothing but cells. A few buttons show while the pointer moves, and then fade.
 *
 * They are in a dialog that is open but not modal. That keeps the app's keys and pastes away from a work whose controls
 * cannot be seen, lets Back close it on a phone, and leaves the cells to be panned and zoomed.
 */

import "./cinema.css";
import { html, nothing, render } from "lit";
import { type IconNode, Minimize2, Palette, Pause, Play, Presentation, SkipBack, SkipForward, Square } from "lucide";
import { COLOURINGS, type ColouringName } from "../../view/colouring.ts";
import { keyName } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { catchBack } from "../shell/back.ts";
import { type Content, iconButton } from "../shell/widgets.ts";
import { t } from "./cinema-strings.ts";
import { t as names } from "./strings.ts";
import { BARE, Tour } from "./tour.ts";

const REST_MS = 2500;
const WAKING = ["pointermove", "pointerdown", "keydown"];
/** The app's actions that keep their keys, since they only move the camera or time. */
const HARMLESS = ["zoom-in", "zoom-out", "fit", "follow", "pan-view", "faster", "slower"];

export class Cinema {
  private readonly dialog = Object.assign(document.createElement("dialog"), { className: "cinema", tabIndex: -1 });
  private visit: AbortController | null = null;
  private tour: Tour | null = null;
  private rest: number | undefined;

  constructor(
    private readonly app: App,
    private readonly choose: (name: ColouringName) => void,
  ) {
    this.dialog.addEventListener("close", () => this.dialog.open || this.leave());
  }

  enter(touring: boolean): void {
    if (this.visit) return;
    const { app, dialog } = this;
    const { stage, life } = app;
    this.visit = new AbortController();
    const { signal } = this.visit;
    const { gridLines, tool, tap } = stage.state.options;
    const [shadow, root] = [life.shadowRoot as ShadowRoot, document.documentElement];
    app.closePanel();
    stage.set({ gridLines: false, tool: null, tap: () => false });
    shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, BARE];
    root.classList.add("in-cinema");
    const stops = [
      stage.on("change", () => this.render()),
      // A file that is dropped, or a problem, is the app's business.
      stage.on("loaded", () => dialog.close()),
      stage.on("notice", ({ level }) => level === "error" && dialog.close()),
    ];
    signal.addEventListener("abort", () => {
      for (const stop of stops) stop();
      root.classList.remove("in-cinema", "resting");
      shadow.adoptedStyleSheets = shadow.adoptedStyleSheets.filter((sheet) => sheet !== BARE);
      stage.set({ gridLines, tool, tap });
    });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close(), { signal });
    addEventListener("keydown", (event) => this.hear(event), { signal, capture: true });
    for (const type of WAKING) addEventListener(type, () => this.wake(), { signal, capture: true });

    document.body.append(dialog);
    if (touring) this.toggleTour();
    this.render();
    dialog.show();
    dialog.focus();
    catchBack();
    this.wake();
  }

  private leave(): void {
    this.tour?.end();
    this.visit?.abort();
    [this.tour, this.visit] = [null, null];
    clearTimeout(this.rest);
    this.dialog.remove();
    if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
    this.app.focusUniverse();
    this.app.refresh();
  }

  private wake(): void {
    const { classList } = document.documentElement;
    classList.remove("resting");
    clearTimeout(this.rest);
    this.rest = window.setTimeout(() => classList.add("resting"), REST_MS);
  }

  private get playing(): boolean {
    return this.tour?.playing ?? this.app.stage.state.playing;
  }

  private togglePlay(): void {
    const { app, tour, playing } = this;
    if (tour) tour.setPlaying(!playing);
    else void app.attempt(() => (playing ? app.life.pause() : app.life.play()));
  }

  private toggleTour(): void {
    const failed = (error: unknown): void => {
      this.dialog.close();
      void this.app.attempt(() => Promise.reject(error));
    };
    this.tour?.end();
    this.tour = this.tour ? null : new Tour(this.app, () => this.render(), failed);
    this.render();
  }

  private recolour(): void {
    const { colouring } = (this.tour?.stage ?? this.app.stage).state.options;
    const next = COLOURINGS[(COLOURINGS.indexOf(colouring as ColouringName) + 1) % COLOURINGS.length] ?? "plain";
    if (this.tour) this.tour.keepTo(next);
    else this.choose(next);
  }

  private hear(event: KeyboardEvent): void {
    const { app, tour } = this;
    const key = keyName(event);
    if (
      event.target instanceof HTMLButtonElement &&
      event.target.matches(":focus-visible") &&
      /^(Enter|Space)$/.test(key)
    )
      return;
    const own: Record<string, () => void> = {
      Escape: () => this.dialog.close(),
      Z: () => this.dialog.close(),
      "Shift+Z": () => this.toggleTour(),
      Enter: () => this.togglePlay(),
      Space: () => this.togglePlay(),
      A: () => this.recolour(),
      ...(tour && { ArrowLeft: () => tour.turn(-1), ArrowRight: () => tour.turn(1) }),
    };
    const action = tour ? undefined : app.actions.find(({ id, keys }) => HARMLESS.includes(id) && keys?.includes(key));
    if (!own[key] && !action) return;
    event.preventDefault();
    if (action) app.run(action.id, key);
    else if (!event.repeat) own[key]?.();
  }

  private render(): void {
    const { tour, playing, dialog } = this;
    const button = (shape: IconNode, title: string, click: () => void): Content => iconButton(shape, title, click);
    dialog.ariaLabel = names("fullScreen");
    render(
      html`<div class="cinema-title" role="status">${tour?.renderTitle() ?? nothing}</div>
        <div class="card strip">
          ${tour ? button(SkipBack, t("previous"), () => tour.turn(-1)) : nothing}
          ${button(playing ? Pause : Play, t(playing ? "pause" : "play"), () => this.togglePlay())}
          ${tour ? button(SkipForward, t("next"), () => tour.turn(1)) : nothing}
          <span class="divider"></span>
          ${button(Palette, t("otherColours"), () => this.recolour())}
          ${button(tour ? Square : Presentation, tour ? t("endTour") : names("tour"), () => this.toggleTour())}
          ${button(Minimize2, t("leave"), () => dialog.close())}
        </div>`,
      dialog,
    );
  }
}
