/**
 * An embed's caption and story buttons: a strip above its bar. The camera keeps clear of it, and it is as tall as its
 * longest caption, so the picture stays still from scene to scene. Paper gets all the captions, in a list below.
 */

import { ChevronLeft, ChevronRight, CirclePause, CirclePlay, type IconNode } from "lucide";
import type { Insets } from "../../element/stage.ts";
import { languageOf } from "../../element/words.ts";
import type { Setting } from "../part.ts";
import type { Guide } from "./guide.ts";
import { longestCaption, type Scene } from "./scene.ts";
import styles from "./strip.css?inline";
import { turnByKey, turnOn } from "./turning.ts";
import { WORDS } from "./words.ts";

let sheet: CSSStyleSheet | null = null;

function fill<Made extends Element>(element: Made, attributes: object, children: (Node | string)[] = []): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function make(tag: string, className: string, attributes: object, ...children: (Node | string)[]): HTMLElement {
  return fill(Object.assign(document.createElement(tag), { className }), attributes, children);
}

/** Lucide's own function is in the embed's script, from which a part that is fetched later must import nothing. */
function icon(shape: IconNode): Element {
  const draw = ([tag, attributes]: IconNode[number]): Element =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  return fill(draw(["svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }]), {}, shape.map(draw));
}

function button(shape: IconNode, click: () => void): HTMLElement {
  const made = make("button", "", {}, icon(shape));
  made.addEventListener("click", click);
  return made;
}

export class Strip {
  readonly #strip: HTMLElement;
  readonly #caption = make("p", "", { part: "caption", "aria-live": "polite", "aria-atomic": "true" });
  /** Unseen, and only there for its height. */
  readonly #longest = make("p", "longest", {});
  readonly #text = make("div", "text", {}, this.#caption, this.#longest);
  readonly #progress = make("i", "progress", {});
  readonly #printed = make("ol", "printed", {});
  readonly #buttons: Record<"previous" | "toggle" | "next", HTMLElement>;
  /** What the element's own bar covers, and that with the strip. */
  #bare: Insets;
  #insets: Insets | null = null;
  #shown = "";

  constructor(
    private readonly setting: Setting,
    private readonly guide: Guide,
  ) {
    const { stage, frame, element } = setting;
    const turn = (by: number): void => guide.step(by);
    this.#buttons = {
      previous: button(ChevronLeft, () => turn(-1)),
      toggle: button(CirclePlay, () => guide.toggle()),
      next: button(ChevronRight, () => turn(1)),
    };
    const parts = [this.#progress, this.#text, ...Object.values(this.#buttons)];
    this.#strip = make("div", "story", { part: "story", role: "group" }, ...parts);
    frame.querySelector(".bar")?.before(this.#strip);
    frame.after(this.#printed);
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(styles);
    }
    const root = frame.getRootNode() as ShadowRoot;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];

    turnOn(this.#strip, turn);
    frame.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Page") && !this.#strip.hidden) turnByKey(event, turn);
    });
    this.#bare = stage.state.options.insets;
    stage.on("change", () => {
      // The event's own state is out of date if an earlier listener has changed the scenes.
      const { insets } = stage.state.options;
      if (insets === this.#insets) return;
      [this.#bare, this.#insets] = [insets, insets];
      this.#render();
    });
    new ResizeObserver(() => this.#measure()).observe(this.#strip);
    new MutationObserver(() => this.#render()).observe(element, { attributeFilter: ["lang"] });
    guide.onChange(() => this.#render());
    this.#render();
  }

  #render(): void {
    const { story, index, scene, playing } = this.guide;
    const { scenes } = story;
    const language = Number(languageOf(this.setting.element) === "zh");
    const say = (key: keyof typeof WORDS): string =>
      (WORDS[key][language] ?? "").replace("{place}", `${index + 1}`).replace("{count}", `${scenes.length}`);
    // Without its bar, the element has no buttons here either.
    const isBare = this.#bare.bottom === 0;
    const longest = longestCaption(story);
    this.#strip.hidden = isBare ? longest === "" : scenes.length === 0;
    this.#strip.classList.toggle("bare", isBare);
    this.#strip.classList.toggle("blank", isBare && !scene?.caption);
    this.#strip.setAttribute("aria-label", say("story"));
    this.#progress.style.width = `${(100 * (index + 1)) / (scenes.length || 1)}%`;

    const place = (number: number): Node =>
      make("b", "", { "aria-hidden": "true" }, `${number}\u2009/\u2009${scenes.length}`);
    const text = scene?.caption ?? say(scenes.length === 1 ? "single" : "invitation");
    // A story that plays by itself must not talk over the rest of the page.
    const isAside = playing && story.autoplay && !this.setting.frame.matches(":focus-within");
    this.#caption.setAttribute("aria-live", isAside ? "off" : "polite");
    this.#longest.replaceChildren(place(scenes.length), longest);
    // Writing the same words again would make a screen reader repeat them.
    if (this.#shown !== say("position") + text) {
      this.#shown = say("position") + text;
      const position = scene ? [place(index + 1), make("span", "spoken", {}, `${say("position")} `)] : [];
      this.#caption.replaceChildren(...position, make("span", scene ? "words" : "invitation", {}, text));
      this.#text.scrollTop = 0;
    }

    const item = ({ caption }: Scene, at: number): Node[] =>
      caption ? [make("li", at === index ? "present" : "", { value: at + 1 }, caption)] : [];
    this.#printed.replaceChildren(...scenes.flatMap(item));

    const { previous, toggle, next } = this.#buttons;
    const names = [say("previous"), say(playing ? "pause" : "play"), say("next")];
    for (const [at, control] of [previous, toggle, next].entries()) {
      control.hidden = isBare;
      for (const name of ["aria-label", "title"]) control.setAttribute(name, names[at] ?? "");
    }
    previous.setAttribute("aria-disabled", `${!this.guide.canStep(-1)}`);
    next.setAttribute("aria-disabled", `${!this.guide.canStep(1)}`);
    if (toggle.classList.contains("on") !== playing) {
      toggle.classList.toggle("on");
      toggle.replaceChildren(icon(playing ? CirclePause : CirclePlay));
    }
    this.#measure();
  }

  #measure(): void {
    const { stage, frame } = this.setting;
    const height = this.#strip.offsetHeight;
    // A caption too long for its box scrolls, so the keyboard must be able to reach it.
    if (this.#text.scrollHeight > this.#text.clientHeight) this.#text.tabIndex = 0;
    else this.#text.removeAttribute("tabindex");
    frame.style.setProperty("--story-height", `${height}px`);
    const bottom = this.#bare.bottom + height;
    if (bottom === this.#insets?.bottom) return;
    this.#insets = { ...this.#bare, bottom };
    stage.set({ insets: this.#insets });
  }
}
