/** An embed's own controls, keys, messages and spoken status. A hosted element shows none of them. */

import {
  createElement,
  ExternalLink,
  type IconNode,
  Pause,
  Pencil,
  Play,
  RotateCcw,
  Scan,
  StepBack,
  StepForward,
  X,
  ZoomIn,
  ZoomOut,
} from "lucide";
import type { Problem } from "../problems/problem.ts";
import { asSentence } from "../problems/wording.ts";
import { actionFor, actions, SPEEDS, speedIndex } from "./actions.ts";
import type { Attributes } from "./attributes.ts";
import type { Controller } from "./controller.ts";
import { formatCount } from "./format.ts";
import { pencil } from "./pencil.ts";
import { speakerFor } from "./speaker.ts";
import type { Words } from "./words.ts";

const BAR_INSETS = { top: 0, right: 0, bottom: 45, left: 0 };
const NO_INSETS = { ...BAR_INSETS, bottom: 0 };

type Caption = { [Name in keyof Words]: Words[Name] extends string ? Name : never }[keyof Words];

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Writing an unchanged value would still make a screen reader speak, and the page lay out. */
function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function mark(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export class Chrome {
  readonly #captions = new Map<HTMLElement, Caption>();
  readonly #generation = make("span", "");
  readonly #population = make("span", "");
  readonly #speed = Object.assign(make("input", ""), { type: "range", min: "0", max: `${SPEEDS.length - 1}` });
  readonly #text = make("p", "");
  readonly #spoken = make("div", "spoken");
  readonly #icons = { play: createElement(Play), pause: createElement(Pause) };
  readonly #toggle: HTMLButtonElement;
  readonly #draw: HTMLButtonElement;
  readonly #open: HTMLButtonElement;
  readonly #message: HTMLElement;
  readonly #bar: HTMLElement;
  readonly #fullOnly: HTMLElement[];
  #attributes: Attributes | null = null;
  #problem: Problem | null = null;

  constructor(
    private readonly frame: HTMLElement,
    private readonly stage: Controller,
    openInApp: () => void,
  ) {
    const act = (name: Exclude<keyof typeof actions, "toggle">, icon: IconNode, className = ""): HTMLButtonElement =>
      this.#button(name, icon, () => actions[name](stage), className);
    this.#toggle = this.#button("play", Play, () => actions.toggle(stage));
    this.#draw = this.#button("draw", Pencil, () =>
      stage.set({ tool: stage.state.options.tool ? null : pencil(stage) }),
    );
    const back = act("back", StepBack);
    const camera = [act("zoomOut", ZoomOut, "wide"), act("zoomIn", ZoomIn, "wide"), act("fit", Scan)];
    const readout = make("div", "readout", this.#generation, this.#population);
    this.#open = this.#button("open", ExternalLink, openInApp);
    const time = [this.#toggle, back, act("step", StepForward), act("reset", RotateCcw)];
    this.#bar = make("div", "bar", ...time, this.#speed, readout, this.#draw, ...camera, this.#open);
    this.#bar.setAttribute("part", "controls");
    this.#fullOnly = [back, this.#speed, ...camera];
    this.#captions.set(this.#speed, "speed");
    this.#speed.addEventListener("input", () => stage.set({ speed: SPEEDS[this.#speed.valueAsNumber] ?? "max" }));

    this.#message = make(
      "div",
      "message",
      this.#text,
      this.#button("dismiss", X, () => this.#tell(null)),
    );
    this.#message.hidden = true;
    this.#message.setAttribute("part", "message");
    this.#message.setAttribute("role", "alert");
    this.#spoken.setAttribute("role", "status");
    stage.display.canvas.tabIndex = 0;
    frame.append(this.#bar, make("div", "ring"), this.#message, this.#spoken);

    frame.addEventListener("keydown", (event) => this.#press(event));
    stage.on("change", () => this.#render());
    stage.on("notice", ({ problem, outdated }) => {
      void this.#tell(problem);
      outdated?.addEventListener("abort", () => this.#problem === problem && this.#tell(null));
    });
    stage.on("painting", (painted) => {
      // While a pattern is on its way, the frame is an empty universe's.
      if (painted && !stage.client.awaits(["load"])) mark(frame, "data-unready", "");
    });
    stage.on("loaded", () => this.#tell(null));
  }

  configure(attributes: Attributes, app: string): void {
    this.#open.hidden = !app;
    this.#attributes = attributes;
    const { controls, editable } = attributes;
    for (const control of this.#fullOnly) control.hidden = controls !== "full";
    this.#draw.hidden = controls !== "full" || !editable;
    this.#bar.classList.toggle("full", controls === "full");
    if (!this.stage.state.options.hosted) this.stage.set({ insets: controls === "none" ? NO_INSETS : BAR_INSETS });
    // The language may have changed.
    void this.#tell(this.#problem);
    this.#render();
  }

  #button(caption: Caption, icon: IconNode, act: () => void, className = ""): HTMLButtonElement {
    const button = make("button", className, createElement(icon));
    button.firstElementChild?.setAttribute("aria-hidden", "true");
    button.addEventListener("click", act);
    this.#captions.set(button, caption);
    return button;
  }

  #press(event: KeyboardEvent): void {
    const { stage } = this;
    // A button keeps the keys that press it, and the slider those that move it.
    const own =
      event.target === this.#speed ? /^Arrow/ : event.target instanceof HTMLButtonElement ? /^(Enter| )$/ : null;
    const action = stage.state.options.hosted || own?.test(event.key) ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action(stage);
  }

  async #tell(problem: Problem | null): Promise<void> {
    if (this.stage.state.options.hosted) return;
    this.#problem = problem;
    const text = problem ? asSentence((await speakerFor(this.stage.element))(problem)) : "";
    // A pattern may have been loaded while the words were on their way.
    if (this.#problem !== problem) return;
    this.#message.hidden = problem === null;
    write(this.#text, text);
  }

  #render(): void {
    const { words, state, display } = this.stage;
    const { status, options } = state;
    const running = state.playing || state.jump !== null;
    const name = status?.notes.name;
    mark(
      display.canvas,
      "aria-label",
      this.#attributes?.alt || (name ? `${words.description}: ${name}` : words.description),
    );
    mark(display.canvas, "role", options.hosted || options.tool ? "application" : "img");
    this.frame.classList.toggle("hosted", options.hosted);
    this.#bar.hidden = options.hosted || this.#attributes?.controls === "none";
    if (options.hosted) return;

    if (this.frame.dataset.unready !== "") mark(this.frame, "data-unready", words.unready);
    const generation = words.generation(formatCount(status?.generation ?? 0n));
    const population = words.population(formatCount(status?.population ?? 0n));
    // A reader hears where a run has stopped, and only from the embed that they are using.
    if (!running && this.frame.matches(":focus-within")) write(this.#spoken, `${generation}, ${population}`);
    write(this.#generation, generation);
    write(this.#population, population);
    const icon = this.#icons[running ? "pause" : "play"];
    if (icon.parentNode !== this.#toggle) this.#toggle.replaceChildren(icon);
    this.#captions.set(this.#toggle, running ? "pause" : "play");
    for (const [control, caption] of this.#captions) {
      mark(control, "aria-label", words[caption]);
      mark(control, "title", words[caption]);
    }
    const { speed } = options;
    this.#speed.value = `${speedIndex(speed)}`;
    mark(
      this.#speed,
      "aria-valuetext",
      speed === "max" ? words.fastest : words.perSecond(speed.toLocaleString("en-US")),
    );
    mark(this.#draw, "aria-pressed", `${options.tool !== null}`);
  }
}
