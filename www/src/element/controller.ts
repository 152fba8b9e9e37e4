/** The stage: joins the worker to the camera's director, the presenter and the gestures. */

import { dispatcherFor } from "#flavour/page.ts";
import { failure, type Problem } from "../problems/problem.ts";
import { Client, type Listener, type News } from "../sim/client.ts";
import type { LaunchFault } from "../sim/launch.ts";
import type { ArgsOf, RequestKind, RequestOptions, ResultOf } from "../sim/protocol.ts";
import { DEFAULT_SETTINGS } from "../sim/settings.ts";
import type { Loaded, Look, Rect, Settings, Stats } from "../sim/types.ts";
import type { Opening } from "../sim/worker/requests/core.ts";
import type { Camera } from "../view/camera.ts";
import { Director } from "../view/director.ts";
import type { Display } from "../view/display.ts";
import { Gestures } from "../view/gestures.ts";
import { latticeOf } from "../view/lattice.ts";
import type { Layer, Theme } from "../view/layer.ts";
import { Bulletin } from "./bulletin.ts";
import { Playback } from "./playback.ts";
import { Presenter } from "./presenter.ts";
import { Reporter } from "./reporter.ts";
import type { Options, Stage, StageEvents, State } from "./stage.ts";
import { type Words, wordsFor } from "./words.ts";

export class Controller implements Stage, Listener {
  readonly client = new Client(DEFAULT_SETTINGS, this);
  readonly director: Director = new Director({
    status: () => this.state.status,
    pictured: () => this.presenter.pictured,
    insets: () => this.state.options.insets,
    changed: () => {
      this.#bulletin.update({ camera: this.director.camera, mode: this.director.mode.kind });
      this.presenter.askForFrames();
      this.presenter.repaint();
    },
  });
  readonly presenter: Presenter;
  readonly display: Display;
  opened = Promise.resolve() as Stage["opened"];

  readonly #bulletin = new Bulletin();
  readonly #playback = new Playback((playing) => this.#bulletin.update({ playing }));
  readonly #reporter: Reporter;
  readonly #gestures: Gestures;
  readonly #dispatcher = dispatcherFor(this.client);
  #settlingHeard = false;
  /** Outdates the worker's latest warning. */
  #warning?: AbortController;
  #look: Look | null = null;
  /** What to load to be rid of a reader's drawing. Null once a script has changed what was loaded. */
  #undrawn: Promise<Opening> | Opening | null = null;
  #isDrawn = false;

  /** `appeared` is called whenever the element comes into view, and `missed` while it has never been painted. */
  constructor(
    readonly element: HTMLElement,
    frame: HTMLElement,
    appeared: () => void,
    missed: () => void,
  ) {
    this.#reporter = new Reporter(element, (notice) => this.#bulletin.emit("notice", notice));
    this.presenter = new Presenter(frame, this, {
      appeared,
      missed,
      painting: (frame) => this.#bulletin.emit("painting", frame),
      shown: ({ generation }) => element.dispatchEvent(new CustomEvent("frame", { detail: { generation } })),
      timed: (framesPerSecond) => this.#bulletin.update({ framesPerSecond }),
      recoloured: (colours) => this.#bulletin.update({ colours }),
      failed: (error) => this.#reporter.report(error),
    });
    this.display = this.presenter.display;
    this.#gestures = new Gestures(this.display.canvas, {
      camera: () => this.state.camera,
      tool: () => this.state.options.tool,
      engaged: () => this.state.options.hosted || this.display.canvas.matches(":focus"),
      look: (camera, zooming) => this.director.look(camera, zooming),
      tap: (pointer) => this.state.options.tap?.(pointer),
      point: (at) => this.#bulletin.point(at),
    });
  }

  get state(): State {
    return this.#bulletin.state;
  }

  get theme(): Theme {
    return this.display.theme;
  }

  get words(): Words {
    return wordsFor(this.element);
  }

  on<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): () => void {
    return this.#bulletin.on(name, listener);
  }

  set(changes: Partial<Options>): void {
    const old = this.state.options;
    const changed = Object.entries(changes).filter(([name, value]) => old[name as keyof Options] !== value);
    if (changed.length === 0) return;
    const options = { ...old, ...changes };
    const settings = Object.fromEntries(changed.filter(([name]) => name in DEFAULT_SETTINGS));
    if (Object.keys(settings).length > 0) this.client.configure({ ...settings, settling: this.#settling(options) });
    if (changes.tool !== undefined && changes.tool !== old.tool) old.tool?.hover?.(null);
    this.#bulletin.update({ options });
    if (options.insets !== old.insets) this.director.rearrange(this.state.camera.screen);
    this.#gestures.showCursor();
    this.repaintLayers();
  }

  request<Kind extends RequestKind>(kind: Kind, args: ArgsOf<Kind>, options?: RequestOptions): Promise<ResultOf<Kind>> {
    if (!this.state.options.hosted) this.#keepUndrawn(kind);
    const work = this.#dispatcher.request(kind, args, options);
    return kind === "play" ? this.#playback.anticipate(true, work) : work;
  }

  #keepUndrawn(kind: RequestKind): void {
    const { client } = this;
    if (/^(setState|paste|setRule)/.test(kind)) this.#undrawn = null;
    if (kind === "stroke") {
      this.#isDrawn = true;
      this.#undrawn ??= client.request("export", { format: "snapshot", past: true }).then((source) => ({ source }));
      this.attempt(Promise.resolve(this.#undrawn));
    }
  }

  /** A reader's Reset. The core's keeps what was drawn before the run, but a figure returns to its author's cells. */
  startAgain(): Promise<void> {
    if (this.#isDrawn && this.#undrawn) {
      const work = this.state.status?.work;
      const opening = Promise.resolve(this.#undrawn).then((first) => ({ ...first, work, play: false }));
      this.attempt(this.client.request("load", opening));
    }
    return this.request("reset", null);
  }

  byReader(work: Promise<unknown>, before = this.state.status): void {
    const tell = (): unknown =>
      this.state.status?.edit !== before?.edit && this.element.dispatchEvent(new Event("edit"));
    this.attempt(work.then(tell));
  }

  pause(): Promise<void> {
    return this.#playback.anticipate(false, this.client.pause());
  }

  attempt(work: Promise<unknown>): void {
    work.catch((error) => this.#reporter.report(error));
  }

  warn(problem: Problem, outdated?: AbortSignal): void {
    this.#bulletin.emit("notice", { level: "warning", problem, outdated });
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
    this.#undrawn = this.state.options.hosted ? null : opening;
    this.#isDrawn = false;
    this.opened = loading.catch((): undefined => {
      if (this.#undrawn === opening) this.#undrawn = null;
    });
    return loading;
  }

  listenForSettling(): void {
    this.#settlingHeard = true;
    this.client.configure({ settling: this.#settling(this.state.options) });
  }

  #settling({ settling }: Options): Settings["settling"] {
    return settling === "ignore" && this.#settlingHeard ? "report" : settling;
  }

  arrive(loaded: Loaded, moves = this.director.moves): Loaded {
    this.#bulletin.emit("loaded", loaded);
    this.presenter.measure();
    if (moves === this.director.moves) this.director.open(loaded.view);
    return loaded;
  }

  hear(news: News): void {
    switch (news.type) {
      case "update": {
        const { status, jump, delay, frame } = news;
        this.#playback.hear(news.playing);
        const { playing } = this.#playback;
        this.presenter.receive(status, frame);
        if (frame || status.revision !== this.state.status?.revision || this.director.tracking) this.repaintLayers();
        this.#bulletin.update({
          status,
          look: this.#look,
          playing,
          jump,
          delay,
          framesPerSecond: playing || jump ? this.state.framesPerSecond : 0,
        });
        this.director.setLattice(latticeOf(status));
        break;
      }
      case "rule":
        this.#look = news.look;
        break;
      case "settled":
        this.element.dispatchEvent(new CustomEvent("settled", { detail: { generation: news.generation } }));
        break;
      case "keeping":
        this.#bulletin.emit("keeping", news);
        break;
      case "stopped":
        this.#reporter.explain(news.stop);
        break;
      case "warning":
        this.#warning?.abort();
        this.#warning = new AbortController();
        if (news.problem) this.warn(news.problem, this.#warning.signal);
        break;
      default:
        news satisfies never;
    }
  }

  failed(fault: LaunchFault): Error {
    return this.#lose(failure(fault));
  }

  crashed(): Error {
    return this.#lose(failure("crashed"));
  }

  #lose(error: Error): Error {
    this.#warning?.abort();
    this.presenter.newFrame = null;
    this.#playback.hear(false);
    this.#bulletin.update({ playing: false, jump: null, delay: null });
    this.#reporter.report(error);
    return error;
  }
}
