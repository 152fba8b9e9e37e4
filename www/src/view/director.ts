/**
 * The camera's one owner. It is always in one mode, which only a gesture or a command changes.
 *
 * A new size, or a card that comes or goes, is neither: the mode is then applied to the room that is left.
 */

import type { Course } from "../sim/course.ts";
import type { Rect, Status, View } from "../sim/types.ts";
import { Camera, MAX_ZOOM, type Screen, type ScreenPoint } from "./camera.ts";
import { Follower, fit, type Insets } from "./framing.ts";
import type { Lattice } from "./lattice.ts";
import { prefersReducedMotion } from "./watch.ts";

/** Fit leaves this share of the view to the pattern, and shows a small one no closer than this. */
const FIT_SHARE = 0.86;
const FIT_ZOOM = 24;
const HOME_VIEW: View = { x: 0n, y: 0n, zoom: 16 };
export const FIRST_CAMERA = Camera.at(HOME_VIEW, { width: 640, height: 360, ratio: 1 });

/** `aim` puts a camera on something that keeps to `course`, and leaves its zoom alone. */
interface Lock {
  readonly kind: "lock";
  readonly aim: (camera: Camera, status: Status) => Camera;
  readonly course: Course;
}

/** `aim` says where the camera is, for each picture. Any gesture ends it. */
export interface Guided {
  readonly kind: "guided";
  readonly aim: Lock["aim"];
}

/** `rect` in the middle of the clear part of the canvas, filling `share` of it as far as the two zooms allow. */
interface Fit {
  readonly kind: "fit";
  readonly rect: Rect;
  readonly share: number;
  readonly closest: number;
  readonly furthest: number;
  /** The cells, if it shows all there is. */
  readonly cells?: Rect;
}

function fitting(rect: Rect, closest = FIT_ZOOM, furthest = 0, share = FIT_SHARE): Fit {
  return { kind: "fit", rect, share, closest, furthest };
}

export type Mode = { readonly kind: "free" | "follow" } | Fit | Lock | Guided;

const FREE: Mode = { kind: "free" };

interface Surroundings {
  status(): Status | null;
  /** The status of what is on the screen, which a tracking camera goes by. It can be older than the other. */
  pictured(): Status | null;
  insets(): Insets;
  /** The camera or the mode was replaced. */
  changed(): void;
}

export class Director {
  camera = FIRST_CAMERA;
  mode = FREE;
  /** Counts gestures and commands, so that work which began before one does not undo it. */
  moves = 0;
  /** Gives what a fit of all these cells shows. An element's figures add themselves. */
  withFigures = (cells: Rect): Rect => cells;

  readonly #follower = new Follower();
  /** The zoom at which a pattern opens, and the closest that follow mode goes. */
  #openingZoom: number | null = null;
  /** What a pattern opens on, in place of its live cells. */
  #area: Rect | null = null;
  #shift: ScreenPoint = { x: 0, y: 0 };

  constructor(private readonly around: Surroundings) {}

  /** Whether the camera moves as generations pass. */
  get tracking(): boolean {
    return this.mode.kind === "follow" || this.mode.kind === "lock";
  }

  /** Moves the camera and frees it, unless it is locked and the move is only meant to zoom. */
  look(camera: Camera, zooming = false): void {
    this.moves += 1;
    this.#enter(zooming && this.mode.kind === "lock" ? this.mode : FREE, camera);
  }

  /** Zooms about `anchor`, or else about what is being shown. */
  zoom(factor: number, anchor?: ScreenPoint): void {
    const { camera, mode } = this;
    const subject = mode.kind === "fit" ? mode.rect : mode.kind === "follow" && this.around.status()?.bounds;
    if (anchor || !subject) {
      this.look(camera.zoomed(factor, anchor), true);
      return;
    }
    // From far out a pixel is billions of cells, so only the rectangle itself says where its middle is.
    const zoom = camera.zoomed(factor).zoom;
    this.fit(subject, zoom, zoom);
  }

  /** Shows the whole of `rect`, at a zoom between two; or else all there is, which does not end follow mode. */
  fit(rect?: Rect, closest?: number, furthest?: number): void {
    this.moves += 1;
    if (rect) this.#enter(fitting(rect, closest, furthest));
    else this.#frame(null, null);
  }

  /** Shows all there is, given newer bounds than the status has. */
  fitAll(bounds: Rect): void {
    this.#frame(null, null, bounds);
  }

  follow(on: boolean): void {
    if (on !== (this.mode.kind === "follow")) this.#enter(on ? { kind: "follow" } : FREE);
  }

  lock(aim: Lock["aim"], course: Course): void {
    this.moves += 1;
    this.#enter({ kind: "lock", aim, course });
  }

  /** Hands the camera to a glide. That has waited its turn, so it is no move, and a later load still gets its view. */
  guide(mode: Guided): void {
    this.#enter(mode);
  }

  /** Goes back to an earlier view. What was being tracked then is not any longer. */
  restore(camera: Camera, mode: Mode): void {
    this.#present(mode.kind === "fit" ? mode : FREE, camera.resized(this.camera.screen));
  }

  /** Leaves the camera where it is, and frees it if it is in this mode. */
  leave(kind: Mode["kind"]): void {
    if (this.mode.kind === kind) this.#enter(FREE);
  }

  /** Shows a pattern that has just been loaded, from the view that came with it, if any. */
  open(view: View | null): void {
    if (this.#area || !view) {
      this.#frame(this.#area, this.#openingZoom);
      return;
    }
    const { screen, lattice } = this.camera;
    const camera = Camera.at({ ...view, zoom: this.#openingZoom ?? view.zoom }, screen, lattice);
    this.#present(FREE, camera.panned(this.#shift.x, this.#shift.y));
  }

  setOpeningZoom(zoom: number | null): void {
    const { camera, mode } = this;
    this.#openingZoom = zoom;
    if (zoom === null) this.setArea(this.#area);
    else if (mode.kind === "fit") this.#enter(fitting(mode.rect, zoom, zoom));
    else this.#enter(mode, Camera.at({ ...camera.view, zoom }, camera.screen));
  }

  setArea(area: Rect | null): void {
    this.#area = area;
    if (this.around.status()) this.#frame(area, this.#openingZoom);
  }

  /** The rule's cells may have another shape now. */
  setLattice(lattice: Lattice): void {
    if (lattice === this.camera.lattice) return;
    this.camera = this.camera.on(lattice);
    this.#enter(this.mode);
  }

  /** The canvas's size or the insets have changed. A free camera's picture stands `shift` CSS pixels off centre. */
  rearrange(screen: Screen, shift = this.#shift): void {
    const camera = this.camera.resized(screen);
    const [dx, dy] = [shift.x - this.#shift.x, shift.y - this.#shift.y];
    this.#shift = shift;
    this.#enter(this.mode, this.mode.kind === "free" ? camera.panned(dx, dy) : camera);
  }

  /** Moves a tracking camera for the picture that is about to be painted. Returns whether it has further to go. */
  advance(now: number): boolean {
    const { camera, mode, around } = this;
    const bounds = around.pictured()?.bounds;
    if ("aim" in mode) this.camera = this.#placed(mode, camera);
    if (mode.kind === "follow" && bounds) {
      const closest = this.#openingZoom ?? FIT_ZOOM;
      this.camera = this.#follower.next(camera, bounds, around.insets(), closest, now, !prefersReducedMotion());
    }
    if (this.camera !== camera) around.changed();
    return !!bounds && this.#follower.gliding;
  }

  /** Centres on `area`, or on all there is, at `zoom` or else as close as shows it whole. */
  #frame(area: Rect | null, zoom: number | null, bounds = this.around.status()?.bounds ?? null): void {
    const rect = area ?? subjectOf(this.around.status()?.grid ?? null, bounds);
    if (!rect) this.#present(FREE, Camera.at({ ...HOME_VIEW, zoom: zoom ?? HOME_VIEW.zoom }, this.camera.screen));
    else if (zoom !== null) this.#present(fitting(rect, zoom, zoom));
    else this.#present(area ? fitting(rect, MAX_ZOOM, 0, 1) : { ...fitting(this.withFigures(rect)), cells: rect });
  }

  /** Like `enter`, but follow mode carries on from the new place. */
  #present(mode: Mode, camera = this.camera): void {
    if (this.mode.kind === "follow") this.#enter(this.mode, this.#placed(mode, camera));
    else this.#enter(mode, camera);
  }

  #enter(mode: Mode, camera = this.camera): void {
    this.#follower.stop();
    this.mode = mode;
    this.camera = this.#placed(mode, camera);
    this.around.changed();
  }

  #placed(mode: Mode, wanted: Camera): Camera {
    const camera = wanted.on(this.camera.lattice);
    if (mode.kind === "fit") {
      return fit(camera, mode.rect, this.around.insets(), mode.share, mode.closest, mode.furthest);
    }
    const status = this.around.pictured() ?? this.around.status();
    return "aim" in mode && status ? mode.aim(camera, status) : camera;
  }
}

/** A bounded grid is shown whole, unless the pattern would be a speck in it. */
function subjectOf(grid: Rect | null, bounds: Rect | null): Rect | null {
  if (!grid || grid.width === 0n || grid.height === 0n) return bounds;
  const side = ({ width, height }: Rect): bigint => (width > height ? width : height);
  return side(grid) <= 256n || (bounds && side(grid) <= 4n * side(bounds)) ? grid : bounds;
}
