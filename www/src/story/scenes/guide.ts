/** Where a reader is in a story, and the ways of moving through it. One trip is under way at a time. */

import type { Stage, State } from "../../element/stage.ts";
import { failure } from "../../problems/problem.ts";
import type { Turn } from "../part.ts";
import { onOtherWork } from "../work.ts";
import type { Clock } from "./clock.ts";
import { readStory, type Scene, type Story } from "./scene.ts";
import { FOREVER, Trip } from "./trip.ts";

const guides = new WeakMap<Stage, Guide>();

/** There is one for each stage, so that the app's controls and the element's methods agree. */
export function guideOf(stage: Stage): Guide {
  const guide = guides.get(stage) ?? new Guide(stage);
  guides.set(stage, guide);
  return guide;
}

export class Guide {
  story: Story = readStory([]);
  /** The place of the scene that is being shown or headed for; -1 before the first. */
  index = -1;
  playing = false;
  /** The element's. Nothing moves until it has been given. */
  clock: Clock | null = null;

  readonly #listeners = new Set<() => void>();
  #trip: Trip | null = null;
  /** Counts the wishes to go somewhere, so that one which has had to wait can tell if it is still the latest. */
  #wishes = 0;
  #seen: State;

  constructor(private readonly stage: Stage) {
    this.#seen = stage.state;
    onOtherWork(stage, () => {
      this.#trip?.abandon();
      this.mark(-1);
    });
    stage.on("change", () => this.#watch(stage.state));
  }

  get scene(): Scene | undefined {
    return this.story.scenes[this.index];
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  take(story: Story): void {
    this.story = story;
    this.mark(Math.min(this.index, story.scenes.length - 1));
  }

  /** Says that the reader is at a scene, and moves nothing. */
  mark(index: number): void {
    this.index = index;
    for (const listener of this.#listeners) listener();
  }

  /** The place of the scene with this name, or else this number. */
  find(name: string): number {
    const { scenes } = this.story;
    const named = scenes.findIndex((scene) => scene.name === name);
    const index = named < 0 && /^\d+$/.test(name) ? Number(name) - 1 : named;
    if (!scenes[index]) throw failure("unknown-scene", { name });
    return index;
  }

  canStep(by: number): boolean {
    return this.story.scenes[this.index + by] !== undefined;
  }

  step(by: number): void {
    if (this.canStep(by)) this.go(this.index + by);
  }

  go(index: number): void {
    this.#forReader((trip) => this.#visit(trip, index));
  }

  /** Plays from the present scene, or from the start if that is the last; or stops. */
  toggle(): void {
    if (this.playing) void this.stage.pause();
    else this.#forReader((trip) => this.#play(trip));
  }

  /** A script's visit. It always reaches its generation, so the calls after it find the cells that they expect. */
  async show(turn: Turn, name: string): Promise<void> {
    const wish = this.#wish();
    await turn.come;
    const index = this.find(name);
    await this.#travel(turn, (trip) => {
      trip.hurried = wish !== this.#wishes;
      return this.#visit(trip, index);
    });
  }

  #wish(): number {
    if (this.#trip?.turn) this.#trip.hurried = true;
    return ++this.#wishes;
  }

  #forReader(work: (trip: Trip) => Promise<void>): void {
    const wish = this.#wish();
    const { stage } = this;
    // A jump may never end.
    if (stage.state.jump) void stage.pause();
    const start = async (): Promise<void> => {
      if (stage.client.awaits(["wake"])) await stage.request("wake", null);
      if (wish === this.#wishes) await this.#travel(undefined, work);
    };
    stage.attempt(start());
  }

  async #travel(turn: Turn | undefined, work: (trip: Trip) => Promise<void>): Promise<void> {
    if (!this.clock) return;
    this.#trip?.end();
    const trip = new Trip(this.stage, this.clock, turn);
    [this.#trip, this.playing] = [trip, false];
    try {
      await work(trip);
    } catch (error) {
      if (!trip.isOver) throw error;
    } finally {
      trip.end();
      if (this.#trip === trip) {
        [this.#trip, this.playing] = [null, false];
        this.mark(this.index);
      }
    }
  }

  async #visit(trip: Trip, index: number): Promise<void> {
    const approach = index === this.index || index === this.index + 1 ? "next" : "elsewhere";
    this.mark(index);
    if (this.scene) await trip.reach(this.scene, approach);
  }

  async #play(trip: Trip): Promise<void> {
    const after = (index: number): number => {
      const { scenes } = this.story;
      // A story of nothing but asides would otherwise have a button that does nothing.
      const skips = scenes.some(({ aside }) => !aside);
      return scenes.findIndex(({ aside }, place) => place > index && !(aside && skips));
    };
    this.playing = true;
    let next = this.scene && after(this.index) >= 0 ? after(this.index - 1) : -1;
    do {
      if (next < 0) {
        next = after(-1);
        this.mark(next);
        if (this.scene?.generation !== null) await trip.rewind();
      }
      for (; next >= 0 && !trip.isOver && !trip.lostCamera; next = after(next)) {
        this.mark(next);
        const { scene } = this;
        if (scene) await trip.reach(scene, "playing");
        if (scene) await trip.rest(scene);
      }
      // A loop of scenes that take no time must still let the page draw.
      if (this.story.loop) await this.clock?.tick();
    } while (this.story.loop && this.scene && !trip.isOver && !trip.lostCamera);
  }

  #watch(state: State): void {
    const before = this.#seen;
    this.#seen = state;
    const { options, playing } = state;
    // A scene's speed lasts until the reader stops play, or chooses another.
    const isOverruled = (before.playing && !playing) || options.speed !== before.options.speed;
    if (options.leg?.until === FOREVER && (isOverruled || this.index < 0)) this.stage.set({ leg: null });
  }
}
