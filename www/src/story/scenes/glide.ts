/**
 * One glide of the camera, as a mode of the director. A gesture, a load or another glide ends it.
 *
 * Its goal is worked out afresh for each picture. So it follows a change of size or of the cards, even after it has
 * arrived.
 */

import type { Stage } from "../../element/stage.ts";
import type { Status } from "../../sim/types.ts";
import type { Camera } from "../../view/camera.ts";
import type { Guided } from "../../view/director.ts";
import type { Insets } from "../../view/framing.ts";
import { eased, type Flight, flight } from "./flight.ts";
import { framed, type Scene } from "./scene.ts";

export class Glide {
  /** Can hold the camera back, or bring it on, to suit the generation in the picture. */
  tie: (share: number, generation: bigint) => number = (share) => share;

  readonly #from: Camera;
  readonly #mode: Guided = { kind: "guided", aim: (camera, status) => this.#aim(camera, status) };
  #share = 0;
  #rest: { readonly camera: Camera; readonly insets: Insets } | null = null;

  constructor(
    private readonly stage: Stage,
    private readonly sight: Scene["sight"],
    private readonly linear = false,
  ) {
    this.#from = stage.state.camera;
    stage.director.guide(this.#mode);
  }

  get hasCamera(): boolean {
    return this.stage.director.mode === this.#mode;
  }

  /** A time for it that is easy to follow. */
  get seconds(): number {
    return this.#flight(this.stage.state.camera).seconds;
  }

  /** Goes to a share of its time. */
  advance(share: number): void {
    if (!this.hasCamera) return;
    this.#share = share;
    // The end does not wait for a picture, of which an unseen element has none.
    if (share >= 1) this.stage.director.guide(this.#mode);
    else this.stage.repaintLayers();
  }

  /** Leaves the camera where it is, with sharp cells, and frees it. */
  release(): void {
    if (!this.hasCamera) return;
    const { director } = this.stage;
    director.guide({ kind: "guided", aim: (camera) => camera.panned(0, 0) });
    director.leave("guided");
  }

  #flight(camera: Camera): Flight {
    const from = this.#from.resized(camera.screen).on(camera.lattice);
    return flight(from, framed(from, this.sight, this.stage.state.options.insets), this.linear);
  }

  #aim(camera: Camera, { generation }: Status): Camera {
    const { insets } = this.stage.state.options;
    if (camera === this.#rest?.camera && insets === this.#rest.insets) return camera;
    const share = this.#share >= 1 ? 1 : this.tie(this.#share, generation);
    const aimed = this.#flight(camera).at(this.linear ? share : eased(share));
    // The painter does less for a camera that is the same object.
    if (this.#share >= 1) this.#rest = { camera: aimed, insets };
    return aimed;
  }
}
