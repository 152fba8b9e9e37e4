/** Shows laid-out labels as elements, so that they stay text, a screen reader finds them, and a host can style them. */

import type { Camera, ScreenPoint } from "../../view/camera.ts";
import type { Lettering } from "./drawing.ts";
import styles from "./labels.css?inline";
import { TYPEFACE, type Typeface } from "./lettering.ts";
import type { Figure } from "./read.ts";

interface Shown {
  readonly span: HTMLElement;
  /** What was last written to its style, since writing costs more than comparing. */
  look: string;
  place: string;
  corner: ScreenPoint;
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

const MANY = 20;
/** The container is brought back once it has slid this many device pixels. */
const FURTHEST_SLIDE = 2000;

/** In device pixels, since text is sharp only on whole ones. */
function cornerOf({ x, y }: Lettering, { screen }: Camera): ScreenPoint {
  return { x: Math.round(x * screen.ratio), y: Math.round(y * screen.ratio) };
}

/** As a share of the frame, so that a label stays with its cell when a printed page stretches the picture. */
function share(pixels: number, whole: number): string {
  return `${((100 * pixels) / whole).toFixed(4)}%`;
}

export class Labels {
  readonly container = Object.assign(document.createElement("div"), { className: "labels" });
  #shown = new Map<Figure, Shown>();
  #slide: ScreenPoint = { x: 0, y: 0 };

  constructor(root: ShadowRoot) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }

  show(labels: readonly Lettering[], camera: Camera): void {
    const { width, height, ratio } = camera.screen;
    const slide = this.#slideFor(labels, camera);
    this.#slide = slide;
    this.container.style.transform = `translate(${share(slide.x, width)}, ${share(slide.y, height)})`;
    this.container.classList.toggle("many", labels.length > MANY);
    const old = this.#shown;
    this.#shown = new Map();
    for (const label of labels) {
      const shown = old.get(label.figure) ?? this.#create(label);
      old.delete(label.figure);
      this.#shown.set(label.figure, shown);
      const { span } = shown;
      const [look, corner] = [lookOf(label), cornerOf(label, camera)];
      const top = share(corner.y - slide.y + (ratio * label.height) / 2, height);
      const place = `${top} auto auto ${share(corner.x - slide.x + (ratio * label.width) / 2, width)}`;
      const pointer = pointerName(label);
      if (look !== shown.look) span.style.cssText = look;
      if (pointer !== span.dataset.pointer) span.dataset.pointer = pointer;
      if (look !== shown.look || place !== shown.place) span.style.inset = place;
      Object.assign(shown, { look, place, corner });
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

  /** In a pan, or behind one spaceship, most labels move alike. Moving their container spares restyling each. */
  #slideFor(labels: readonly Lettering[], camera: Camera): ScreenPoint {
    const steps = labels.flatMap((label) => {
      const [before, now] = [this.#shown.get(label.figure)?.corner, cornerOf(label, camera)];
      return before ? { x: now.x - before.x, y: now.y - before.y } : [];
    });
    const along = (axis: "x" | "y"): number => {
      const median = steps.map((step) => step[axis]).sort((a, b) => a - b)[steps.length >> 1] ?? 0;
      const slide = this.#slide[axis] + median;
      return Math.abs(slide) > FURTHEST_SLIDE ? 0 : slide;
    };
    return { x: along("x"), y: along("y") };
  }

  #create({ figure, plate }: Lettering): Shown {
    const span = Object.assign(document.createElement("span"), { textContent: figure.text });
    span.setAttribute("part", "label");
    span.classList.toggle("bare", !plate);
    this.container.append(span);
    return { span, look: "", place: "", corner: { x: 0, y: 0 } };
  }
}
