/** Joins the workbench's pieces: the card over the editor's bar, the path on the cells, and the panel. */

import "./bench.css";
import { html, nothing } from "lit";
import { failure } from "../../problems/problem.ts";
import type { Track } from "../../sim/findings.ts";
import { editorOf } from "../editor/editor.ts";
import { motion } from "../explain/words.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { actionButton, type Content, segmented } from "../shell/widgets.ts";
import { t } from "./bench-strings.ts";
import { Collisions } from "./collisions.ts";
import { Forecast, isTooLarge } from "./forecast.ts";
import { Hand, type Held } from "./hand.ts";
import { laneAndTiming, paintPaths } from "./path.ts";
import { Shelf } from "./shelf.ts";
import { t as shared } from "./strings.ts";

interface Workbench {
  renderCard(): Content;
  renderPanel(): Content;
  tryCollisions(): Promise<void>;
  stopTrying(): void;
  keepPart(): Promise<void>;
}

function describe([track, ...others]: readonly Track[]): string {
  if (!track) return "";
  if (others.length) return t("pieces", { count: others.length + 1 });
  const [first = ""] = motion(track);
  if (!track.speed) return first;
  const { lane, timing } = laneAndTiming(track);
  const signed = (value: bigint): string => (value < 0n ? `−${shortCount(-value)}` : shortCount(value));
  return `${t("lane", { lane: signed(lane), timing: signed(timing) })} · ${first}`;
}

export function workbench(app: App): Workbench {
  const editor = editorOf(app);
  const hand = new Hand(app);
  const forecast = new Forecast(app, hand);
  let page: "shelf" | "collisions" = "shelf";
  const show = (chosen: typeof page): void => {
    page = chosen;
    app.openPanel("workbench");
    app.refresh();
  };
  const shelf = new Shelf(app, () => show("shelf"));
  let collisions: Collisions | undefined;
  /** A selection gets the card once it is dragged or is found to have phases, and keeps it until it ends. */
  let hasCard = false;

  app.stage.addLayer((context, scene) => {
    const { held } = hand;
    if (held) paintPaths(context, scene, held.tracks, held.generation);
  });
  app.stage.repaintLayers();

  const renderCard = (): Content => {
    const { held } = hand;
    const hasPhases = held?.tracks.some(({ period, speed }) => period > 1n || speed);
    hasCard = held !== null && (hasCard || editor.paste.active || editor.drag !== null || !!hasPhases);
    if (!hasCard) {
      forecast.drop();
      return nothing;
    }
    const { words, isAnswer } = forecast.text;
    return html`<div class="card strip bench-card" role="group" aria-label=${t("part")}>
      <div class="grow">
        <p class="forecast ${isAnswer ? "" : "hint"}" title=${words}>${words}</p>
        <p class="hint figures ellipsis course">${describe(held?.tracks ?? [])}</p>
        <p class="unseen" role="status">${isAnswer ? words : ""}</p>
      </div>
      ${["phase-back", "phase-on", "try-collisions"].map((id) => actionButton(app, id))}
      ${actionButton(app, "keep-part", "icon-button wide-only")}
    </div>`;
  };

  const take = async (): Promise<Held> => {
    const held = await hand.take();
    if (!held) throw failure("no-part");
    return held;
  };

  const tryCollisions = async (): Promise<void> => {
    collisions?.stop();
    await app.life.pause();
    const { part, frame } = await take();
    if (isTooLarge(app) || !app.status) throw failure("target-too-large");
    collisions?.stop();
    collisions = new Collisions(app, part, editor.paste.shape ? null : frame, app.status);
    show("collisions");
    await collisions.run();
  };

  const renderCollisions = (): Content =>
    html`${
      collisions?.isRunning
        ? html`<button type="button" class="button" @click=${() => collisions?.stop()}>${t("stop")}</button>`
        : actionButton(app, "try-collisions", "button")
    }${collisions?.isShown ? collisions.render() : html`<p class="hint">${t("howToTry")}</p>`}`;

  const renderPanel = (): Content => {
    const pages = (["shelf", "collisions"] as const).map((each) => [each, t(each)] as const);
    return html`<div class="stack workbench">
      ${segmented(shared("workbench"), pages, page, show)}${page === "shelf" ? shelf.render() : renderCollisions()}
    </div>`;
  };

  return {
    renderCard,
    renderPanel,
    tryCollisions,
    stopTrying: () => collisions?.stop(),
    keepPart: async () => shelf.add((await take()).part.text),
  };
}
