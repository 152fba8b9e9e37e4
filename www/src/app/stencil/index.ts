/** The dialogs that turn text or a picture into cells, to be pasted or opened. Load this with `import()`. */

import "./stencil.css";
import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { failure } from "../../problems/problem.ts";
import { clamp } from "../../view/camera.ts";
import { colourOf } from "../../view/rich/oklch.ts";
import { contextOf } from "../../view/sheet.ts";
import { pixelOf } from "../../view/theme.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { ask } from "../shell/ask.ts";
import { exactCount } from "../shell/numbers.ts";
import { messageOf } from "../shell/problems.ts";
import { type Content, field, textOf, toggle } from "../shell/widgets.ts";
import { decode, inkOfPicture, inkOfText, LARGEST_PICTURE } from "./ink.ts";
import { asPattern, cut, type Stencil, trimmed } from "./stencil.ts";
import { t } from "./strings.ts";

const LONGEST_TEXT = 1000;
const USUAL_PICTURE = 200;

/** A dialog's settings, which its controls change in place, and what they make. */
interface Recipe {
  readonly title: () => string;
  readonly settings: object;
  readonly controls: () => Content;
  readonly make: () => Stencil;
  readonly name: () => string;
}

/** The last text is offered again. */
const lettering = { text: "", size: 24, bold: true };

function slider(label: string, least: number, most: number, value: number, change: (value: number) => void): Content {
  const input = (event: Event): void => change(Number(textOf(event)));
  return field(label, html`<input type="range" min=${least} max=${most} .value=${String(value)} @input=${input} />`);
}

/** The cells as they will lie, at a whole number of pixels each if there is room. */
function pictureOf({ stage }: App, { width, height, values }: Stencil): HTMLCanvasElement {
  const { background, cell } = stage.theme;
  const { skew, rise } = stage.state.camera.lattice;
  const [cells, canvas] = [document.createElement("canvas"), document.createElement("canvas")];
  const [room, across, down] = [{ width: 816, height: 400 }, width + 2 - skew * height, rise * (height + 2)];
  Object.assign(canvas, room, { role: "img", ariaLabel: t("preview"), className: "stencil" });
  const context = Object.assign(contextOf(canvas), { fillStyle: background });
  context.fillRect(0, 0, room.width, room.height);
  if (width === 0) return canvas;
  const [image, live] = [new ImageData(width, height), pixelOf(cell)];
  new Uint32Array(image.data.buffer).set(Uint32Array.from(values).map((value) => value * live));
  contextOf(Object.assign(cells, { width, height })).putImageData(image, 0, 0);
  const fits = 0.94 * Math.min(room.width / across, room.height / down);
  const zoom = fits < 5 ? fits : Math.floor(fits);
  Object.assign(context, { imageSmoothingEnabled: zoom < 5, imageSmoothingQuality: "high" });
  context.setTransform(zoom, 0, zoom * skew, zoom * rise, room.width / 2, room.height / 2);
  context.drawImage(cells, -(width >> 1), -(height >> 1));
  return canvas;
}

function renderPreview(app: App, { make }: Recipe): Content {
  try {
    const stencil = trimmed(make());
    const count = exactCount(BigInt(stencil.values.reduce((sum, cell) => sum + cell, 0)));
    return html`<div>${pictureOf(app, stencil)}<p class="hint figures">${t("size", { width: stencil.width, height: stencil.height, count })}</p></div>`;
  } catch (error) {
    return html`<p class="problem" role="alert">${messageOf(error)}</p>`;
  }
}

function offer(app: App, recipe: Recipe): Promise<void> {
  const buttons = { open: () => t("open"), paste: () => t("paste") };
  // With no work to paste into, the main button opens the cells by themselves.
  const order = app.work.pristine ? (["paste", "open"] as const) : (["open", "paste"] as const);
  return ask(app, {
    title: recipe.title,
    fields: () => html`${guard(Object.values(recipe.settings), () => renderPreview(app, recipe))}${recipe.controls()}`,
    buttons: () => Object.fromEntries(order.map((name) => [name, buttons[name]()])),
    async submit(_, button): Promise<void> {
      const stencil = trimmed(recipe.make());
      if (stencil.width === 0) throw failure("empty-stencil");
      const { paste } = editorOf(app);
      if (button === "paste") return paste.start(asPattern(stencil, recipe.name()));
      paste.end();
      await app.open(asPattern(stencil, recipe.name()), undefined, app.status?.rule);
    },
  });
}

export function askForText(app: App): Promise<void> {
  const settings = lettering;
  const set = (changes: Partial<typeof settings>): unknown => Object.assign(settings, changes);
  settings.text ||= t("sample");
  const { text } = settings;
  return offer(app, {
    title: () => t("fromText"),
    settings,
    controls: () => html`${field(
      t("text"),
      html`<textarea rows="2" maxlength=${LONGEST_TEXT} autofocus .value=${text} @input=${(event: Event) => set({ text: textOf(event) })}
        @focus=${(event: Event) => (event.target as HTMLTextAreaElement).select()}></textarea>`,
    )}
      ${slider(t("letterSize", { cells: settings.size }), 8, 160, settings.size, (size) => set({ size }))}
      ${toggle(t("bold"), settings.bold, (bold) => set({ bold }))}`,
    // Thin strokes that lie between two pixels must not be lost to both.
    make: () =>
      cut(inkOfText(settings.text, settings.size, settings.bold, app.stage.state.camera.lattice), 0.42, false),
    name: () => settings.text,
  });
}

export async function askAboutPicture(app: App, file: File): Promise<void> {
  const picture = await decode(file);
  const { width, height } = picture.canvas;
  // A photograph would be a negative unless its light parts go to whichever colour is the lighter.
  const cellsAreLight = colourOf(pixelOf(app.stage.theme.background)).lightness < 0.55;
  const settings = {
    size: clamp(Math.max(width, height), 1, USUAL_PICTURE),
    percent: 50,
    dither: picture.hasShades,
    isLight: picture.isLight ?? cellsAreLight,
  };
  const set = (changes: Partial<typeof settings>): unknown => Object.assign(settings, changes);
  const least = Math.min(8, settings.size);
  return offer(app, {
    title: () => t("fromPicture"),
    settings,
    controls:
      () => html`${slider(t("pictureSize", { cells: settings.size }), least, LARGEST_PICTURE, settings.size, (size) => set({ size }))}
      ${slider(t("threshold"), 5, 95, settings.percent, (percent) => set({ percent }))}
      <div>${toggle(t("dither"), settings.dither, (dither) => set({ dither }))}${toggle(t("light"), settings.isLight, (isLight) => set({ isLight }))}</div>`,
    make() {
      const ink = inkOfPicture(picture, settings.size, settings.isLight, app.stage.state.camera.lattice);
      return cut(ink, 1 - settings.percent / 100, settings.dither);
    },
    name: () => file.name.replace(/\.\w+$/, ""),
  });
}
