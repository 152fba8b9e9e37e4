/**
 * Pointers and the wheel: pans, pinches and zooms, and drags that belong to the tool.
 *
 * A finger reaches the tool only once it has moved or lifted, and after a second finger has landed
 * none does until all have lifted. So a pinch never draws.
 */

import type { Camera, ScreenPoint } from "./camera.ts";
import type { Drag, Pointer, Tool } from "./tool.ts";

/** A finger that has moved less than this is still deciding. */
const SLOP_PIXELS = 6;
/** A trackpad's small deltas add up to a notch over this many pixels. A mouse's notch is 50 to 120. */
const NOTCH_PIXELS = 60;
const NOTCH_ZOOM = Math.SQRT2;
/** Browsers report a trackpad pinch as Ctrl+wheel, with about this many pixels for a factor of e. */
const PINCH_PIXELS = 100;
const PIXELS_BY_DELTA_MODE = [1, 40, 120];

interface Surface {
  camera(): Camera;
  tool(): Tool | null;
  /** Whether the wheel and fingers are ours, rather than the page's for scrolling. */
  engaged(): boolean;
  look(camera: Camera, zooming?: boolean): void;
  /** A finger has lifted where it landed. Returns true to keep that from the tool. */
  tap(pointer: Pointer): boolean | undefined;
  point(at: ScreenPoint | null): void;
}

type Gesture =
  { kind: "deciding"; first: Pointer } | { kind: "tool"; drag: Drag; last: Pointer } | { kind: "navigating" };

export class Gestures {
  readonly #pointers = new Map<number, ScreenPoint>();
  #gesture: Gesture | null = null;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly surface: Surface,
  ) {
    const on = (type: `pointer${"down" | "move" | "up" | "cancel" | "leave"}`, act: (event: PointerEvent) => void) =>
      canvas.addEventListener(type, (event) => {
        act(event);
        this.showCursor();
      });
    on("pointerdown", (event) => this.#press(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#lift(event));
    on("pointercancel", (event) => this.#lift(event));
    on("pointerleave", () => this.#hover(null));
    canvas.addEventListener("lostpointercapture", (event) => this.#lift(event));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Whatever `touch-action` says, Chromium takes a quick stroke for a fling, and swallows the next tap to stop it.
    const claim = (event: TouchEvent): void => {
      if (surface.engaged() && event.cancelable) event.preventDefault();
    };
    canvas.addEventListener("touchmove", claim, { passive: false });
    // The right button pans, and most systems open the menu on the press, before anybody can know that it is a drag.
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  showCursor(): void {
    const panning = this.#gesture?.kind === "navigating";
    this.canvas.style.cursor = panning ? "grabbing" : (this.surface.tool()?.cursor ?? "grab");
  }

  #locate(event: MouseEvent): ScreenPoint {
    // The ratio allows for a host that scales the element with a CSS transform.
    const box = this.canvas.getBoundingClientRect();
    const { width, height } = this.surface.camera();
    return {
      x: ((event.clientX - box.left) * width) / (box.width || 1),
      y: ((event.clientY - box.top) * height) / (box.height || 1),
    };
  }

  #pointer(event: PointerEvent): Pointer {
    const at = this.#locate(event);
    return { at, cell: this.surface.camera().cellAt(at), event };
  }

  #hover(pointer: Pointer | null): void {
    this.surface.point(pointer?.at ?? null);
    if (!this.#gesture) this.surface.tool()?.hover?.(pointer);
  }

  #press(event: PointerEvent): void {
    const pointer = this.#pointer(event);
    this.#pointers.set(event.pointerId, pointer.at);
    if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
    this.surface.point(pointer.at);
    if (this.#pointers.size > 1 || event.button !== 0) {
      this.#end();
      this.#gesture = { kind: "navigating" };
    } else if (event.pointerType === "touch") {
      this.#gesture = { kind: "deciding", first: pointer };
    } else {
      this.#begin(pointer);
    }
  }

  #begin(pointer: Pointer): void {
    const drag = this.surface.tool()?.press(pointer);
    this.#gesture = drag ? { kind: "tool", drag, last: pointer } : { kind: "navigating" };
  }

  #end(): void {
    if (this.#gesture?.kind === "tool") this.#gesture.drag.release?.(this.#gesture.last);
    this.#gesture = null;
  }

  #move(event: PointerEvent): void {
    const pointer = this.#pointer(event);
    this.#hover(pointer);
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    if (this.#gesture?.kind === "deciding") {
      if (distance(before, pointer.at) < SLOP_PIXELS || !this.surface.engaged()) return;
      this.#begin(this.#gesture.first);
    }
    if (this.#gesture?.kind === "tool") {
      // The browser merges moves between frames, which would cut the corners of a quick stroke.
      for (const merged of event.getCoalescedEvents?.().slice(0, -1) ?? [])
        this.#gesture.drag.move(this.#pointer(merged));
      this.#gesture.drag.move(pointer);
      this.#gesture.last = pointer;
    } else if (event.pointerType !== "touch" || this.surface.engaged()) {
      this.#navigate(event.pointerId, before, pointer.at);
    }
    this.#pointers.set(event.pointerId, pointer.at);
  }

  #navigate(id: number, from: ScreenPoint, to: ScreenPoint): void {
    const camera = this.surface.camera();
    const other = [...this.#pointers].find(([otherId]) => otherId !== id)?.[1];
    if (!other) {
      if (distance(from, to) > 0) this.surface.look(camera.panned(to.x - from.x, to.y - from.y));
      return;
    }
    const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    const factor = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
    this.surface.look(camera.panned((to.x - from.x) / 2, (to.y - from.y) / 2).zoomed(factor, middle), true);
  }

  #lift(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size > 0) return;
    if (event.type === "pointerup") {
      if (this.#gesture?.kind === "deciding" && !this.surface.tap(this.#gesture.first))
        this.#begin(this.#gesture.first);
      if (this.#gesture?.kind === "tool") this.#gesture.last = this.#pointer(event);
    }
    this.#end();
  }

  #wheel(event: WheelEvent): void {
    if (!this.surface.engaged() && !event.ctrlKey) return;
    event.preventDefault();
    // Firefox changes its units to suit whichever is read first.
    const unit = PIXELS_BY_DELTA_MODE[event.deltaMode] ?? 1;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    const camera = this.surface.camera();
    if (Math.abs(dx) > Math.abs(dy)) {
      this.surface.look(camera.panned(-dx, 0));
      return;
    }
    const size = Math.abs(dy);
    const notches = size < NOTCH_PIXELS ? size / NOTCH_PIXELS : Math.max(1, size / (2 * NOTCH_PIXELS));
    const pinching = event.ctrlKey && size < NOTCH_PIXELS / 2;
    const factor = pinching ? Math.exp(size / PINCH_PIXELS) : NOTCH_ZOOM ** Math.min(notches, 100);
    this.surface.look(camera.zoomed(dy < 0 ? factor : 1 / factor, this.#locate(event)), true);
  }
}

function distance(a: ScreenPoint, b: ScreenPoint): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
