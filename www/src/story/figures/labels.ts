/** Shows laid-out labels as elements, so that they stay text, a screen reader finds them, and a host can style them. */

import type { Camera } from "../../view/camera.ts";
import type { Lettering } from "./drawing.ts";
import styles from "./labels.css?inline";
import { TYPEFACE, type Typeface } from "./lettering.ts";
import type { Figure } from "./read.ts";

interface Shown {
  readonly span: HTMLElement;
  /** What was last written to its style, since writing costs more than comparing. */
  look: string;
  place: string;
}

function lookOf({ x, y, width, height, colour, plate, pointer, typeface }: Lettering): string {
  const box = `width:${width}px;margin:${-height / 2}px ${-width / 2}px`;
  const own = `${box};--ink:${colour};${plate ? `--plate:${plate}` : `font-size:${typeface.size}px`}`;
  if (!pointer) return own;
  const { from, to } = pointer;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const start = `${own};--pointer:${pointer.colour};--x:${Math.round(from.x - x)}px`;
  if (pointer.kind === "tail") return start;
  const line = `--length:${Math.round(Math.hypot(dx, dy))}px;--turn:${Math.atan2(dy, dx).toFixed(2)}rad`;
  return `${start};--y:${Math.round(from.y - y)}px;${line}`;
}

function pointerName({ pointer }: Lettering): string {
  if (pointer?.kind !== "tail") return pointer?.kind ?? "";
  return pointer.to.y > pointer.from.y ? "down" : "up";
}

/** As a share of the frame, so that a label stays with its cell when a printed page stretches the picture. */
function share(pixels: number, whole: number): string {
  return `${((100 * pixels) / whole).toFixed(4)}%`;
}

export class Labels {
  readonly container = Object.assign(document.createElement("div"), { className: "labels" });
  #shown = new Map<Figure, Shown>();

  constructor(root: ShadowRoot) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }

  show(labels: readonly Lettering[], { screen: { width, height, ratio } }: Camera): void {
    const old = this.#shown;
    this.#shown = new Map();
    for (const label of labels) {
      const shown = old.get(label.figure) ?? this.#create(label);
      old.delete(label.figure);
      this.#shown.set(label.figure, shown);
      const { span } = shown;
      const look = lookOf(label);
      // Text is sharp only on whole device pixels.
      const top = share(Math.round(label.y * ratio) + (ratio * label.height) / 2, height);
      const place = `${top} auto auto ${share(Math.round(label.x * ratio) + (ratio * label.width) / 2, width)}`;
      const pointer = pointerName(label);
      if (look !== shown.look) span.style.cssText = look;
      if (pointer !== span.dataset.pointer) span.dataset.pointer = pointer;
      if (look !== shown.look || place !== shown.place) span.style.inset = place;
      Object.assign(shown, { look, place });
    }
    for (const { span } of old.values()) span.remove();
  }

  /** How the host's styles have set the plates. Null while none is on show. */
  typeface(): Typeface | null {
    const span = this.container.querySelector("span:not(.bare)");
    if (!span) return null;
    const style = getComputedStyle(span);
    const sum = (...lengths: string[]): number => lengths.reduce((total, one) => total + Number.parseFloat(one), 0);
    const size = sum(style.fontSize);
    return {
      family: style.fontFamily,
      weight: style.fontWeight,
      size,
      leading: Number((sum(style.lineHeight) / size).toFixed(3)) || TYPEFACE.leading,
      padding: [sum(style.paddingLeft, style.borderLeftWidth), sum(style.paddingTop, style.borderTopWidth)],
    };
  }

  #create({ figure, plate }: Lettering): Shown {
    const span = Object.assign(document.createElement("span"), { textContent: figure.text });
    span.setAttribute("part", "label");
    span.classList.toggle("bare", !plate);
    this.container.append(span);
    return { span, look: "", place: "" };
  }
}
