/** The stage's state, and those who listen to it. */

import { DEFAULT_SETTINGS } from "../sim/settings.ts";
import type { ScreenPoint } from "../view/camera.ts";
import { FIRST_CAMERA } from "../view/director.ts";
import type { Options, StageEvents, State } from "./stage.ts";

const DEFAULT_OPTIONS: Options = {
  ...DEFAULT_SETTINGS,
  hosted: false,
  gridLines: false,
  colouring: "plain",
  strobeGuard: true,
  tool: null,
  pen: 1,
  insets: { top: 0, right: 0, bottom: 0, left: 0 },
};

type Listeners = { [Name in keyof StageEvents]: Set<(value: StageEvents[Name]) => void> };

export class Bulletin {
  state: State = {
    status: null,
    look: null,
    colours: null,
    options: DEFAULT_OPTIONS,
    playing: false,
    jump: null,
    delay: null,
    camera: FIRST_CAMERA,
    mode: "free",
    cursor: null,
    framesPerSecond: 0,
  };

  readonly #listeners: Listeners = {
    change: new Set(),
    notice: new Set(),
    loaded: new Set(),
    keeping: new Set(),
    painting: new Set(),
  };
  #pointer: ScreenPoint | null = null;

  on<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): () => void {
    this.#listeners[name].add(listener);
    return () => void this.#listeners[name].delete(listener);
  }

  emit<Name extends keyof StageEvents>(name: Name, value: StageEvents[Name]): void {
    for (const listener of this.#listeners[name]) listener(value);
  }

  /** The pointer has moved, or left. The state's `cursor` follows it and the camera. */
  point(at: ScreenPoint | null): void {
    this.#pointer = at;
    this.update({});
  }

  update(changes: Partial<State>): void {
    const { cursor } = this.state;
    const cell = this.#pointer && (changes.camera ?? this.state.camera).cellAt(this.#pointer);
    const same = cell?.x === cursor?.x && cell?.y === cursor?.y;
    if (same && Object.keys(changes).length === 0) return;
    this.state = { ...this.state, ...changes, cursor: same ? cursor : cell };
    this.emit("change", this.state);
  }
}
