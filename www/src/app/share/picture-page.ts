/** The Share dialog's page for pictures. The preview is the file itself, made again after every change. */

import { html, nothing } from "lit";
import { Download } from "lucide";
import type { Medium, Picture, PictureOptions } from "#wasm/boundless.js";
import { errorOf, type Problem, problem } from "../../problems/problem.ts";
import type { Status } from "../../sim/types.ts";
import { bytesOf, coloursOf } from "../../view/rich/colours.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { exactCount, formatBytes, parseCount } from "../shell/numbers.ts";
import { messageOf } from "../shell/problems.ts";
import { type Key, Tied } from "../shell/tied.ts";
import { download } from "../shell/transfer.ts";
import { type Content, field, icon, segmented, select, textOf, toggle } from "../shell/widgets.ts";
import { areaOf, framingChoice } from "./framing.ts";
import { t } from "./page-strings.ts";

const TYPES: Record<Medium, string> = { png: "image/png", svg: "image/svg+xml", gif: "image/gif" };
const SIZES = [480, 960, 1920];
const FRAMES_A_SECOND = [2, 5, 10, 25, 50];
const MOST_FRAMES = 10_000n;
/** Drawing a larger SVG would hold up the page. */
const LARGEST_SHOWN_SVG = 1_000_000;

/** `frames` and `step` are as they were typed, so that they count from the first key. */
type Choices = Pick<PictureOptions, "medium" | "subject" | "size" | "delay"> & {
  readonly lines: boolean;
  readonly frames: string;
  readonly step: string;
};

type Outcome = { readonly picture: Picture } | { readonly error: unknown } | "cancelled";

interface Painting {
  readonly cancel: AbortController;
  progress: number;
  outcome: Outcome | null;
  /** Download was pressed before the picture was ready. */
  isAwaited: boolean;
}

function pictureOf({ outcome }: Painting): Picture | null {
  return outcome && outcome !== "cancelled" && "picture" in outcome ? outcome.picture : null;
}

/** The number in a field, or null if it is empty. */
function countIn(text: string, most: bigint | null, problem: Problem): bigint | null {
  if (!text.trim()) return null;
  const count = parseCount(text);
  if (!count || (most !== null && count > most)) throw errorOf(problem);
  return count;
}

/** A design token's colour as 0xRRGGBB. A canvas reduces every way of writing one to that. */
function colour(token: string): number {
  const context = document.createElement("canvas").getContext("2d");
  if (context) context.fillStyle = getComputedStyle(document.documentElement).getPropertyValue(token);
  return Number.parseInt(String(context?.fillStyle).slice(1), 16) || 0;
}

export class PicturePage {
  private choices: Choices;
  private readonly painting: Tied<Painting>;
  /** The last picture of these cells stays in view while the next is made. */
  private readonly preview: Tied<{ address: string }>;

  constructor(private readonly app: App) {
    const subject = editorOf(app).selection ? "selection" : "whole";
    this.choices = { medium: "png", subject, size: 960, delay: 100, frames: "", step: "", lines: true };
    const cells = ({ branch, edit, generation }: Status): Key => [branch, edit, generation];
    this.painting = new Tied(
      app.stage,
      (status) => [...cells(status), this.choices],
      (outdated) => this.begin(outdated),
    );
    this.preview = new Tied(app.stage, cells, (outdated) => {
      const preview = { address: "" };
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
    const { medium, subject, size, lines } = this.choices;
    const { address } = this.preview.value;
    const media = (["png", "svg", "gif"] as const).map((name) => [name, name.toUpperCase()] as const);
    const sizes = SIZES.map((pixels) => [pixels, String(pixels)] as const);
    const image = html`<img src=${address} alt=${t("pictureOf", { name: this.app.title })} />`;
    const missing = pictureOf(this.painting.value) ? html`<p class="hint">${t("noPreview")}</p>` : nothing;
    const controls = html`<div class="row wrap share-pair">
        ${segmented(t("medium"), media, medium, (medium) => this.choose({ medium }))}
        ${segmented(t("size"), sizes, size, (size) => this.choose({ size }))}
      </div>
      ${framingChoice(this.app, subject, (subject) => this.choose({ subject }))}
      ${medium === "gif" ? this.renderAnimation() : nothing}
      ${toggle(t("lines"), lines, (lines) => this.choose({ lines }))}
      <div class="stack share-buttons">${this.renderOutcome()}</div>`;
    return [address ? image : missing, controls];
  }

  private renderAnimation(): Content {
    const count = (name: "frames" | "step"): Content => {
      const type = (event: Event): void => this.choose({ [name]: textOf(event) });
      return field(
        t(name),
        html`<input inputmode="numeric" placeholder=${t("auto")} .value=${this.choices[name]} @input=${type} />`,
      );
    };
    const rates = FRAMES_A_SECOND.map((rate) => [1000 / rate, String(rate)] as const);
    const rate = select(rates, this.choices.delay, (delay) => this.choose({ delay }));
    return html`<div class="row share-numbers">${count("frames")}${count("step")}${field(t("rate"), rate)}</div>`;
  }

  private renderOutcome(): Content {
    const painting = this.painting.value;
    const { outcome, progress, cancel, isAwaited } = painting;
    const picture = pictureOf(painting);
    const problem = outcome && outcome !== "cancelled" && "error" in outcome ? messageOf(outcome.error) : "";
    const working = html`<progress class="grow" aria-label=${t("painting")} .value=${progress}></progress>
      <button type="button" class="button" @click=${() => cancel.abort()}>${t("cancel")}</button>`;
    return html`<div class="row share-outcome" role="status">
        ${outcome ? nothing : working}
        ${problem ? html`<p class="problem">${t("cannotPaint", { cause: problem })}</p>` : nothing}
        ${picture ? html`<p class="hint figures">${this.describe(picture)}</p>` : nothing}
      </div>
      <button type="button" class="button primary" @click=${() => this.download()}>
        ${icon(Download)}${t(isAwaited && !outcome ? "downloadSoon" : "downloadPicture")}
      </button>`;
  }

  /** Downloads the picture that the controls describe, as soon as there is one. */
  private download(): void {
    const { value } = this.painting;
    const picture = pictureOf(value);
    if (picture) {
      download(this.app, picture.bytes, this.choices.medium);
    } else {
      if (value.outcome) this.painting.drop();
      this.painting.value.isAwaited = true;
    }
  }

  private describe({ width, height, frames, seamless, bytes }: Picture): string {
    const length = frames > 1 && t(seamless ? "loopOf" : "filmOf", { frames: exactCount(frames) });
    return [`${width} × ${height}`, length, formatBytes(bytes.length)].filter(Boolean).join(" · ");
  }

  private choose(change: Partial<Choices>): void {
    this.choices = { ...this.choices, ...change };
  }

  private options(): PictureOptions {
    const { lines, frames, step, ...choices } = this.choices;
    const { options, look } = this.app.stage.state;
    const isFilm = choices.medium === "gif";
    const count = isFilm
      ? countIn(frames, MOST_FRAMES, problem("typed-frames", { most: exactCount(MOST_FRAMES) }))
      : null;
    return {
      ...choices,
      frames: count === null ? null : Number(count),
      step: isFilm ? countIn(step, null, problem("typed-step")) : null,
      area: areaOf(this.app, choices.subject),
      background: colour("--canvas"),
      cell: colour("--cell"),
      grid: lines ? colour("--grid") : null,
      palette: look && bytesOf(coloursOf(look, this.app.stage.theme)),
      // The universe itself keeps its memory meanwhile.
      maxMemoryMiB: Math.ceil(options.maxMemoryMiB / 2),
    };
  }

  private begin(outdated: AbortSignal): Painting {
    const painting: Painting = { cancel: new AbortController(), progress: 0, outcome: null, isAwaited: false };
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
      return { picture: await this.app.stage.request("picture", this.options(), { signal, onProgress }) };
    } catch (error) {
      return signal.aborted ? "cancelled" : { error };
    }
  }

  private finish(painting: Painting, outcome: Outcome): void {
    painting.outcome = outcome;
    const [{ medium }, preview, picture] = [this.choices, this.preview.value, pictureOf(painting)];
    const isShown = picture && (medium !== "svg" || picture.bytes.length <= LARGEST_SHOWN_SVG);
    URL.revokeObjectURL(preview.address);
    preview.address = isShown ? URL.createObjectURL(new Blob([picture.bytes], { type: TYPES[medium] })) : "";
    if (picture && painting.isAwaited) this.download();
    this.app.refresh();
  }
}
