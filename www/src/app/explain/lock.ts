/** Keeps the camera on a spaceship. Zooming keeps the lock; panning or editing releases it. */

import { html, nothing } from "lit";
import { Crosshair, X } from "lucide";
import type { State } from "../../element/stage.ts";
import type { Camera } from "../../view/camera.ts";
import type { App } from "../shell/app.ts";
import { type Content, icon, iconButton } from "../shell/widgets.ts";
import { positionOf, type Sighting, sightings } from "./sighting.ts";
import { t } from "./strings.ts";
import { learnNames, speciesName } from "./words.ts";

/** Locking zooms in at least this far, in CSS pixels a cell, unless the ship would not fit. */
const LEAST_ZOOM = 8;

export class CameraLock {
  target: Sighting | null = null;
  private revision = 0;

  constructor(private readonly app: App) {
    app.stage.on("change", () => this.track(app.stage.state));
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
    stage.look(closer.zoom > camera.zoom ? closer : camera);
    stage.director.lock((camera) => this.aim(camera, target));
    this.target = target;
    this.revision = status.revision;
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
    const { camera, cursor } = stage.state;
    const [census] = await Promise.all([stage.request("census", camera.visible), learnNames()]);
    const ships = census?.rows.flatMap((species) => (species.speed ? sightings(census, species) : [])) ?? [];
    const from = cursor ?? camera.view;
    const distance = (ship: Sighting): number => {
      const { box } = positionOf(ship, ship.census.generation, null);
      return Math.hypot(Number(box.x + box.width / 2n - from.x), Number(box.y + box.height / 2n - from.y));
    };
    if (ships.length) this.lockOn(ships.reduce((best, ship) => (distance(ship) < distance(best) ? ship : best)));
    else this.app.toast(t("noShip"));
  }

  private track({ status, mode }: State): void {
    if (this.target && (mode !== "lock" || status?.revision !== this.revision)) this.release();
  }

  private aim(camera: Camera, target: Sighting): Camera {
    const { status, options } = this.app.stage.state;
    if (!status) return camera;
    const { top, right, bottom, left } = options.insets;
    const { box, beyond } = positionOf(target, status.generation, status.grid);
    const across = (left - right) / 2 - beyond.x * camera.zoom;
    const down = (top - bottom) / 2 - beyond.y * camera.zoom;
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
