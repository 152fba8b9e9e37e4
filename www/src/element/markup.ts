/**
 * Makes the stage follow the element's attributes and text.
 *
 * Only what has changed since the last look is applied, so a script's or a reader's later choices
 * stand. Nothing is loaded until the element is seen or a method is called.
 */

import { failure, type Problem, problem } from "../problems/problem.ts";
import { folderAt } from "../sim/rules.ts";
import { DEFAULT_SETTINGS } from "../sim/settings.ts";
import type { Source } from "../sim/source.ts";
import type { Rect } from "../sim/types.ts";
import { prefersReducedMotion } from "../view/watch.ts";
import { type AttributeName, type Attributes, parseAttributes } from "./attributes.ts";
import type { Controller } from "./controller.ts";
import { pencil } from "./pencil.ts";
import { speakerFor } from "./speaker.ts";
import type { Options } from "./stage.ts";
import { languageOf } from "./words.ts";

const APGCODE = /^(x[spq]|yl|ov_[spq])\d\w*$/;

const ignore = (): void => {};

export class Markup {
  attributes: Attributes = parseAttributes(() => null, ignore);

  /** Identifies the pattern that was last asked for. */
  #opened = "";
  #download: AbortController | null = null;
  readonly #complaints = new Set<string>();

  constructor(
    private readonly element: HTMLElement,
    private readonly stage: Controller,
  ) {}

  sync(started: boolean): void {
    const { element, stage, attributes: old } = this;
    const now = parseAttributes((name) => element.getAttribute(name), this.#complain);
    const changed = (name: AttributeName): boolean => now[name] !== old[name];
    this.attributes = now;

    const options: { -readonly [Name in keyof Options]?: Options[Name] } = {};
    if (changed("marks")) options.marks = now.marks;
    if (changed("story")) options.story = now.story;
    if (changed("rules")) stage.client.findRule = now.rules === null ? null : folderAt(now.rules);
    if (changed("speed")) options.speed = now.speed;
    if (changed("engine")) options.engine = now.engine;
    if (changed("max-memory")) options.maxMemoryMiB = now["max-memory"] ?? DEFAULT_SETTINGS.maxMemoryMiB;
    if (changed("loop")) options.loop = now.loop;
    if (changed("generation")) options.home = now.generation;
    if (changed("grid")) options.gridLines = now.grid;
    if (changed("colors")) options.colouring = now.colors;
    if (changed("editable")) options.tool = now.editable ? pencil(stage) : null;
    if (changed("area")) stage.director.setArea(now.area === null ? null : rectOf(now.area));
    if (changed("zoom")) stage.director.setOpeningZoom(now.zoom);
    if (changed("follow")) stage.director.follow(now.follow);
    stage.set(options);
    if (!started) return;
    // An embed's first worker has no GPU engine.
    if (now.engine === "gpu") stage.attempt(stage.request("enlarge", null));

    const text = now.pattern === null && now.src === null ? ownText(element) : "";
    // Child tags come and go with the white space round them.
    const wanted = JSON.stringify([now.pattern, now.src, text.trim()]);
    const first = this.#opened === "";
    const hasSource = now.pattern !== null || now.src !== null || text.trim() !== "";
    const rereads = changed("marks") || changed("story") || changed("rules");
    const reopens = wanted !== this.#opened || rereads || (changed("rule") && now.rule === null);
    this.#opened = wanted;
    if (reopens && hasSource) {
      this.#open(text);
      return;
    }
    if ((first || rereads || changed("rule")) && now.rule !== null) stage.attempt(stage.request("setRule", now.rule));
    if (changed("generation") && !first) stage.attempt(stage.request("goTo", now.generation ?? 0n));
    if (changed("autoplay") && !now.autoplay) stage.pause();
    else if ((first || changed("autoplay") || changed("generation")) && this.#autoplays()) {
      stage.attempt(stage.request("play", null));
    }
  }

  readonly #complain = (name: AttributeName, value: string): void => {
    const attribute = `${name}=${value}`;
    if (this.#complaints.has(attribute)) return;
    this.#complaints.add(attribute);
    this.#warn(problem("invalid-attribute", { name, value }));
  };

  /** Tells the page's author, and not its reader. */
  readonly #warn = async (warning: Problem): Promise<void> =>
    console.warn((await speakerFor(this.element))(warning), this.element);

  #autoplays(): boolean {
    return this.attributes.autoplay && !prefersReducedMotion();
  }

  #open(text: string): void {
    const { pattern, rule, generation } = this.attributes;
    const how = { rule: rule ?? undefined, generation: generation ?? undefined, play: this.#autoplays() };
    this.#download?.abort();
    this.#download = new AbortController();
    const opening = this.#fetchSource(text, this.#download.signal).then((source) => {
      // The library's patterns in History and Super rules are there for their marks.
      const marks = pattern !== null && rule === null && /rule = \S+(History|Super)/.test(source as string);
      return { source, marks, ...how };
    });
    this.stage.set({ home: generation });
    this.stage.attempt(this.stage.open(opening).then(({ warnings }) => warnings.map(this.#warn)));
  }

  async #fetchSource(text: string, signal: AbortSignal): Promise<Source> {
    const { pattern, src } = this.attributes;
    const unreachable = (url: string): never => {
      signal.throwIfAborted();
      throw failure("unreachable-file", { url });
    };
    if (pattern !== null) {
      if (APGCODE.test(pattern)) return pattern;
      const found = await import("./extras.ts")
        .then(({ patternText }) => patternText(pattern, languageOf(this.element)))
        .catch(() => unreachable(pattern));
      if (found === undefined) throw failure("unknown-pattern", { name: pattern });
      return found;
    }
    if (src === null) return text;
    const response = await fetch(src, { signal }).catch(() => unreachable(src));
    if (!response.ok) throw failure("missing-file", { url: src, status: response.status });
    return response.blob().catch(() => unreachable(src));
  }
}

function rectOf(area: string): Rect {
  const [x = 0n, y = 0n, width = 1n, height = 1n] = area.split(",").map(BigInt);
  return { x, y, width, height };
}

/** A node's text, without that of figures and scenes, or of fallback content for browsers that run no scripts. */
function ownText(node: Node): string {
  if (/^(LIFE-|NOSCRIPT)/i.test(node.nodeName)) return "";
  if (node instanceof Text) return node.data;
  const text = Array.from(node.childNodes, ownText).join("");
  // Markdown may put a paragraph round some of the lines, or round nothing but tags.
  return node.nodeName === "BR" || (node.nodeName === "P" && /\S$/.test(text)) ? `${text}\n` : text;
}
