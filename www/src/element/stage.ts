/**
 * The element's inside, by which the app drives it. None of this is public.
 *
 * `stageOf(element)` gives the stage. Loading, stepping, undo and export are the element's own
 * public methods.
 */

import type { Problem } from "../problems/problem.ts";
import type { Client } from "../sim/client.ts";
import type { ArgsOf, RequestKind, RequestOptions, ResultOf } from "../sim/protocol.ts";
import type { DatedFrame, Delay, Jump, Loaded, Look, Point, Rect, Settings, Status } from "../sim/types.ts";
import type { Keeping } from "../sim/vault/keeping.ts";
import type { Opening } from "../sim/worker/requests/core.ts";
import type { Camera, ScreenRect } from "../view/camera.ts";
import type { Colouring } from "../view/colouring.ts";
import type { Director, Mode } from "../view/director.ts";
import type { Display } from "../view/display.ts";
import type { Insets } from "../view/framing.ts";
import type { Layer, Theme } from "../view/layer.ts";
import type { Pointer, Tool } from "../view/tool.ts";

export type { Insets };

export interface Options extends Settings {
  /** The element is the page: it takes every wheel and touch, but no keys, and shows no messages. */
  readonly hosted: boolean;
  readonly gridLines: boolean;
  /** All but `plain` colour cells by how long they have lived, and leave fading trails. */
  readonly colouring: Colouring;
  /** Softens large areas that flash. */
  readonly strobeGuard: boolean;
  /** Null pans. `pencil(stage)` draws. */
  readonly tool: Tool | null;
  /** The state that a toggling pencil draws. */
  readonly pen: number;
  /** Hears of a finger's tap first, and returns true to keep it from the tool. */
  readonly tap?: (pointer: Pointer) => boolean;
  /** CSS pixels at each edge that the host's bars cover, which fit and follow keep clear of. */
  readonly insets: Insets;
  /** Small cards inside those edges, which only labels keep clear of. */
  readonly obstacles?: readonly ScreenRect[];
  /** The work whose script's `TRACK` a person has ended. */
  readonly untracked?: string | undefined;
}

/** Replaced, never mutated, so `!==` tells what changed. */
export interface State {
  /** Null until the worker has started. */
  readonly status: Status | null;
  /** Replaced only when the rule or its file changes. Null until a worker with the app's module has started. */
  readonly look: Look | null;
  /** Each state's CSS colour, as it is painted. Null while there are two, in the theme's own colours. */
  readonly colours: readonly string[] | null;
  readonly options: Options;
  readonly playing: boolean;
  /** A `step()` or `goTo()` that is taking a while. `pause()` cancels it. */
  readonly jump: Jump | null;
  /** A jump, an edit or a file that has taken long enough to be worth showing. */
  readonly delay: Delay | null;
  readonly camera: Camera;
  /** What the camera is doing. */
  readonly mode: Mode["kind"];
  /** The cell under the pointer. */
  readonly cursor: Point | null;
  readonly framesPerSecond: number;
}

/** Something to tell the user that no promise carries. */
export interface Notice {
  readonly level: "warning" | "error";
  readonly problem: Problem;
  /** Says when it is no longer true. */
  readonly outdated?: AbortSignal | undefined;
}

export interface StageEvents {
  /** The state was replaced. */
  change: State;
  notice: Notice;
  /** A pattern or a snapshot was loaded. */
  loaded: Loaded;
  /** How the app's saving stands. */
  keeping: Keeping;
  /** The cells of this frame have been painted, and the layers come next. Unlike a layer, a listener costs no canvas. */
  painting: DatedFrame | null;
}

export interface Stage {
  readonly state: State;
  /** Owns the camera. `look` and `fit` are its commonest commands. */
  readonly director: Director;
  readonly client: Pick<
    Client,
    "beginWith" | "recover" | "awaits" | "shelve" | "findRule" | "request" | "ask" | "lastPause"
  >;
  readonly theme: Theme;
  readonly display: Pick<Display, "frame" | "pageTheme">;
  /** Settles when the latest load has ended: with nothing, if it failed or there has been none. */
  readonly opened: Promise<Loaded | undefined>;
  /** Returns a function that stops listening. */
  on<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): () => void;
  set(options: Partial<Options>): void;
  /** Asks the worker, in order with the element's methods. */
  request<Kind extends RequestKind>(kind: Kind, args: ArgsOf<Kind>, options?: RequestOptions): Promise<ResultOf<Kind>>;
  /** Stops play and every step, without waiting its turn. */
  pause(): Promise<void>;
  /** Loads a pattern and points the camera at it. */
  open(opening: Opening): Promise<Loaded>;
  /** Ends as `open` does, for a pattern that another request has brought. */
  arrive(loaded: Loaded): void;
  /** For work that nobody awaits: a failure becomes a notice and an `error` event. */
  attempt(work: Promise<unknown>): void;
  /** Tells the user quietly, with no `error` event. */
  warn(problem: Problem, outdated?: AbortSignal): void;
  /** `attempt`, for what a reader does. It fires `edit` if the cells have been edited since the status `before`. */
  byReader(work: Promise<unknown>, before?: Status | null): void;
  /** Moves the camera, as in `stage.look(stage.state.camera.panned(10, 0))`, and frees it. Only for what a person asked. */
  look(camera: Camera): void;
  /** Shows the whole of `rect`, or else of the bounded grid or the pattern. */
  fit(rect?: Rect): void;
  /** Returns a function that removes the layer. */
  addLayer(layer: Layer): () => void;
  /** Paints the layers again at the next animation frame. */
  repaintLayers(): void;
}
