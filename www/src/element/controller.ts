/** The stage: holds the state, and joins the worker to the camera's director, the presenter and the gestures. */

import { dispatcherFor } from "#flavour/page.ts";
import { failure, isCancelled, problem, problemOf } from "../problems/problem.ts";
import { worded } from "../problems/wording.ts";
import { Client, type Listener, type News } from "../sim/client.ts";
import type { LaunchFault } from "../sim/launch.ts";
import type { Stop } from "../sim/messages.ts";
import type { ArgsOf, RequestKind, RequestOptions, ResultOf } from "../sim/protocol.ts";
import { DEFAULT_SETTINGS } from "../sim/settings.ts";
import type { Loaded, Rect, Settings, Stats } from "../sim/types.ts";
import type { Opening } from "../sim/worker/requests/core.ts";
import type { Camera, ScreenPoint } from "../view/camera.ts";
import { Director, FIRST_CAMERA } from "../view/director.ts";
import type { Display } from "../view/display.ts";
import { Gestures } from "../view/gestures.ts";
import type { Layer } from "../view/layer.ts";
import { formatCount } from "./format.ts";
import { Presenter } from "./presenter.ts";
import { speakerFor } from "./speaker.ts";
import type { Options, Stage, StageEvents, State } from "./stage.ts";
import { type Words, wordsFor } from "./words.ts";

const DEFAULT_OPTIONS: Options = {
  ...DEFAULT_SETTINGS,
  hosted: false,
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
    delay: null,
    camera: FIRST_CAMERA,
    mode: "free",
    cursor: null,
    framesPerSecond: 0,
  };
  readonly client = new Client(DEFAULT_SETTINGS, this);
  readonly director: Director = new Director({
    status: () => this.state.status,
    pictured: () => this.presenter.pictured,
    insets: () => this.state.options.insets,
    changed: () => {
      this.update({ camera: this.director.camera, mode: this.director.mode.kind });
      this.presenter.askForFrames();
      this.presenter.repaint();
    },
  });
  readonly presenter: Presenter;
  readonly display: Display;
  /** Settles when the latest load has ended, well or badly. */
  opened: Promise<unknown> = Promise.resolve();

  private readonly listeners: Listeners = {
    change: new Set(),
    notice: new Set(),
    loaded: new Set(),
    keeping: new Set(),
  };
  private readonly gestures: Gestures;
  private readonly dispatcher = dispatcherFor(this.client);
  private settlingHeard = false;
  private anticipated: Promise<unknown> | null = null;
  private workerPlaying = false;
  private pointer: ScreenPoint | null = null;
  private reported: Error | null = null;

  /** `appeared` is called whenever the element comes into view. */
  constructor(
    readonly element: HTMLElement,
    frame: HTMLElement,
    appeared: () => void,
  ) {
    this.presenter = new Presenter(frame, this, {
      appeared,
      shown: ({ generation }) => element.dispatchEvent(new CustomEvent("frame", { detail: { generation } })),
      timed: (framesPerSecond) => this.update({ framesPerSecond }),
    });
    this.display = this.presenter.display;
    this.gestures = new Gestures(this.display.canvas, {
      camera: () => this.state.camera,
      tool: () => this.state.options.tool,
      engaged: () => this.state.options.hosted || this.display.canvas.matches(":focus"),
      look: (camera, zooming) => this.director.look(camera, zooming),
      tap: (pointer) => this.state.options.tap?.(pointer),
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
    if (options.insets !== old.insets) this.director.rearrange(this.state.camera.screen);
    this.gestures.showCursor();
    this.repaintLayers();
  }

  request<Kind extends RequestKind>(kind: Kind, args: ArgsOf<Kind>, options?: RequestOptions): Promise<ResultOf<Kind>> {
    const work = this.dispatcher.request(kind, args, options);
    return kind === "play" ? this.anticipate(true, work) : work;
  }

  pause(): Promise<void> {
    return this.anticipate(false, this.client.pause());
  }

  attempt(work: Promise<unknown>): void {
    work.catch((error) => this.report(error));
  }

  look(camera: Camera): void {
    this.director.look(camera);
  }

  fit(rect?: Rect): void {
    const { director, state } = this;
    this.presenter.measure();
    director.fit(rect);
    if (rect || state.playing) return;
    // The bounds lag behind a step, so fit again once it is over, unless the camera has been moved.
    const { moves } = director;
    const refit = ({ generation, bounds }: Stats): void => {
      if (moves === director.moves && generation !== state.status?.countedAt && bounds) director.fitAll(bounds);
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
    this.presenter.repaint();
  }

  /** Loads a pattern and points the camera at it. */
  open(opening: Opening | Promise<Opening>): Promise<Loaded> {
    const { moves } = this.director;
    const loading = this.client.request("load", opening).then((loaded) => this.arrive(loaded, moves));
    this.opened = loading.catch(() => {});
    return loading;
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

  arrive(loaded: Loaded, moves = this.director.moves): Loaded {
    this.emit("loaded", loaded);
    this.presenter.measure();
    if (moves === this.director.moves) this.director.open(loaded.view);
    return loaded;
  }

  /** Says what went wrong, to the user and by an `error` event. */
  report(error: Error): void {
    // A dead worker rejects every waiting request with one error.
    if (error === this.reported || isCancelled(error)) return;
    this.reported = error;
    this.emit("notice", { level: "error", problem: problemOf(error) });
    void speakerFor(this.element).then((say) => {
      const told = worded(error, say);
      this.element.dispatchEvent(new ErrorEvent("error", { message: told.message, error: told }));
    });
  }

  hear(news: News): void {
    switch (news.type) {
      case "update": {
        const { status, jump, delay, frame } = news;
        const { playing } = this.anticipated ? this.state : news;
        this.workerPlaying = news.playing;
        this.presenter.receive(status, frame);
        if (frame || status.revision !== this.state.status?.revision || this.director.tracking) this.repaintLayers();
        this.update({
          status,
          playing,
          jump,
          delay,
          framesPerSecond: playing || jump ? this.state.framesPerSecond : 0,
        });
        break;
      }
      case "settled":
        this.element.dispatchEvent(new CustomEvent("settled", { detail: { generation: news.generation } }));
        break;
      case "keeping":
        this.emit("keeping", news);
        break;
      case "stopped":
        this.explain(news.stop);
        break;
      default:
        news satisfies never;
    }
  }

  failed(fault: LaunchFault): Error {
    return this.lose(failure(fault));
  }

  crashed(): Error {
    return this.lose(failure("crashed"));
  }

  private lose(error: Error): Error {
    this.presenter.newFrame = null;
    this.workerPlaying = false;
    this.update({ playing: false, jump: null, delay: null });
    this.report(error);
    return error;
  }

  private explain(stop: Stop): void {
    if (stop.reason === "limit") this.report(failure("paused", { cause: stop.problem }));
    else this.emit("notice", { level: "warning", problem: problem("population-cap", { cap: formatCount(stop.cap) }) });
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
    this.emit("change", this.state);
  }
}
