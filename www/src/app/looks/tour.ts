/**
 * A tour of the library. It has an element and a worker of its own, which save nothing. The person's universe is only
 * moved out of sight, where it rests by itself, so its cells, camera and undo steps stay as they were.
 */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { stageOf } from "../../element/element.ts";
import { type Entry, loadCatalog, patternText } from "../../library/index.ts";
import { failure, isCancelled } from "../../problems/problem.ts";
import { clamp } from "../../view/camera.ts";
import type { ColouringName } from "../../view/colouring.ts";
import type { App } from "../shell/app.ts";
import { language } from "../shell/i18n.ts";
import type { Content } from "../shell/widgets.ts";
import { billing, programme } from "./programme.ts";

const TICK_MS = 250;
/** A pattern stays this long once nothing new can happen to it. */
const SETTLED_MS = 4000;
/** As in `cinema.css`. */
const FADE_MS = 400;
/** For someone who has not chosen a palette. All are dark, so that no change of pattern is a flash. */
const PALETTES = ["ember", "aurora", "neon", "ocean", "prism"] as const;

/** Hides all of an element but its cells. */
export const BARE = new CSSStyleSheet();
BARE.replaceSync(
  ".frame > :not(.cells, .probe) { display: none !important } .cells { cursor: var(--cursor, grab) !important }",
);

export class Tour {
  playing = true;

  private readonly life = document.createElement("boundless-life");
  readonly stage = stageOf(this.life);
  private readonly entries = loadCatalog().then((all) => programme(all, Math.random));
  private readonly timer = window.setInterval(() => this.tick(), TICK_MS);
  private readonly awake = navigator.wakeLock?.request("screen").catch(() => null);
  private place = 0;
  /** Counts the turns, so that one which has been overtaken stops. */
  private turns = 0;
  private showing: { entry: Entry; leftMs: number } | null = null;
  private ownColours: boolean;

  constructor(
    private readonly app: App,
    private readonly changed: () => void,
    private readonly failed: (error: unknown) => void,
  ) {
    const { life, stage } = this;
    const { colouring, strobeGuard } = app.stage.state.options;
    this.ownColours = typeof colouring === "string" && colouring !== "plain" && colouring !== "age";
    life.className = "tour fading";
    life.setAttribute("controls", "none");
    life.setAttribute("theme", app.life.getAttribute("theme") ?? "auto");
    life.shadowRoot?.adoptedStyleSheets.push(BARE);
    stage.set({ hosted: true, strobeGuard, colouring });
    life.addEventListener("settled", () => {
      // One that is known to repeat is there to be watched doing so.
      const { showing } = this;
      if (showing && !showing.entry.period) showing.leftMs = Math.min(showing.leftMs, SETTLED_MS);
    });
    app.life.after(life);
    app.life.classList.add("backstage");
    this.turn(0);
  }

  end(): void {
    this.turns += 1;
    clearInterval(this.timer);
    void this.awake?.then((lock) => lock?.release());
    this.life.remove();
    this.stage.client.shelve(true);
    this.app.life.classList.remove("backstage");
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    this.stage.attempt(playing ? this.life.play() : this.life.pause());
    this.changed();
  }

  /** From now on every pattern has these colours. */
  keepTo(colouring: ColouringName): void {
    this.ownColours = true;
    this.stage.set({ colouring });
  }

  /** Goes on, or back, by so many patterns. */
  turn(by: number): void {
    this.place += by;
    this.turns += 1;
    const turn = this.turns;
    this.show(() => turn === this.turns).catch((error) => {
      if (turn === this.turns && !isCancelled(error)) this.failed(error);
    });
  }

  renderTitle(): Content {
    if (!this.showing) return nothing;
    const { title, about, discoverer, year } = this.showing.entry;
    const tongue = language() === "en" ? "en" : "zh";
    const credit = [discoverer, year].filter(Boolean).join(", ");
    return keyed(
      this.showing,
      html`<div class="card"><h2>${title[tongue]}</h2><p>${about[tongue]}</p>${credit ? html`<p class="hint">${credit}</p>` : nothing}</div>`,
    );
  }

  private async show(isWanted: () => boolean): Promise<void> {
    const { life, stage, place } = this;
    this.showing = null;
    life.classList.add("fading");
    this.changed();
    const unreachable = (): never => {
      throw failure("library-unreachable");
    };
    const entries = await this.entries.catch(unreachable);
    const entry = entries.at(place % entries.length) as Entry;
    const faded = new Promise((resolve) => setTimeout(resolve, FADE_MS));
    const [text = ""] = await Promise.all([patternText(entry.name).catch(unreachable), faded]);
    if (!isWanted()) return;
    await life.pause();
    stage.director.follow(false);
    await life.load(text);
    if (!isWanted()) return;
    if (!this.ownColours) stage.set({ colouring: PALETTES.at(place % PALETTES.length) });
    this.showing = { entry, leftMs: 1000 * billing(entry).seconds };
    stage.director.follow(true);
    this.pace();
    life.classList.remove("fading");
    this.setPlaying(this.playing);
  }

  /** The further out the camera is, the faster the cells must run for anything to be seen moving. */
  private pace(): void {
    if (!this.showing) return;
    const { slowest, pixels } = billing(this.showing.entry);
    const speed = clamp(pixels / this.stage.state.camera.zoom, slowest, 2 ** 20);
    this.stage.set({ speed: speed <= slowest ? slowest : 2 ** Math.round(Math.log2(speed)) });
  }

  private tick(): void {
    if (!this.showing || !this.playing || document.hidden) return;
    this.showing.leftMs -= TICK_MS;
    if (this.showing.leftMs <= 0) this.turn(1);
    else this.pace();
  }
}
