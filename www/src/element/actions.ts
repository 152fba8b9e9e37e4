/** What a reader can do to an embed, by button or by key. The app has its own. */

import type { Speed } from "../sim/types.ts";
import { clamp } from "../view/camera.ts";
import type { Controller } from "./controller.ts";

/** Slow to fast, as on the slider. */
export const SPEEDS: readonly Speed[] = [1, 2, 5, 10, 20, 30, 60, 120, 250, 1e3, 4e3, 16e3, 1e5, 1e6, 1e9, "max"];
const PAN_PIXELS = 60;
const BIG_STEP = 100n;

/** The place in `SPEEDS` of the slowest that is at least `speed`. */
export function speedIndex(speed: Speed): number {
  return SPEEDS.findIndex((each) => each === "max" || (speed !== "max" && each >= speed));
}

type Action = (stage: Controller) => void;

function stepBy(count: bigint): Action {
  return (stage) => stage.attempt(stage.request("step", count));
}

function ask(kind: "undo" | "redo" | "play"): Action {
  return (stage) => stage.byReader(stage.request(kind, null));
}

function zoomBy(factor: number): Action {
  return (stage) => stage.director.zoom(factor);
}

function panBy(across: number, down: number): Action {
  return (stage) => stage.look(stage.state.camera.panned(across * PAN_PIXELS, down * PAN_PIXELS));
}

function speedBy(notches: number): Action {
  return (stage) => {
    const index = clamp(speedIndex(stage.state.options.speed) + notches, 0, SPEEDS.length - 1);
    stage.set({ speed: SPEEDS[index] ?? "max" });
  };
}

export const actions = {
  toggle: (stage) => (stage.state.playing || stage.state.jump ? stage.pause() : ask("play")(stage)),
  step: stepBy(1n),
  back: stepBy(-1n),
  reset: (stage) => stage.byReader(stage.startAgain()),
  fit: (stage) => stage.fit(),
  zoomIn: zoomBy(2),
  zoomOut: zoomBy(0.5),
} satisfies Record<string, Action>;

const KEYS: Record<string, Action> = {
  enter: actions.toggle,
  " ": actions.step,
  backspace: actions.back,
  b: actions.back,
  "\\": stepBy(BIG_STEP),
  r: actions.reset,
  "+": speedBy(1),
  "=": speedBy(1),
  "-": speedBy(-1),
  "]": actions.zoomIn,
  "[": actions.zoomOut,
  f: actions.fit,
  arrowleft: panBy(1, 0),
  arrowright: panBy(-1, 0),
  arrowup: panBy(0, 1),
  arrowdown: panBy(0, -1),
  escape: (stage) => (stage.state.jump ? stage.pause() : stage.display.canvas.blur()),
};

const BRACKETS: Record<string, string> = { BracketLeft: "[", BracketRight: "]" };

export function actionFor(event: KeyboardEvent): Action | undefined {
  // A key that types a letter which English lacks goes by its position.
  const foreign = /^(?![a-z])[\p{L}\p{M}]$/iu.test(event.key);
  const key = (foreign ? (BRACKETS[event.code] ?? event.code.replace("Key", "")) : event.key).toLowerCase();
  // AltGr, which some layouts need for the brackets, arrives as Ctrl and Alt together.
  if (event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey || event.altKey)) return KEYS[key];
  return key === "z" && !event.altKey ? ask(event.shiftKey ? "redo" : "undo") : undefined;
}
