/** The controls with which a person chooses a picture. */

import { html, nothing } from "lit";
import type { App } from "../../shell/app.ts";
import { type Content, field, segmented, select, textOf, toggle } from "../../shell/widgets.ts";
import { framingsIn } from "../framing.ts";
import { t } from "../page-strings.ts";
import { type Choices, hasStory, USUAL_PANELS, USUAL_SECONDS, usualSpeed } from "./order.ts";

const SIZES = [480, 960, 1920];
const VIDEO_LINES = [480, 720, 1080];
const FRAMES_A_SECOND = [2, 5, 10, 25, 50];

type Choose = (change: Partial<Choices>) => void;
type Typed = "panels" | "apart" | "frames" | "step" | "seconds" | "speed";

function typed(choices: Choices, choose: Choose, name: Typed, usual: string | number): Content {
  const type = (event: Event): void => choose({ [name]: textOf(event) });
  return field(
    t(name),
    html`<input inputmode="numeric" placeholder=${usual} .value=${choices[name]} @input=${type} />`,
  );
}

function stillControls(choices: Choices, choose: Choose): Content {
  const numbers = html`<div class="row share-numbers">
    ${typed(choices, choose, "panels", USUAL_PANELS)}${typed(choices, choose, "apart", 1)}
  </div>`;
  return html`${toggle(t("strip"), choices.strip, (strip) => choose({ strip }))}${choices.strip ? numbers : nothing}`;
}

function gifControls(choices: Choices, choose: Choose): Content {
  const rates = FRAMES_A_SECOND.map((rate) => [1000 / rate, String(rate)] as const);
  return html`<div class="row share-numbers">
    ${typed(choices, choose, "frames", t("auto"))}${typed(choices, choose, "step", t("auto"))}
    ${field(
      t("rate"),
      select(rates, choices.delay, (delay) => choose({ delay })),
    )}
  </div>`;
}

function videoControls(app: App, choices: Choices, choose: Choose, isRun: boolean): Content {
  const containers = [
    ["mp4", "MP4"],
    ["webm", "WebM"],
  ] as const;
  const shapes = (["wide", "square", "upright"] as const).map((name) => [name, t(name)] as const);
  const sizes = VIDEO_LINES.map((lines) => [lines, `${lines}p`] as const);
  const numbers = html`<div class="row share-numbers">
    ${typed(choices, choose, "seconds", USUAL_SECONDS)}${typed(choices, choose, "speed", usualSpeed(app))}
  </div>`;
  return html`${segmented(t("shape"), shapes, choices.shape, (shape) => choose({ shape }))}
    <div class="row wrap share-pair">
      ${segmented(t("container"), containers, choices.container, (container) => choose({ container }))}
      ${segmented(t("quality"), sizes, choices.lines, (lines) => choose({ lines }))}
    </div>
    ${isRun ? numbers : nothing}`;
}

export function controls(app: App, choices: Choices, choose: Choose): Content {
  const { medium, size, gridLines } = choices;
  const isVideo = medium === "video";
  const media = [
    ["png", "PNG"],
    ["svg", "SVG"],
    ["gif", "GIF"],
    ["video", t("video")],
  ] as const;
  // Somebody who has made a story and asks for a video most likely wants that.
  const chooseMedium = (medium: Choices["medium"]): void =>
    choose(
      medium === "video" && choices.subject === "whole" && hasStory(app) ? { medium, subject: "story" } : { medium },
    );
  const offered: Choices["subject"][] = [...(isVideo && hasStory(app) ? (["story"] as const) : []), ...framingsIn(app)];
  const subject = offered.includes(choices.subject) ? choices.subject : "whole";
  const subjects = offered.map((name) => [name, t(name)] as const);
  const sizes = SIZES.map((pixels) => [pixels, String(pixels)] as const);
  const pictureControls = (): Content => html`${segmented(t("size"), sizes, size, (size) => choose({ size }))}
    ${medium === "gif" ? gifControls(choices, choose) : stillControls(choices, choose)}`;
  return html`${segmented(t("medium"), media, medium, chooseMedium)}
    ${segmented(t("subject"), subjects, subject, (subject) => choose({ subject }))}
    ${isVideo ? videoControls(app, choices, choose, subject !== "story") : pictureControls()}
    ${toggle(t("lines"), gridLines, (gridLines) => choose({ gridLines }))}`;
}
