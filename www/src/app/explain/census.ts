/** The table of a census, and the highlighting of the objects in its chosen row. */

import { html, nothing } from "lit";
import { Copy, Crosshair } from "lucide";
import type { Census, Species } from "../../sim/findings.ts";
import type { Scene } from "../../view/layer.ts";
import type { App } from "../shell/app.ts";
import { exactCount, shortCount } from "../shell/numbers.ts";
import { objectPicture } from "../shell/portrait.ts";
import { copyText } from "../shell/transfer.ts";
import { type Content, iconButton } from "../shell/widgets.ts";
import { t } from "./identify-strings.ts";
import type { CameraLock } from "./lock.ts";
import { boxRound, mayBeIn, outlineOf, positionOf, type Sighting, sightings } from "./sighting.ts";
import { motion, speciesName } from "./words.ts";

const MOST_ROWS = 60;
/** Only so many objects are outlined, so that painting stays quick. */
const MOST_OUTLINES = 5000;

export class CensusTable {
  private chosen: Species | null = null;
  private objects: Sighting[] = [];
  private removeLayer: (() => void) | undefined;

  /** A `lasting` census is true of every later generation too. */
  constructor(
    private readonly app: App,
    private readonly lock: CameraLock,
    private readonly census: Census,
    private readonly lasting: boolean,
  ) {}

  /** Ends the highlighting. */
  clear(): void {
    this.removeLayer?.();
    this.removeLayer = undefined;
    this.chosen = null;
  }

  render(): Content {
    const { generation, rows, unidentified } = this.census;
    if (!rows.length && !unidentified) return nothing;
    const widest = Math.max(2, exactCount(rows[0]?.count ?? 0).length);
    return html`<section class="census">
      <h3>${t("census", { generation: shortCount(generation) })}</h3>
      <ul>${rows.slice(0, MOST_ROWS).map((species) => this.renderRow(species, widest))}</ul>
      ${rows.length > MOST_ROWS ? html`<p class="hint">${t("rarer", { count: rows.length - MOST_ROWS })}</p>` : nothing}
      ${unidentified ? html`<p class="hint">${t("unidentified", { count: exactCount(unidentified) })}</p>` : nothing}
      ${rows.length ? html`<p class="hint">${t("censusHint")}</p>` : nothing}
    </section>`;
  }

  private renderRow(species: Species, digits: number): Content {
    const { app } = this;
    const name = speciesName(species);
    return html`<li data-apgcode=${species.apgcode}>
      <button type="button" class="menu-row" aria-pressed=${species === this.chosen} @click=${() => app.attempt(() => this.choose(species))}>
        <b class="figures" .style=${`min-width: ${digits}ch`}>${exactCount(species.count)}</b>
        ${objectPicture(app, species.apgcode, app.status?.rule ?? "")}
        <span class="grow"><span>${name}</span><span class="hint ellipsis" title=${species.apgcode}>${[species.apgcode, ...motion(species)].join(" · ")}</span></span>
      </button>
      ${species.speed ? iconButton(Crosshair, t("lockOn", { name }), () => app.attempt(() => this.lockOnNext(species))) : nothing}
      ${iconButton(Copy, t("copyCode", { name }), () => app.attempt(() => copyText(app, species.apgcode)))}
    </li>`;
  }

  private holdsAt(generation: bigint): boolean {
    return this.lasting ? generation >= this.census.generation : generation === this.census.generation;
  }

  /** Goes to the census's generation, and shows what stays in place there, or else all of it. */
  async visit(): Promise<void> {
    const { census, app } = this;
    await app.life.goTo(census.generation);
    const staying = census.rows.filter((species) => !species.speed);
    this.reveal((staying.length ? staying : census.rows).flatMap((species) => sightings(census, species)));
  }

  /** Goes to a generation at which the objects are there to see. */
  private async arrive(): Promise<void> {
    const { life, status } = this.app;
    if (status && !this.holdsAt(status.generation)) await life.goTo(this.census.generation);
  }

  /** Moves the camera only if some of the objects are out of sight. */
  private reveal(objects: readonly Sighting[]): void {
    const { stage, status } = this.app;
    const box = status && boxRound(objects, status.generation, status.grid);
    if (!box) return;
    const { camera, options } = stage.state;
    const { top, right, bottom, left } = options.insets;
    const { x, y, width, height } = camera.rectToScreen(box);
    if (x < left || y < top || x + width > camera.width - right || y + height > camera.height - bottom) {
      this.lock.release();
      stage.fit(box);
    }
  }

  private async choose(species: Species): Promise<void> {
    const again = species === this.chosen;
    this.clear();
    if (again) return;
    this.chosen = species;
    this.objects = sightings(this.census, species);
    this.removeLayer = this.app.stage.addLayer((context, scene) => this.paint(context, scene));
    await this.arrive();
    this.reveal(this.objects);
  }

  private async lockOnNext(species: Species): Promise<void> {
    const { target } = this.lock;
    const index = target?.species === species ? (target.index + 1) % species.count : 0;
    await this.arrive();
    this.lock.lockOn({ census: this.census, species, index });
  }

  private paint(context: CanvasRenderingContext2D, { camera, frame, theme }: Scene): void {
    if (!frame || !this.holdsAt(frame.generation)) return;
    const shown = this.objects.filter(mayBeIn(this.census, camera.visible));
    const stride = Math.ceil(shown.length / MOST_OUTLINES);
    context.beginPath();
    for (const object of shown.filter((_, index) => index % stride === 0)) {
      const { box } = positionOf(object, frame.generation, this.app.status?.grid ?? null);
      const { x, y, width, height } = outlineOf(camera, box);
      context.rect(x, y, width, height);
    }
    Object.assign(context, { strokeStyle: theme.accent, fillStyle: theme.accent, lineWidth: 2, lineJoin: "round" });
    context.stroke();
    context.globalAlpha = 0.18;
    context.fill();
  }
}
