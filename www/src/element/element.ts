/**
 * `<boundless-life>`: the public face of the stage. Every member here is permanent.
 *
 * Importing this touches no DOM, so it is harmless on a server.
 */

import { errorOf, failure, type Problem, problem } from "../problems/problem.ts";
import { speaker, worded } from "../problems/wording.ts";
import type { Area, Cell, ExportFormat, Identity, PasteOptions, Stats, View } from "../published.ts";
import { listed, toPlacement, toPoint, toRect, toState } from "../sim/cells.ts";
import { toCount, toInteger } from "../sim/count.ts";
import type { ArgsOf, RequestKind, ResultOf } from "../sim/protocol.ts";
import { Camera } from "../view/camera.ts";
import { ATTRIBUTE_NAMES } from "./attributes.ts";
import { Chrome } from "./chrome.ts";
import { Controller } from "./controller.ts";
import { Markup } from "./markup.ts";
import { Narration } from "./narration.ts";
import { applyTheme, createFrame, watchSystemTheme } from "./shell.ts";
import { speakerFor } from "./speaker.ts";
import type { Stage } from "./stage.ts";
import { languageOf } from "./words.ts";

const TAG = "boundless-life";
/** An element that is back in the page within this long was only being moved. */
const MOVE_MS = 100;

interface Events extends HTMLElementEventMap {
  frame: CustomEvent<{ readonly generation: bigint }>;
  settled: CustomEvent<{ readonly generation: bigint }>;
  edit: Event;
}

/** Where "Open in Boundless" leads without the attribute `app`. Empty if there is no app. */
let usualApp = "";
let appSearch: Promise<unknown> | undefined;
const stages = new WeakMap<BoundlessLife, Stage>();
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

const extras = () => import("./extras.ts").catch(() => Promise.reject(failure("engine-unreachable")));

function checked(source: string | Uint8Array | Blob): typeof source {
  if (typeof source === "string" || ArrayBuffer.isView(source) || source instanceof Blob) return source;
  throw errorOf(problem("invalid-source"), TypeError);
}

/** A universe of Life, with its canvas and its worker. Its methods run in the order of their calls. */
export class BoundlessLife extends Base {
  /** @internal */
  static readonly observedAttributes: readonly string[] = [...ATTRIBUTE_NAMES, "lang"];

  readonly #frame = createFrame(this);
  readonly #stage = new Controller(
    this,
    this.#frame,
    () => this.#appear(),
    () => this.#prepareToPrint(),
  );
  readonly #markup = new Markup(this, this.#stage);
  readonly #chrome = new Chrome(this.#frame, this.#stage, () => this.#stage.attempt(this.#openInApp()));
  readonly #narration = new Narration({ stage: this.#stage, element: this, frame: this.#frame });
  readonly #text = new MutationObserver(() => this.#invalidate());
  #connection: AbortController | null = null;
  #removal: ReturnType<typeof setTimeout> | undefined;
  #stale = true;
  #started = false;
  #resumes = false;

  constructor() {
    super();
    stages.set(this, this.#stage);
    void appSearch?.then(() => this.#invalidate());
    this.#text.observe(this, { childList: true, characterData: true, subtree: true });
    // A script may have set the view before the element was defined, hiding the accessor.
    if (Object.hasOwn(this, "view")) {
      const { view } = this;
      Reflect.deleteProperty(this, "view");
      this.view = view;
    }
  }

  /** The cell at the canvas's centre, and CSS pixels a cell. Parts that are not given stay as they are. */
  get view(): View {
    return this.#stage.state.camera.view;
  }

  set view(view: { x?: number | bigint; y?: number | bigint; zoom?: number }) {
    this.#sync();
    const { camera } = this.#stage.state;
    const { x = camera.view.x, y = camera.view.y, zoom = camera.zoom } = view;
    try {
      if (!(zoom > 0)) throw errorOf(problem("invalid-zoom"), RangeError);
      const whole = (value: number | bigint, part: string) => toInteger(value, problem("view-part", { part }));
      this.#stage.look(Camera.at({ x: whole(x, "x"), y: whole(y, "y"), zoom }, camera.screen));
    } catch (error) {
      throw worded(error, speaker(languageOf(this)));
    }
  }

  /** Loads a pattern in any format, or a snapshot, and ends play. If it is refused, nothing changes. */
  load(source: string | Uint8Array | Blob): Promise<{ warnings: readonly string[] }> {
    return this.#call(async () => {
      const { warnings } = await this.#stage.open({ source: checked(source) });
      this.#stage.set({ home: null });
      return this.#word(warnings);
    });
  }

  /** Stamps anything that `load` takes on to the present cells, as one undo step. */
  paste(source: string | Uint8Array | Blob, options?: PasteOptions): Promise<{ warnings: readonly string[] }> {
    return this.#call(async () =>
      this.#word(await this.#stage.request("paste", { source: checked(source), ...toPlacement(options) })),
    );
  }

  /** Adds the text of a `.rule` file, for the patterns and rules that follow. Resolves to the rule's name. */
  addRule(text: string): Promise<string> {
    return this.#call(() => this.#stage.request("addRule", { text: String(text) }));
  }

  /** Whether a cell is alive. */
  get(x: number | bigint, y: number | bigint): Promise<boolean> {
    return this.#call(() => this.#stage.request("isAlive", toPoint(x, y)));
  }

  set(x: number | bigint, y: number | bigint, alive = true): Promise<void> {
    return this.setState(x, y, alive ? 1 : 0);
  }

  state(x: number | bigint, y: number | bigint): Promise<number> {
    return this.#call(() => this.#stage.request("stateAt", toPoint(x, y)));
  }

  setState(x: number | bigint, y: number | bigint, state: number): Promise<void> {
    return this.#call(() => this.#stage.request("setState", { at: toPoint(x, y), state: toState(state) }));
  }

  /** The cells that are not in state 0: those in `area`, or else all. */
  cells(area?: Area): Promise<Iterable<Cell>> {
    return this.#call(() => this.#stage.request("cells", area ? toRect(area) : undefined).then(listed));
  }

  /** What the present cells are, or what becomes of them. Play and later calls go on meanwhile. */
  identify(): Promise<Identity> {
    return this.#call(async () => {
      const report = await this.#stage.request("report", null);
      return (await extras()).completeReport(report);
    });
  }

  /** Ends play and advances. Resolves to the generation reached, which `pause()` can cut short. */
  step(generations: number | bigint = 1): Promise<bigint> {
    return this.#call(() => this.#stage.request("step", toCount(generations, problem("number-of-generations"))));
  }

  /** Like `step`, but to a given generation, which may be an earlier one. */
  goTo(generation: number | bigint): Promise<bigint> {
    return this.#call(() => this.#stage.request("goTo", toCount(generation, problem("target-generation"))));
  }

  /** Glides to a view or an area. Resolves on arrival, or when something else takes the camera. */
  flyTo(view: Partial<Pick<Area, "x" | "y"> & { zoom: number }> | Area, seconds?: number): Promise<void> {
    return this.#call(() => this.#narration.inTurn((scenes, turn) => scenes.flyTo(turn, view, seconds)));
  }

  /** Goes to the scene with this name, or this number from 1. */
  show(scene: string | number): Promise<void> {
    return this.#call(() => this.#narration.inTurn((scenes, turn) => scenes.show(turn, scene)));
  }

  play(): Promise<void> {
    return this.#ask("play", null);
  }

  /** Stops play and every step called before it. It does not wait its turn. */
  pause(): Promise<void> {
    this.#resumes = false;
    this.#start();
    return this.#stage.pause();
  }

  reset(): Promise<void> {
    return this.#ask("reset", null);
  }

  undo(): Promise<void> {
    return this.#ask("undo", null);
  }

  redo(): Promise<void> {
    return this.#ask("redo", null);
  }

  /** With `engine="gpu"`, call it as `stats<"gpu">()`. */
  async stats<Chosen extends "gpu" = never>(): Promise<Stats<Chosen>> {
    const stats = await this.#ask("stats", null);
    return { ...stats, engine: stats.engine === "chunk" ? "tile" : (stats.engine as Chosen) };
  }

  export(format: ExportFormat = "rle"): Promise<string> {
    return this.#call(() => {
      // The view goes in a snapshot, and a load that is still under way has yet to choose it.
      const args = format === "snapshot" ? this.#stage.opened.then(() => ({ format, view: this.view })) : { format };
      return this.#stage.client.request("export", args);
    });
  }

  override addEventListener<Type extends keyof Events>(
    type: Type,
    listener: (this: BoundlessLife, event: Events[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void;
  override addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void {
    // Looking for the settling generation takes time, so it is done only for a listener.
    if (args[0] === "settled") this.#stage.listenForSettling();
    super.addEventListener(...args);
  }

  /** @internal */
  attributeChangedCallback(): void {
    this.#invalidate();
  }

  /** @internal */
  connectedCallback(): void {
    clearTimeout(this.#removal);
    this.#connection = new AbortController();
    this.#stage.presenter.connect(this.#connection.signal);
    this.#narration.connect(this.#connection.signal);
    watchSystemTheme(this.#connection.signal, () => {
      const { theme } = this.#frame.dataset;
      applyTheme(this.#frame, this.#markup.attributes.theme);
      if (theme !== this.#frame.dataset.theme) this.#stage.presenter.restyleNow();
    });
    this.#invalidate();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#removal = setTimeout(() => this.#rest(() => !this.isConnected), MOVE_MS);
  }

  /** Frees the worker, if that is still wanted once the work has been saved. */
  #rest(stillWanted: () => boolean): void {
    const { client, state } = this.#stage;
    this.#resumes ||= state.playing;
    client.pause();
    client.release(stillWanted);
  }

  #prepareToPrint(): void {
    if (__STUDIO__ || !this.isConnected) return;
    import("./printing.ts").then(
      ({ paintUnseen }) => paintUnseen(this.#stage, (wanted) => this.#rest(wanted)),
      () => {},
    );
  }

  #ask<Kind extends RequestKind>(kind: Kind, args: ArgsOf<Kind>): Promise<ResultOf<Kind>> {
    return this.#call(() => this.#stage.request(kind, args));
  }

  async #word(warnings: readonly Problem[]): Promise<{ warnings: readonly string[] }> {
    return { warnings: warnings.length > 0 ? warnings.map(await speakerFor(this)) : [] };
  }

  /** Does the work of a public method, whose rejection must have a code and words. */
  async #call<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      this.#start();
      return await work();
    } catch (error) {
      throw worded(error, await speakerFor(this));
    }
  }

  #appear(): void {
    if (document.readyState === "loading") {
      // The parser may not have reached the end of the element's text.
      document.addEventListener("DOMContentLoaded", () => this.#appear(), { once: true });
      return;
    }
    this.#start();
    // Any request starts a worker, which an element that was removed no longer has.
    this.#stage.attempt(this.#stage.request(this.#resumes ? "play" : "wake", null));
    this.#resumes = false;
  }

  #start(): void {
    this.#stale ||= !this.#started;
    this.#started = true;
    this.#sync();
  }

  #invalidate(): void {
    this.#stale = true;
    queueMicrotask(() => this.#sync());
  }

  #sync(): void {
    if (this.#text.takeRecords().length === 0 && !this.#stale) return;
    this.#stale = false;
    this.#markup.sync(this.#started);
    this.#narration.sync();
    this.#chrome.configure(this.#markup.attributes, this.#markup.attributes.app ?? usualApp);
    applyTheme(this.#frame, this.#markup.attributes.theme);
    this.#stage.display.restyle();
  }

  async #openInApp(): Promise<void> {
    // WebKit allows a new tab only during the click, and the link has to wait for the worker.
    const tab = window.open();
    try {
      (tab ?? window).location.assign(
        await (await extras()).appLink(this.#stage, this.#markup.attributes.app ?? usualApp),
      );
    } catch (error) {
      tab?.close();
      throw error;
    }
  }
}

/**
 * Defines the element, unless another copy of this script already has. `besideApp` is the address of a file in the
 * folder where the app would be, if it has been put on the host too.
 * @internal
 */
export function defineElement(besideApp = ""): void {
  if (typeof customElements !== "object" || customElements.get(TAG)) return;
  if (__STUDIO__) usualApp = location.href;
  else if (/^https?:/.test(besideApp)) {
    usualApp = new URL("index.html", besideApp).href;
    // An index.html could be anybody's, so the app has a file that says it is there.
    appSearch = fetch(new URL("assets/app.js", besideApp))
      .catch(() => null)
      .then((response) => {
        if (!response?.ok) usualApp = "";
      });
  }
  customElements.define(TAG, BoundlessLife);
}

/** @internal */
export function stageOf(element: BoundlessLife): Stage {
  const stage = stages.get(element);
  if (!stage) throw new Error("The element has not been defined.");
  return stage;
}

declare global {
  interface HTMLElementTagNameMap {
    "boundless-life": BoundlessLife;
  }
}
