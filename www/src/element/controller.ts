/**
 * The stage: joins the worker, the display and the gestures, and holds the state.
 *
 * Whatever changes, painting waits for the next animation frame, and none is asked for while
 * nothing changes.
 */

import { Client, type Listener, type News } from "../sim/client.ts";
import type { LaunchFault } from "../sim/launch.ts";
import type { ArgsOf, RequestKind, RequestOptions, ResultOf, Stop } from "../sim/protocol.ts";
import { DEFAULT_SETTINGS } from "../sim/settings.ts";
import type { Frame, Loaded, Rect, Settings, Stats, View, Viewport } from "../sim/types.ts";
import type { Opening } from "../sim/worker/requests/core.ts";
import { Camera, MAX_ZOOM, type Screen, type ScreenPoint } from "../view/camera.ts";
import { Display } from "../view/display.ts";
import { Follower, fit } from "../view/framing.ts";
import { Gestures } from "../view/gestures.ts";
import type { Layer } from "../view/layer.ts";
import { sameViewport } from "../view/shading.ts";
import { measure, prefersReducedMotion, watchScreen, watchVisibility } from "../view/watch.ts";
import { formatCount } from "./format.ts";
import type { Options, Stage, StageEvents, State } from "./stage.ts";
import { type Words, wordsFor } from "./words.ts";

/** Fit leaves this share of the view to the pattern, and shows a small one no closer than this. */
const FIT_SHARE = 0.86;
const FIT_ZOOM = 24;
const HOME_VIEW: View = { x: 0n, y: 0n, zoom: 16 };
const RATE_WINDOW_MS = 500;

const DEFAULT_OPTIONS: Options = {
  ...DEFAULT_SETTINGS,
  hosted: false,
  follow: false,
  gridLines: false,
  colouring: "plain",
  strobeGuard: true,
  tool: null,
  insets: { top: 0, right: 0, bottom: 0, left: 0 },
};

type Listeners = { [Name in keyof StageEvents]: Set<(value: StageEvents[Name]) => void> };

export class Controller implements Stage, Listener {
  state: State = {
    status: null,
    options: DEFAULT_OPTIONS,
    playing: false,
    jump: null,
    camera: Camera.at(HOME_VIEW, { width: 640, height: 360, ratio: 1 }),
    cursor: null,
    framesPerSecond: 0,
  };
  readonly client = new Client(DEFAULT_SETTINGS, this);
  readonly display: Display;
  /** Settles when the latest load has ended, well or badly. */
  opened: Promise<unknown> = Promise.resolve();

  private readonly listeners: Listeners = { change: new Set(), notice: new Set(), loaded: new Set() };
  private readonly gestures: Gestures;
  private readonly follower = new Follower();
  /** The zoom at which a pattern opens, and the closest that follow mode goes. */
  private zoom: number | null = null;
  /** What a pattern opens on, in place of its live cells. */
  private area: Rect | null = null;
  private settlingHeard = false;
  private anticipated: Promise<unknown> | null = null;
  private workerPlaying = false;
  private visible = false;
  private measured = false;
  /** Places the camera again once the canvas's size is known. */
  private reframe: (() => void) | null = null;
  /** Counts deliberate camera moves, so that a load's fit does not undo a later one. */
  private moves = 0;
  private sight: { viewport: Viewport | null; follow: boolean } = { viewport: null, follow: false };
  private newFrame: Frame | null = null;
  private paintPlanned = false;
  private pointer: ScreenPoint | null = null;
  private reported: Error | null = null;
  private rate = { since: 0, frames: 0 };

  /** `appeared` is called whenever the element comes into view. */
  constructor(
    private readonly element: HTMLElement,
    frame: HTMLElement,
    private readonly appeared: () => void,
  ) {
    this.display = new Display(frame, () => this.repaintLayers());
    this.gestures = new Gestures(this.display.canvas, {
      camera: () => this.state.camera,
      tool: () => this.state.options.tool,
      engaged: () => this.state.options.hosted || this.display.canvas.matches(":focus"),
      look: (camera) => this.look(camera),
      point: (at) => {
        this.pointer = at;
        this.update({});
      },
    });
  }

  get words(): Words {
    return wordsFor(this.element);
  }

  on<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): () => void {
    this.listeners[name].add(listener);
    return () => void this.listeners[name].delete(listener);
  }

  set(changes: Partial<Options>): void {
    const old = this.state.options;
    const changed = Object.entries(changes).filter(([name, value]) => old[name as keyof Options] !== value);
    if (changed.length === 0) return;
    const options = { ...old, ...changes };
    const settings = Object.fromEntries(changed.filter(([name]) => name in DEFAULT_SETTINGS));
    if (Object.keys(settings).length > 0) this.client.configure({ ...settings, settling: this.settling(options) });
    if (changes.tool !== undefined && changes.tool !== old.tool) old.tool?.hover?.(null);
    this.update({ options });
    this.gestures.showCursor();
    this.repaintLayers();
  }

  request<Kind extends RequestKind>(kind: Kind, args: ArgsOf<Kind>, options?: RequestOptions): Promise<ResultOf<Kind>> {
    const work = this.client.request(kind, args, options);
    return kind === "play" ? this.anticipate(true, work) : work;
  }

  pause(): Promise<void> {
    return this.anticipate(false, this.client.pause());
  }

  attempt(work: Promise<unknown>): void {
    work.catch((error) => this.report(error));
  }

  look(camera: Camera): void {
    this.moves += 1;
    this.reframe = null;
    this.set({ follow: false });
    this.aim(camera);
  }

  fit(rect?: Rect): void {
    this.moves += 1;
    if (rect) this.set({ follow: false });
    this.frame(rect ?? null, null);
    const { moves, state } = this;
    if (rect || state.playing) return;
    // The bounds lag behind a step, so fit again once it is over, unless the camera has been moved.
    const refit = ({ generation, bounds }: Stats): void => {
      if (moves !== this.moves || generation === state.status?.countedAt || !bounds) return;
      this.frame(subjectOf(this.state.status?.grid ?? null, bounds), null);
    };
    this.attempt(this.request("stats", null).then(refit));
  }

  addLayer(layer: Layer): () => void {
    this.display.layers.add(layer);
    this.repaintLayers();
    return () => {
      this.display.layers.delete(layer);
      this.repaintLayers();
    };
  }

  repaintLayers(): void {
    if (this.paintPlanned || !this.visible) return;
    this.paintPlanned = true;
    requestAnimationFrame((now) => this.paint(now));
  }

  /** Loads a pattern and points the camera at it. */
  open(opening: Opening | Promise<Opening>): Promise<Loaded> {
    const { moves } = this;
    const loading = this.client.request("load", opening).then((loaded) => this.arrive(loaded, moves));
    this.opened = loading.catch(() => {});
    return loading;
  }

  setZoom(zoom: number | null): void {
    const { camera, status } = this.state;
    this.zoom = zoom;
    if (zoom !== null) this.aim(Camera.at({ ...camera.view, zoom }, camera.screen));
    else if (status) this.frame(this.area, null);
  }

  setArea(area: Rect | null): void {
    this.area = area;
    if (this.state.status) this.frame(area, this.zoom);
  }

  listenForSettling(): void {
    this.settlingHeard = true;
    this.client.configure({ settling: this.settling(this.state.options) });
  }

  /** Shows play or pause at once, so that a second press toggles it back before the worker has answered. */
  private anticipate<Result>(playing: boolean, work: Promise<Result>): Promise<Result> {
    this.anticipated = work;
    this.update({ playing });
    const done = (): void => {
      if (this.anticipated !== work) return;
      this.anticipated = null;
      this.update({ playing: this.workerPlaying });
    };
    work.then(done, done);
    return work;
  }

  private settling({ settling }: Options): Settings["settling"] {
    return settling === "ignore" && this.settlingHeard ? "report" : settling;
  }

  private arrive(loaded: Loaded, moves: number): Loaded {
    this.emit("loaded", loaded);
    if (moves !== this.moves) return loaded;
    this.reframe = null;
    if (this.area || !loaded.view) this.frame(this.area, this.zoom);
    else this.aim(Camera.at({ ...loaded.view, zoom: this.zoom ?? loaded.view.zoom }, this.screen()));
    return loaded;
  }

  /** Says what went wrong, to the user and by an `error` event. */
  report(error: Error): void {
    // A dead worker rejects every waiting request with one error.
    if (error === this.reported || error.name === "AbortError") return;
    this.reported = error;
    this.emit("notice", { level: "error", text: error.message });
    this.element.dispatchEvent(new ErrorEvent("error", { message: error.message, error }));
  }

  /** Watches the canvas until `signal` says that it has left the page. */
  connect(signal: AbortSignal): void {
    signal.addEventListener("abort", () => this.show(false));
    watchScreen(this.display.canvas, signal, (screen) => this.resize(screen));
    watchVisibility(this.display.canvas, signal, (visible) => this.show(visible));
  }

  hear(news: News): void {
    switch (news.type) {
      case "update": {
        const { status, jump, frame } = news;
        const { playing } = this.anticipated ? this.state : news;
        this.workerPlaying = news.playing;
        this.newFrame = frame ?? this.newFrame;
        if (frame || status.revision !== this.state.status?.revision || this.sight.follow) this.repaintLayers();
        this.update({ status, playing, jump, framesPerSecond: playing || jump ? this.state.framesPerSecond : 0 });
        break;
      }
      case "settled":
        this.element.dispatchEvent(new CustomEvent("settled", { detail: { generation: news.generation } }));
        break;
      case "stopped":
        this.explain(news.stop);
        break;
      default:
        news satisfies never;
    }
  }

  failed(fault: LaunchFault): Error {
    return this.lose(this.words[fault]);
  }

  crashed(): Error {
    return this.lose(this.words.crashed);
  }

  private lose(message: string): Error {
    const error = new Error(message);
    this.newFrame = null;
    this.workerPlaying = false;
    this.update({ playing: false, jump: null });
    this.report(error);
    return error;
  }

  private explain(stop: Stop): void {
    if (stop.reason === "limit") this.report(new Error(this.words.paused(stop.message)));
    else this.emit("notice", { level: "warning", text: this.words.populationCap(formatCount(stop.cap)) });
  }

  private emit<Name extends keyof StageEvents>(name: Name, value: StageEvents[Name]): void {
    for (const listener of this.listeners[name]) listener(value);
  }

  private update(changes: Partial<State>): void {
    const { cursor } = this.state;
    const cell = this.pointer && (changes.camera ?? this.state.camera).cellAt(this.pointer);
    const same = cell?.x === cursor?.x && cell?.y === cursor?.y;
    if (same && Object.keys(changes).length === 0) return;
    this.state = { ...this.state, ...changes, cursor: same ? cursor : cell };
    if (changes.camera || changes.options) this.askForFrames();
    this.emit("change", this.state);
  }

  private askForFrames(): void {
    const viewport = this.visible ? this.state.camera.viewport : null;
    const { follow } = this.state.options;
    const old = this.sight.viewport;
    if (follow === this.sight.follow && (old && viewport ? sameViewport(old, viewport) : old === viewport)) return;
    this.sight = { viewport, follow };
    this.client.look(viewport, follow);
  }

  private aim(camera: Camera): void {
    this.follower.stop();
    this.update({ camera });
    this.repaintLayers();
  }

  /** The canvas's size, measured now if no observer has reported it yet. */
  private screen(): Screen {
    const screen = this.measured ? null : measure(this.display.canvas);
    if (screen) this.resize(screen);
    return this.state.camera.screen;
  }

  /** Centres on `rect`, or on all there is, at `zoom` or else as close as shows it whole. */
  private frame(rect: Rect | null, zoom: number | null): void {
    const screen = this.screen();
    const { camera, status, options } = this.state;
    const subject = rect ?? subjectOf(status?.grid ?? null, status?.bounds ?? null);
    if (!subject) this.aim(Camera.at({ ...HOME_VIEW, zoom: zoom ?? HOME_VIEW.zoom }, screen));
    else if (zoom !== null) this.aim(fit(camera, subject, options.insets, Number.MAX_VALUE, zoom));
    else if (subject === this.area) this.aim(fit(camera, subject, options.insets, 1, MAX_ZOOM));
    else this.aim(fit(camera, subject, options.insets, FIT_SHARE, FIT_ZOOM));
    this.reframe = this.measured ? null : () => this.frame(subject, zoom);
  }

  private resize(screen: Screen): void {
    const { camera } = this.state;
    const { width, height, ratio } = camera.screen;
    const { reframe } = this;
    this.measured = true;
    this.reframe = null;
    if (screen.width !== width || screen.height !== height || screen.ratio !== ratio) {
      this.aim(camera.resized(screen));
      // Painting now keeps the browser from showing the old picture stretched.
      if (this.visible) this.draw(null);
    }
    reframe?.();
  }

  private show(visible: boolean): void {
    if (visible === this.visible) return;
    this.visible = visible;
    this.askForFrames();
    if (!visible) return;
    this.display.restyle();
    this.appeared();
  }

  private paint(now: number): void {
    this.paintPlanned = false;
    if (!this.visible) return;
    const frame = this.newFrame;
    this.newFrame = null;
    this.follow(now);
    if (frame) this.client.painted(this.display.frame?.data.buffer ?? null);
    this.draw(frame);
    if (!frame) return;
    this.countFrame(now);
    this.element.dispatchEvent(new CustomEvent("frame", { detail: { generation: frame.generation } }));
  }

  private draw(frame: Frame | null): void {
    const { camera, options, status } = this.state;
    this.display.paint({ ...options, camera, border: status?.grid ?? null, labels: status?.notes.labels ?? [] }, frame);
  }

  private follow(now: number): void {
    const { camera, options, status } = this.state;
    if (!options.follow || !status?.bounds) return;
    const closest = this.zoom ?? FIT_ZOOM;
    const next = this.follower.next(camera, status.bounds, options.insets, closest, now, !prefersReducedMotion());
    if (next !== camera) this.update({ camera: next });
    if (this.follower.gliding) this.repaintLayers();
  }

  private countFrame(now: number): void {
    const { rate } = this;
    const running = this.state.playing || this.state.jump !== null;
    rate.frames += 1;
    if (running && rate.since > 0 && now - rate.since < RATE_WINDOW_MS) return;
    if (running && rate.since > 0) this.update({ framesPerSecond: (1000 * rate.frames) / (now - rate.since) });
    this.rate = { since: running ? now : 0, frames: 0 };
  }
}

/** A bounded grid is shown whole, unless the pattern would be a speck in it. */
function subjectOf(grid: Rect | null, bounds: Rect | null): Rect | null {
  if (!grid || grid.width === 0n || grid.height === 0n) return bounds;
  const side = ({ width, height }: Rect): bigint => (width > height ? width : height);
  return side(grid) <= 256n || (bounds && side(grid) <= 4n * side(bounds)) ? grid : bounds;
}
