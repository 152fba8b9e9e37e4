/**
 * Keeps the camera on a spaceship, for as long as it is really there. Zooming keeps the lock, and panning releases it.
 *
 * The camera goes by the ship's course, which is only a prediction. So each picture of a run is checked against it, and
 * a census is taken of its place whenever the universe comes to rest on other cells.
 */

import { html, nothing } from "lit";
import { Crosshair, X } from "lucide";
import type { State } from "../../element/stage.ts";
import type { Status } from "../../sim/types.ts";
import type { Camera } from "../../view/camera.ts";
import { inSight } from "../../view/framing.ts";
import type { Scene } from "../../view/layer.ts";
import type { App } from "../shell/app.ts";
import { type Content, icon, iconButton } from "../shell/widgets.ts";
import { t as say } from "./camera-strings.ts";
import { berthOf, inCensus, inFrame } from "./presence.ts";
import { courseOf, positionOf, type Sighting, sightings } from "./sighting.ts";
import { t } from "./strings.ts";
import { learnNames, speciesName } from "./words.ts";

/** Locking zooms in at least this far, in CSS pixels a cell, unless the ship would not fit. */
const LEAST_ZOOM = 8;

export class CameraLock {
  target: Sighting | null = null;
  private work = "";
  private rule = "";
  /** The branch and the generation of the latest census. */
  private checked = "";
  private checking = false;

  constructor(private readonly app: App) {
    app.stage.on("change", () => this.track(app.stage.state));
    app.stage.addLayer((_context, scene) => this.watch(scene));
    app.addTo("dock", () => this.render());
    app.addActions({
      id: "lock-camera",
      group: "view",
      title: () => t("lock"),
      icon: Crosshair,
      keys: ["Shift+L"],
      active: () => this.target !== null,
      run: () => (this.target ? this.release() : this.lockOnNearest()),
    });
  }

  lockOn(target: Sighting): void {
    const { stage, status } = this.app;
    if (!status) return;
    this.release();
    const { camera } = stage.state;
    const closer = camera.fitted(positionOf(target, status.generation, status.grid).box, 0.4, LEAST_ZOOM);
    if (closer.zoom > camera.zoom) stage.look(closer);
    stage.director.lock((camera, shown) => this.aim(camera, target, shown), courseOf(target));
    this.target = target;
    [this.work, this.rule] = [status.work, status.rule];
    this.checked = "";
    this.track(stage.state);
    this.app.announce(t("locked", { name: speciesName(target.species) }));
  }

  release(): void {
    this.target = null;
    this.app.stage.director.leave("lock");
    this.app.refresh();
  }

  /** Takes the spaceship in view that is nearest to the pointer, or else to the middle. */
  private async lockOnNearest(): Promise<void> {
    const { stage } = this.app;
    const { camera, cursor, status } = stage.state;
    const [census] = await Promise.all([stage.request("census", camera.visible), learnNames()]);
    if (status?.work !== this.app.status?.work) return;
    const ships = census?.rows.flatMap((species) => (species.speed ? sightings(census, species) : [])) ?? [];
    const from = cursor ?? camera.view;
    const distance = (ship: Sighting): number => {
      const { box } = positionOf(ship, ship.census.generation, null);
      return Math.hypot(Number(box.x + box.width / 2n - from.x), Number(box.y + box.height / 2n - from.y));
    };
    if (ships.length) this.lockOn(ships.reduce((best, ship) => (distance(ship) < distance(best) ? ship : best)));
    else this.app.toast(t("noShip"));
  }

  private track({ status, mode, playing, jump }: State): void {
    const { target } = this;
    if (!target || !status) return;
    if (mode !== "lock" || status.work !== this.work || status.rule !== this.rule) this.release();
    else if (!playing && !jump) this.app.stage.attempt(this.check(target));
  }

  private watch({ frame }: Scene): void {
    const { status, playing } = this.app.stage.state;
    if (!this.target || !playing || !status || frame?.generation !== status.generation) return;
    if (inFrame(this.target, frame, status.grid) === false) this.lose();
  }

  private async check(target: Sighting): Promise<void> {
    const { stage, status } = this.app;
    const moment = (): string => `${this.app.status?.branch} ${this.app.status?.generation}`;
    if (!status || this.checking || this.checked === moment()) return;
    this.checked = moment();
    const berth = berthOf(target, status.generation, status.grid);
    if (!berth) {
      if (status.countedAt === status.generation && !status.bounds) this.lose();
      return;
    }
    this.checking = true;
    const census = await stage.request("census", berth).finally(() => {
      this.checking = false;
    });
    const current = this.target === target && this.checked === moment() && census?.generation === status.generation;
    if (current && !inCensus(target, census)) this.lose();
    else this.track(stage.state);
  }

  private lose(): void {
    const { stage, status } = this.app;
    this.release();
    this.app.toast(say("lost"));
    // After a long jump, the course has led far from anything.
    const { camera, options } = stage.state;
    if (status?.bounds && !inSight(camera, status.bounds, options.insets)) stage.fit();
  }

  private aim(camera: Camera, target: Sighting, status: Status): Camera {
    const { top, right, bottom, left } = this.app.stage.state.options.insets;
    const { box, beyond } = positionOf(target, status.generation, status.grid);
    const { skew, rise } = camera.lattice;
    const across = (left - right) / 2 - (beyond.x + skew * beyond.y) * camera.zoom;
    const down = (top - bottom) / 2 - rise * beyond.y * camera.zoom;
    return camera.centred(box).panned(across, down);
  }

  private render(): Content {
    if (!this.target) return nothing;
    return html`<div class="card row lock">
      ${icon(Crosshair)}<span>${t("locked", { name: speciesName(this.target.species) })}</span>
      ${iconButton(X, t("release"), () => this.release())}
    </div>`;
  }
}
