/** The Share dialog's page for pictures. The preview is the file itself, made again after every change. */

import { html, nothing } from "lit";
import { Download } from "lucide";
import type { Status } from "../../sim/types.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { exactCount, formatBytes } from "../shell/numbers.ts";
import { messageOf } from "../shell/problems.ts";
import { type Key, Tied } from "../shell/tied.ts";
import { download } from "../shell/transfer.ts";
import { type Content, icon } from "../shell/widgets.ts";
import { t } from "./page-strings.ts";
import { controls } from "./picture/controls.ts";
import { type Choices, makePicture } from "./picture/order.ts";
import type { Picture } from "./picture/picture.ts";

/** Drawing a larger SVG would hold up the page. */
const LARGEST_SHOWN_SVG = 1_000_000;

const FIRST_CHOICES: Choices = {
  medium: "png",
  subject: "whole",
  size: 960,
  gridLines: true,
  strip: false,
  panels: "",
  apart: "",
  frames: "",
  step: "",
  delay: 100,
  container: "mp4",
  shape: "wide",
  lines: 720,
  seconds: "",
  speed: "",
};

type Outcome = { readonly picture: Picture } | { readonly error: unknown } | "cancelled";

interface Painting {
  readonly cancel: AbortController;
  /** False for the one frame that stands for a video until that is asked for. */
  readonly isWhole: boolean;
  progress: number;
  outcome: Outcome | null;
  /** Download was pressed before the picture was ready. */
  isAwaited: boolean;
}

function pictureOf({ outcome }: Painting): Picture | null {
  return outcome && outcome !== "cancelled" && "picture" in outcome ? outcome.picture : null;
}

export class PicturePage {
  private choices: Choices;
  /** Whether the next painting is for a download. */
  private isOrdered = false;
  private readonly painting: Tied<Painting>;
  /** The last picture of these cells stays in view while the next is made. */
  private readonly preview: Tied<{ address: string; isVideo: boolean }>;

  constructor(private readonly app: App) {
    this.choices = { ...FIRST_CHOICES, subject: editorOf(app).selection ? "selection" : "whole" };
    const cells = ({ branch, edit, generation }: Status): Key => [branch, edit, generation];
    this.painting = new Tied(
      app.stage,
      (status) => [...cells(status), this.choices, app.stage.state.options.colouring, app.stage.state.options.dyes],
      (outdated) => this.begin(outdated),
    );
    this.preview = new Tied(app.stage, cells, (outdated) => {
      const preview = { address: "", isVideo: false };
      outdated.addEventListener("abort", () => URL.revokeObjectURL(preview.address));
      return preview;
    });
  }

  close(): void {
    this.painting.drop();
    this.preview.drop();
  }

  /** The preview, and the controls. */
  render(): [Content, Content] {
    const choose = (change: Partial<Choices>): void => {
      this.choices = { ...this.choices, ...change };
    };
    return [
      this.renderPreview(),
      html`${controls(this.app, this.choices, choose)}<div class="stack share-buttons">${this.renderOutcome()}</div>`,
    ];
  }

  private renderPreview(): Content {
    const { address, isVideo } = this.preview.value;
    const name = t("pictureOf", { name: this.app.title });
    if (!address) return pictureOf(this.painting.value) ? html`<p class="hint">${t("noPreview")}</p>` : nothing;
    if (!isVideo) return html`<img src=${address} alt=${name} />`;
    return html`<video src=${address} aria-label=${name} controls loop playsinline .muted=${true} ?autoplay=${!prefersReducedMotion()}></video>`;
  }

  private renderOutcome(): Content {
    const painting = this.painting.value;
    const { outcome, progress, cancel, isAwaited, isWhole } = painting;
    const picture = pictureOf(painting);
    const problem = outcome && outcome !== "cancelled" && "error" in outcome ? messageOf(outcome.error) : "";
    const working = html`<progress class="grow" aria-label=${t("painting")} .value=${progress}></progress>
      <button type="button" class="button" @click=${() => cancel.abort()}>${t("cancel")}</button>`;
    const refusal = this.choices.medium === "video" ? "cannotFilm" : "cannotPaint";
    const omitted = picture?.omitted && t("omitted", { count: exactCount(picture.omitted) });
    return html`${omitted ? html`<p class="share-warning" role="status">${omitted}</p>` : nothing}
      <div class="row share-outcome" role="status">
        ${outcome ? nothing : working}
        ${problem ? html`<p class="problem">${t(refusal, { cause: problem })}</p>` : nothing}
        ${picture ? html`<p class="hint figures">${describe(picture, isWhole)}</p>` : nothing}
      </div>
      <button type="button" class="button primary" @click=${() => this.download()}>
        ${icon(Download)}${t(isAwaited && !outcome ? "downloadSoon" : "downloadPicture")}
      </button>`;
  }

  /** Downloads the picture that the controls describe, as soon as there is one. */
  private download(): void {
    const { value } = this.painting;
    const picture = value.isWhole && pictureOf(value);
    if (picture) {
      download(this.app, picture.file, picture.extension);
    } else {
      if (value.outcome || !value.isWhole) this.painting.drop();
      this.isOrdered = true;
      this.painting.value.isAwaited = true;
      this.isOrdered = false;
    }
  }

  private begin(outdated: AbortSignal): Painting {
    const isWhole = this.choices.medium !== "video" || this.isOrdered;
    const painting: Painting = { cancel: new AbortController(), isWhole, progress: 0, outcome: null, isAwaited: false };
    outdated.addEventListener("abort", () => painting.cancel.abort());
    void this.paint(painting).then((outcome) => {
      if (!outdated.aborted) this.finish(painting, outcome);
    });
    return painting;
  }

  private async paint(painting: Painting): Promise<Outcome> {
    const { signal } = painting.cancel;
    const onProgress = (fraction: number): void => {
      painting.progress = fraction;
      this.app.refresh();
    };
    try {
      return { picture: await makePicture(this.app, this.choices, { signal, onProgress }, painting.isWhole) };
    } catch (error) {
      return signal.aborted ? "cancelled" : { error };
    }
  }

  private finish(painting: Painting, outcome: Outcome): void {
    painting.outcome = outcome;
    const [preview, picture] = [this.preview.value, pictureOf(painting)];
    const isShown = picture && (picture.extension !== "svg" || picture.file.size <= LARGEST_SHOWN_SVG);
    URL.revokeObjectURL(preview.address);
    preview.address = isShown ? URL.createObjectURL(picture.file) : "";
    preview.isVideo = !!picture?.file.type.startsWith("video/");
    if (picture && painting.isAwaited) this.download();
    this.app.refresh();
  }
}

function describe({ width, height, film, seconds, file }: Picture, isWhole: boolean): string {
  const frames = film && film.frames > 1 && t(film.seamless ? "loopOf" : "filmOf", { frames: exactCount(film.frames) });
  const time = seconds !== undefined && t("secondsOf", { seconds: Math.round(10 * seconds) / 10 });
  return [`${width} × ${height}`, frames, time, isWhole && formatBytes(file.size)].filter(Boolean).join(" · ");
}
