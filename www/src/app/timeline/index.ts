/** The timeline's card, with its slider and replay, and going to a generation. */

import "./timeline.css";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { FastForward, History, Milestone, Pause, Rewind } from "lucide";
import type { Status } from "../../sim/types.ts";
import type { Action } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { exactCount, shortCount } from "../shell/numbers.ts";
import { Tied } from "../shell/tied.ts";
import { actionButton, type Content, textOf } from "../shell/widgets.ts";
import { askGeneration } from "./go-to.ts";
import { addLoop } from "./loop.ts";
import { Scale } from "./scale.ts";
import { t } from "./strings.ts";
import { type Direction, Traveller } from "./traveller.ts";

/** The generations at which the timeline was edited. There are none until the worker has answered. */
function watchEdits(app: App): Tied<{ edits: readonly bigint[] }> {
  return new Tied(
    app.stage,
    ({ timeline }) => [timeline.id],
    (signal) => {
      const known = { edits: [] as readonly bigint[] };
      void app.attempt(async () => {
        known.edits = await app.stage.request("timelineEdits", null, { signal });
      });
      return known;
    },
  );
}

function renderCard(app: App, traveller: Traveller, status: Status, edits: readonly bigint[]): Content {
  const { start, end } = status.timeline;
  const scale = new Scale(start, end);
  const generation = traveller.destination ?? status.generation;
  const percent = (at: bigint): string => `${(100 * scale.positionOf(at)) / Math.max(1, scale.steps)}%`;
  return html`<div class="card strip timeline" role="group" aria-label=${t("timeline")}>
    ${actionButton(app, "replay-backwards")}${actionButton(app, "replay-forwards")}
    <span class="hint figures wide-only">${shortCount(start)}</span>
    <div class="track grow">
      <div class="marks">${edits.map((at) => html`<i style="left: ${percent(at)}"></i>`)}</div>
      <input
        type="range"
        .max=${String(scale.steps)}
        .value=${live(String(scale.positionOf(generation)))}
        aria-label=${t("generation")}
        aria-valuetext=${exactCount(generation)}
        @pointerdown=${() => app.stage.state.playing && app.life.pause()}
        @input=${(event: Event) => traveller.scrub(scale.generationAt(Number(textOf(event))))}
        @change=${() => traveller.release()}
      />
    </div>
    <span class="hint figures end">${shortCount(end)}</span>
    ${actionButton(app, "loop")}${actionButton(app, "go-to")}
  </div>`;
}

export function timeline(app: App): void {
  const traveller = new Traveller(app);
  const marks = watchEdits(app);
  let shown = false;

  const replay = (direction: Direction, key: string): Action => {
    const active = (): boolean => traveller.direction === direction;
    return {
      id: `replay-${direction}`,
      group: "play",
      title: () => t(direction),
      icon: () => (active() ? Pause : direction === "forwards" ? FastForward : Rewind),
      keys: [key],
      active,
      enabled: () => !!app.status && app.status.timeline.end > app.status.timeline.start,
      run: () => {
        shown = true;
        return active() ? traveller.stop() : traveller.replay(direction);
      },
    };
  };
  app.addActions(
    {
      id: "timeline",
      group: "play",
      title: () => t("timeline"),
      icon: History,
      keys: ["T"],
      active: () => shown,
      run: () => {
        shown = !shown;
        traveller.stop();
      },
    },
    replay("backwards", "Shift+B"),
    replay("forwards", "Shift+Enter"),
    {
      id: "stop-replay",
      group: "play",
      title: () => t("stopReplay"),
      keys: ["Escape", "Enter"],
      keysOnly: true,
      enabled: () => traveller.direction !== null,
      run: () => traveller.stop(),
    },
    {
      id: "go-to",
      group: "play",
      title: () => t("goTo"),
      icon: Milestone,
      keys: ["G"],
      place: "menu",
      run: () => askGeneration(app),
    },
  );
  addLoop(app);
  app.addTo("tools", () => actionButton(app, "timeline"));
  app.addTo("dock", () => (shown && app.status ? renderCard(app, traveller, app.status, marks.value.edits) : nothing));
}
