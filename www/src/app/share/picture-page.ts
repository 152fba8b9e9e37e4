/** The Share dialog's page for pictures. The preview is the file itself, made again after every change. */

import { html, nothing } from "lit";
import { Download } from "lucide";
import type { Medium, Picture, PictureOptions } from "../../sim/picture.ts";
import { editorOf } from "../editor/editor.ts";
import { type App, messageOf } from "../shell/app.ts";
import { exactCount, formatBytes, parseCount } from "../shell/numbers.ts";
import { download } from "../shell/transfer.ts";
import { type Content, field, icon, segmented, select, textOf, toggle } from "../shell/widgets.ts";
import { areaOf, framingChoice } from "./framing.ts";
import { t } from "./strings.ts";

const TYPES: Record<Medium, string> = { png: "image/png", svg: "image/svg+xml", gif: "image/gif" };
const SIZES = [480, 960, 1920];
const FRAMES_A_SECOND = [2, 5, 10, 25, 50];
const MOST_FRAMES = 10_000n;
/** Drawing a larger SVG would hold up the page. */
const LARGEST_SHOWN_SVG = 1_000_000;

type Choices = Pick<PictureOptions, "medium" | "subject" | "size" | "delay" | "frames" | "step"> & { lines: boolean };

type State =
  | { readonly is: "idle" }
  | { readonly is: "painting"; readonly cancel: AbortController; progress: number }
  | { readonly is: "failed"; readonly message: string }
  | { readonly is: "done"; readonly picture: Picture };

/** A design token's colour as 0xRRGGBB. A canvas reduces every way of writing one to that. */
function colour(token: string): number {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.fillStyle = getComputedStyle(document.documentElement).getPropertyValue(token);
  return Number.parseInt(String(context?.fillStyle).slice(1), 16) || 0;
}

export class PicturePage {
  private choices: Choices;
  private state: State = { is: "idle" };
  /** The last picture that was finished stays in view while the next is made. */
  private address = "";

  constructor(private readonly app: App) {
    const subject = editorOf(app).selection ? "selection" : "whole";
    this.choices = { medium: "png", subject, size: 960, delay: 100, frames: null, step: null, lines: true };
  }

  show(): void {
    if (this.state.is === "idle") void this.paint();
  }

  close(): void {
    this.stop();
    URL.revokeObjectURL(this.address);
  }

  /** The preview, and the controls. */
  render(): [Content, Content] {
    const { medium, subject, size, lines } = this.choices;
    const media = (["png", "svg", "gif"] as const).map((name) => [name, name.toUpperCase()] as const);
    const sizes = SIZES.map((pixels) => [pixels, String(pixels)] as const);
    const image = html`<img src=${this.address} alt=${t("pictureOf", { name: this.app.title })} />`;
    const missing = this.state.is === "done" ? html`<p class="hint">${t("noPreview")}</p>` : nothing;
    const controls = html`<div class="row wrap share-pair">
        ${segmented(t("medium"), media, medium, (medium) => this.choose({ medium }))}
        ${segmented(t("size"), sizes, size, (size) => this.choose({ size }))}
      </div>
      ${framingChoice(this.app, subject, (subject) => this.choose({ subject }))}
      ${medium === "gif" ? this.renderAnimation() : nothing}
      ${toggle(t("lines"), lines, (lines) => this.choose({ lines }))}
      <div class="stack share-buttons">${this.renderOutcome()}</div>`;
    return [this.address ? image : missing, controls];
  }

  private renderAnimation(): Content {
    const { frames, step, delay } = this.choices;
    const count = (label: string, value: bigint | number | null, change: (count: bigint | null) => void): Content => {
      const commit = (event: Event): void => {
        const parsed = parseCount(textOf(event)) || null;
        if (parsed === null) Object.assign(event.target as HTMLInputElement, { value: "" });
        change(parsed);
      };
      const text = String(value ?? "");
      return field(
        label,
        html`<input inputmode="numeric" placeholder=${t("auto")} .value=${text} @change=${commit} />`,
      );
    };
    const setFrames = (count: bigint | null): void =>
      this.choose({ frames: count === null ? null : Number(count < MOST_FRAMES ? count : MOST_FRAMES) });
    const rates = FRAMES_A_SECOND.map((rate) => [1000 / rate, String(rate)] as const);
    const rate = select(rates, delay, (delay) => this.choose({ delay }));
    return html`<div class="row share-numbers">
      ${count(t("frames"), frames, setFrames)}${count(t("step"), step, (step) => this.choose({ step }))}${field(t("rate"), rate)}
    </div>`;
  }

  private renderOutcome(): Content {
    const { state } = this;
    // One button in every state, so that the focus stays on it.
    const [label, press] =
      state.is === "painting"
        ? [t("cancel"), () => this.stop()]
        : state.is === "done"
          ? [t("downloadPicture"), () => download(this.app, state.picture.bytes, this.choices.medium)]
          : [t("makePicture"), () => this.paint()];
    return html`<div class="share-outcome" role="status">
        ${state.is === "painting" ? html`<progress aria-label=${t("painting")} .value=${state.progress}></progress>` : nothing}
        ${state.is === "failed" ? html`<p class="problem">${state.message}</p>` : nothing}
        ${state.is === "done" ? html`<p class="hint figures">${this.describe(state.picture)}</p>` : nothing}
      </div>
      <button type="button" class=${state.is === "painting" ? "button" : "button primary"} @click=${press}>
        ${state.is === "done" ? icon(Download) : nothing}${label}
      </button>`;
  }

  private describe({ width, height, frames, seamless, bytes }: Picture): string {
    const length = frames > 1 && t(seamless ? "loopOf" : "filmOf", { frames: exactCount(frames) });
    return [`${width} × ${height}`, length, formatBytes(bytes.length)].filter(Boolean).join(" · ");
  }

  private choose(change: Partial<Choices>): void {
    this.choices = { ...this.choices, ...change };
    void this.paint();
  }

  private stop(): void {
    if (this.state.is === "painting") this.state.cancel.abort();
    this.state = { is: "idle" };
  }

  private options(): PictureOptions {
    const { lines, ...choices } = this.choices;
    const { options } = this.app.stage.state;
    return {
      ...choices,
      area: areaOf(this.app, choices.subject),
      background: colour("--canvas"),
      cell: colour("--cell"),
      grid: lines ? colour("--grid") : null,
      // The universe itself keeps its memory meanwhile.
      maxMemoryMiB: Math.ceil(options.maxMemoryMiB / 2),
    };
  }

  private async paint(): Promise<void> {
    this.stop();
    const painting = { is: "painting" as const, cancel: new AbortController(), progress: 0 };
    this.state = painting;
    const onProgress = (fraction: number): void => {
      painting.progress = fraction;
      this.app.refresh();
    };
    const outcome = await this.app.stage
      .request("picture", this.options(), { signal: painting.cancel.signal, onProgress })
      .then(
        (picture): State => ({ is: "done", picture }),
        (error: unknown): State => ({ is: "failed", message: t("cannotPaint", { cause: messageOf(error) }) }),
      );
    if (this.state !== painting) return;
    this.state = outcome;
    URL.revokeObjectURL(this.address);
    const { medium } = this.choices;
    const isShown = outcome.is === "done" && (medium !== "svg" || outcome.picture.bytes.length <= LARGEST_SHOWN_SVG);
    this.address = isShown ? URL.createObjectURL(new Blob([outcome.picture.bytes], { type: TYPES[medium] })) : "";
    this.app.refresh();
  }
}
