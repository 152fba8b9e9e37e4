/** Play, step, reset and clear; the speed controls; and the progress of a long jump. */

import "./playback.css";
import { html, nothing } from "lit";
import {
  ChevronsDown,
  ChevronsUp,
  FastForward,
  Gauge,
  Pause,
  Play,
  RotateCcw,
  Square,
  StepBack,
  StepForward,
  Trash2,
} from "lucide";
import type { Speed } from "../../sim/types.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { actionButton, type Content, flyout, icon, textOf } from "../shell/widgets.ts";
import { reset } from "./reset.ts";
import { faster, parseSpeed, STOPS, slower, speedText, stopOf } from "./speed.ts";
import { t } from "./strings.ts";

const SMALLEST_BIG_STEP = 100;

function renderSpeed(app: App): Content {
  const { speed } = app.stage.state.options;
  const show = (value: Speed): string => (value === "max" ? t("max") : speedText(value));
  const slide = (event: Event): void => app.stage.set({ speed: STOPS[Number(textOf(event))] ?? speed });
  const type = (event: Event): void => {
    const typed = parseSpeed(textOf(event));
    if (typed) app.stage.set({ speed: typed });
    else app.toast(t("badSpeed"), { level: "warning" });
    (event.target as HTMLInputElement).value = show(typed ?? speed);
  };
  return html`<div class="speed row">
    <input
      type="range"
      max=${STOPS.length - 1}
      aria-label=${t("speed")}
      title=${t("speed")}
      aria-valuetext=${speed === "max" ? t("asFastAsPossible") : t("perSecond", { count: shortCount(speed) })}
      .value=${String(stopOf(speed))}
      @input=${slide}
    />
    <label title=${t("speedField")}>
      <input class="figures" aria-label=${t("speedField")} autocomplete="off" .value=${show(speed)} @change=${type} />
      <span class="hint" aria-hidden="true">${speed === "max" ? nothing : t("unit")}</span>
    </label>
  </div>`;
}

function renderJump(app: App): Content {
  const { jump } = app.stage.state;
  if (!jump) return nothing;
  const title = t("jumping", { target: shortCount(jump.target) });
  return html`<div class="card jump row">
    <div class="grow"><p class="ellipsis">${title}</p><progress aria-label=${title} .value=${jump.fraction}></progress></div>
    ${actionButton(app, "stop", "button")}
  </div>`;
}

export function playback(app: App): void {
  const { life, stage } = app;
  /** What was last asked for, until the worker has answered, so that two quick presses pause and play. */
  let asked: { readonly playing: boolean } | null = null;
  const busy = (): boolean => asked?.playing ?? (stage.state.playing || stage.state.jump !== null);
  const playOrPause = async (): Promise<void> => {
    const wish = { playing: !busy() };
    asked = wish;
    await (wish.playing ? life.play() : life.pause()).finally(() => {
      if (asked === wish) asked = null;
    });
  };
  const speed = (): Speed => stage.state.options.speed;
  /** A second's worth of play. */
  const bigStep = (): bigint => BigInt(Math.round(Math.max(SMALLEST_BIG_STEP, Number(speed()) || 0)));

  const step = async (count: bigint): Promise<void> => {
    // A held key must not pile up steps behind a slow one.
    if (!stage.state.jump) await stage.request("step", count);
  };
  const halt = (then: () => unknown) => async (): Promise<void> => {
    // Waiting for the pause first would let the next key press overtake this one.
    await Promise.all([life.pause(), then()]);
  };
  const clear = async (): Promise<void> => {
    await stage.request("clear", null);
    app.offerUndo(t("cleared"));
  };
  const canGoBack = (): boolean => !!app.status && app.status.generation > app.status.timeline.start;

  const group = "play";
  app.addActions(
    {
      id: "play",
      group,
      title: () => t(busy() ? "pause" : "play"),
      summary: () => t("playOrPause"),
      icon: () => (busy() ? Pause : Play),
      keys: ["Enter"],
      run: playOrPause,
    },
    {
      id: "step",
      group,
      title: () => t("step"),
      icon: StepForward,
      keys: ["Space"],
      repeats: true,
      run: () => step(1n),
    },
    {
      id: "step-back",
      group,
      title: () => t("stepBack"),
      icon: StepBack,
      keys: ["Backspace", "B"],
      repeats: true,
      enabled: canGoBack,
      run: () => step(-1n),
    },
    {
      id: "big-step",
      group,
      title: () => t("bigStep", { count: shortCount(bigStep()) }),
      icon: FastForward,
      keys: ["\\"],
      repeats: true,
      run: () => step(bigStep()),
    },
    {
      id: "reset",
      group,
      title: () => t("reset"),
      icon: RotateCcw,
      keys: ["R"],
      place: "menu",
      run: halt(() => reset(app)),
    },
    {
      id: "faster",
      group,
      title: () => t("faster"),
      icon: ChevronsUp,
      keys: ["+", "="],
      repeats: true,
      run: () => stage.set({ speed: faster(speed()) }),
    },
    {
      id: "slower",
      group,
      title: () => t("slower"),
      icon: ChevronsDown,
      keys: ["-"],
      repeats: true,
      run: () => stage.set({ speed: slower(speed()) }),
    },
    {
      id: "stop",
      group,
      title: () => t("stop"),
      summary: () => t("stopJump"),
      icon: Square,
      keys: ["Escape"],
      enabled: () => stage.state.jump !== null,
      run: () => life.pause(),
    },
    {
      id: "clear",
      group: "file",
      title: () => t("clear"),
      icon: Trash2,
      keys: ["Shift+N"],
      place: "menu",
      run: halt(clear),
    },
  );

  app.addTo("dock", () => renderJump(app));
  app.addTo(
    "transport",
    () => html`${actionButton(app, "reset")}${actionButton(app, "step-back")}
      ${actionButton(app, "play", "icon-button primary play")}${actionButton(app, "step")}
      <div class="wide-only">${renderSpeed(app)}</div>
      <div class="narrow-only">${flyout(t("speed"), icon(Gauge), renderSpeed(app))}</div>`,
  );
}
