/**
 * Gets the worker's frames on to the screen: says what to draw, and paints what comes back.
 *
 * Whatever changes, painting waits for the next animation frame, and none is asked for while
 * nothing changes or nobody can see it.
 */

import { failure } from "../problems/problem.ts";
import type { Client } from "../sim/client.ts";
import type { Course } from "../sim/course.ts";
import type { DatedFrame, Status, Viewport } from "../sim/types.ts";
import type { Screen } from "../view/camera.ts";
import type { Director } from "../view/director.ts";
import { Display } from "../view/display.ts";
import { sameViewport } from "../view/shading.ts";
import { measure, watchScreen, watchVisibility } from "../view/watch.ts";
import type { State } from "./stage.ts";

const RATE_WINDOW_MS = 500;

interface Host {
  readonly state: State;
  readonly client: Client;
  readonly director: Director;
}

interface Audience {
  /** The canvas has come into view. */
  appeared(): void;
  /** The canvas is out of view, and has never had a picture. */
  missed(): void;
  painting(frame: DatedFrame | null): void;
  shown(frame: DatedFrame): void;
  timed(framesPerSecond: number): void;
  recoloured(colours: State["colours"]): void;
  failed(error: Error): void;
}

export class Presenter {
  readonly display: Display;
  /** The frame to paint next. */
  newFrame: DatedFrame | null = null;
  /** Whether the canvas is in view. */
  seen = false;

  /** The last status that described the newest frame. The worker may be further on by the time that is painted. */
  #described: Status | null = null;
  #visible = false;
  #measured = false;
  #planned = false;
  #richPainter: "unneeded" | "coming" | "over" = "unneeded";
  #sight: { viewport: Viewport | null; follow: boolean | Course } = { viewport: null, follow: false };
  #rate = { since: 0, frames: 0 };

  constructor(
    parent: HTMLElement,
    private readonly host: Host,
    readonly audience: Audience,
  ) {
    this.display = new Display(parent, () => this.repaint(), audience.recoloured);
  }

  /** The status of the newest frame, unless that shows a work which is no longer open. */
  get pictured(): Status | null {
    return this.#described?.work === this.host.state.status?.work ? this.#described : null;
  }

  receive(status: Status, frame: DatedFrame | null): void {
    const { generation, revision } = this.#described ?? {};
    if (frame || (status.generation === generation && status.revision === revision)) this.#described = status;
    this.newFrame = frame ?? this.newFrame;
    const isPlain = status.states === 2 && status.lattice === "square" && !status.edition && !status.grid;
    if (!isPlain || frame?.dyeing) void this.#enrich();
  }

  /** Watches the canvas until `signal` says that it has left the page. */
  connect(signal: AbortSignal): void {
    const see = (seen: boolean): void => {
      this.seen = seen;
      this.show(seen);
      if (!seen && !this.display.frame) this.audience.missed();
    };
    signal.addEventListener("abort", () => see(false));
    watchScreen(this.display.canvas, signal, (screen) => this.#resize(screen));
    watchVisibility(this.display.canvas, signal, see);
  }

  /** Measures the canvas now, if no observer has reported its size yet. */
  measure(): void {
    const screen = this.#measured ? null : measure(this.display.canvas);
    if (screen) this.#resize(screen);
  }

  repaint(): void {
    if (this.#visible && this.host.state.options.colouring !== "plain") void this.#enrich();
    if (this.#planned || !this.#visible) return;
    this.#planned = true;
    requestAnimationFrame((now) => this.#paint(now));
  }

  /** Paints in the present colours, seen or not. A page that is being printed has no animation frames. */
  restyleNow(): void {
    this.display.restyle();
    if (this.display.frame) this.#draw(null);
  }

  /** Tells the worker what the camera sees now, if that needs other frames. */
  askForFrames(): void {
    const { camera, mode } = this.host.director;
    const viewport = this.#visible ? camera.viewport : null;
    const follow = mode.kind === "lock" ? mode.course : mode.kind === "follow";
    const old = this.#sight.viewport;
    if (follow === this.#sight.follow && (old && viewport ? sameViewport(old, viewport) : old === viewport)) return;
    this.#sight = { viewport, follow };
    const aimedAt = (this.pictured ?? this.host.state.status)?.generation ?? 0n;
    this.host.client.look(viewport, typeof follow === "object" ? { course: follow, aimedAt } : follow);
  }

  /** Frames wait for the painter. If it cannot be fetched, they are painted as squares of one colour. */
  async #enrich(): Promise<void> {
    if (this.#richPainter !== "unneeded") return;
    this.#richPainter = "coming";
    await this.display.enrich().catch(() => this.audience.failed(failure("painter-unreachable")));
    this.#richPainter = "over";
    this.repaint();
  }

  #resize(screen: Screen): void {
    const { director } = this.host;
    const { width, height, ratio } = director.camera.screen;
    this.#measured = true;
    if (screen.width === width && screen.height === height && screen.ratio === ratio) return;
    this.display.canvas.parentElement?.style.setProperty("--shape", `${screen.width / screen.height}`);
    director.rearrange(screen);
    // Painting now keeps the browser from showing the old picture stretched.
    if (this.#visible) this.#draw(null);
  }

  /** Starts or stops painting. */
  show(visible: boolean): void {
    if (visible === this.#visible) return;
    this.#visible = visible;
    this.askForFrames();
    if (!visible) return;
    this.display.restyle();
    this.audience.appeared();
  }

  #paint(now: number): void {
    // The camera moves while this paint still counts as planned, so that the move asks for no other.
    const gliding = this.#visible && this.host.director.advance(now);
    this.#planned = false;
    if (!this.#visible || this.#richPainter === "coming") return;
    if (gliding) this.repaint();
    const frame = this.pictured && this.newFrame;
    if (this.newFrame) this.host.client.painted((frame ? this.display.frame : this.newFrame)?.data.buffer ?? null);
    this.newFrame = null;
    this.#draw(frame);
    if (!frame) return;
    this.#countFrame(now);
    this.audience.shown(frame);
  }

  #draw(frame: DatedFrame | null): void {
    const { camera, options, status, look, playing } = this.host.state;
    const { painting } = this.audience;
    this.display.paint({ ...options, camera, look, playing, border: status?.grid ?? null, painting }, frame);
  }

  #countFrame(now: number): void {
    const rate = this.#rate;
    const { playing, jump } = this.host.state;
    const running = playing || jump !== null;
    rate.frames += 1;
    if (running && rate.since > 0 && now - rate.since < RATE_WINDOW_MS) return;
    if (running && rate.since > 0) this.audience.timed((1000 * rate.frames) / (now - rate.since));
    this.#rate = { since: running ? now : 0, frames: 0 };
  }
}
