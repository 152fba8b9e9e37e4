/** The part that tells scenes: it joins the guide to the element's methods, its strip and the page round it. */

import { speakerFor } from "../../element/speaker.ts";
import { errorOf, problem } from "../../problems/problem.ts";
import type { Area } from "../../published.ts";
import { toRect } from "../../sim/cells.ts";
import { toInteger } from "../../sim/count.ts";
import type { Camera } from "../../view/camera.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import type { Part, Setting, Turn } from "../part.ts";
import type { Tag } from "../tags.ts";
import { Clock } from "./clock.ts";
import { Glide } from "./glide.ts";
import { type Guide, guideOf } from "./guide.ts";
import { isWhollyInView, linkedScene, Steps } from "./page.ts";
import { readStory, type Scene } from "./scene.ts";
import { Strip } from "./strip.ts";

type Goal = Partial<Area & { readonly zoom: number }>;

/** Parts of a view that are not given stay as they are. */
function sightOf(goal: Goal, camera: Camera): Scene["sight"] {
  if (typeof goal !== "object" || goal === null) throw errorOf(problem("invalid-view"), TypeError);
  if ("width" in goal) {
    const area = toRect(goal as Area);
    if (area.width === 0n || area.height === 0n) throw errorOf(problem("invalid-view"), RangeError);
    return area;
  }
  const { x = camera.view.x, y = camera.view.y, zoom = camera.zoom } = goal;
  if (!(zoom > 0)) throw errorOf(problem("invalid-zoom"), RangeError);
  return { x: toInteger(x, "x"), y: toInteger(y, "y"), zoom: Number(zoom), fraction: [0, 0] };
}

export class Scenes implements Part {
  readonly #guide: Guide;
  readonly #clock: Clock;
  readonly #steps: Steps;
  /** The works whose story has had its chance to start by itself. */
  readonly #autoplayed = new Set<string>();
  readonly #complaints = new Set<string>();
  #strip: Strip | null = null;
  #onScreen = false;
  #scenes = "";

  constructor(private readonly setting: Setting) {
    const { stage, element } = setting;
    this.#guide = guideOf(stage);
    this.#steps = new Steps(element, (name) => stage.attempt(this.#go(name)));
    this.#clock = new Clock(element, (onScreen) => {
      this.#onScreen = onScreen;
      this.#start();
    });
    this.#guide.clock = this.#clock;
    stage.on("loaded", () => queueMicrotask(() => this.#start()));
  }

  take(tags: readonly Tag[]): void {
    const own = tags.filter(({ kind }) => kind === "scene" || kind === "story");
    const scenes = JSON.stringify(own);
    if (scenes === this.#scenes) return;
    this.#scenes = scenes;
    this.#guide.take(readStory(own, (name, value) => void this.#complain(name, value)));
    const needsStrip = this.#guide.story.scenes.length > 0 && !this.setting.stage.state.options.hosted;
    if (needsStrip) this.#strip ??= new Strip(this.setting, this.#guide);
    this.#start();
  }

  show(turn: Turn, scene: string | number): Promise<void> {
    return this.#guide.show(turn, String(scene));
  }

  async flyTo(turn: Turn, goal: Goal, seconds?: number): Promise<void> {
    const { stage } = this.setting;
    await turn.come;
    const sight = sightOf(goal, stage.state.camera);
    if (seconds !== undefined && !(Number.isFinite(seconds) && seconds >= 0)) {
      throw errorOf(problem("invalid-seconds"), RangeError);
    }
    // The camera has been moved since the call, and the later move stands.
    if (turn.moves !== stage.director.moves) return;
    const glide = new Glide(stage, sight);
    const length = prefersReducedMotion() ? 0 : (seconds ?? glide.seconds);
    // Like play, it goes on beside the calls that follow.
    turn.end();
    const startedAt = performance.now();
    for (let gone = 0; gone < length && glide.hasCamera && this.#clock.seen; ) {
      glide.advance(gone / length);
      await this.#clock.tick();
      gone = (performance.now() - startedAt) / 1000;
    }
    glide.advance(1);
    if (sight && "zoom" in sight) glide.release();
  }

  /** Hears a click on anything in the page that names a scene. */
  async follow(event: Event): Promise<void> {
    const { element } = this.setting;
    const name = linkedScene(event, element);
    if (name === null) return;
    // The reader keeps their place in the text if they can see the element from it.
    if ((this.#guide.story.scroll && this.#steps.scrollTo(name)) || isWhollyInView(element)) event.preventDefault();
    await this.#go(name);
  }

  async #go(name: string): Promise<void> {
    const { stage } = this.setting;
    if (stage.state.jump) void stage.pause();
    await this.#opened();
    this.#guide.go(this.#guide.find(name));
  }

  /** Any method makes an element that has not been seen load its pattern, which may bring scenes of its own. */
  async #opened(): Promise<void> {
    if (this.setting.stage.state.status && !this.setting.stage.client.awaits(["load"])) return;
    await (this.setting.element as HTMLElement & { stats(): Promise<unknown> }).stats();
  }

  /** Begins what a story does unasked, once it can be seen. */
  #start(): void {
    const { scroll, autoplay } = this.#guide.story;
    this.#steps.watch(this.#onScreen && scroll);
    if (this.#onScreen && autoplay) this.setting.stage.attempt(this.#autoplay());
  }

  async #autoplay(): Promise<void> {
    await this.#opened();
    const { story, index, playing } = this.#guide;
    const { status, options } = this.setting.stage.state;
    if (!status || !story.autoplay || story.scenes.length === 0 || this.#autoplayed.has(status.work)) return;
    this.#autoplayed.add(status.work);
    // The app reopens a work where it was left, and that place must not be lost.
    const isResumed = options.hosted && status.generation !== status.timeline.start;
    if (index < 0 && !playing && !isResumed && !prefersReducedMotion()) this.#guide.toggle();
  }

  async #complain(name: string, value: string): Promise<void> {
    const { element } = this.setting;
    if (this.#complaints.has(name + value)) return;
    this.#complaints.add(name + value);
    console.warn((await speakerFor(element))(problem("invalid-attribute", { name, value })), element);
  }
}
