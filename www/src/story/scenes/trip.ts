/**
 * One stretch of a story being told: to a scene, or through them all. It moves time and the camera together.
 *
 * A run is ordinary play with the option `leg`, so it is one undo step, and whatever stops play stops the trip. A story
 * that rests at a scene is still playing in that sense, so the Pause button stays.
 */

import type { Stage } from "../../element/stage.ts";
import type { Ask } from "../../sim/client.ts";
import type { Speed } from "../../sim/types.ts";
import { clamp } from "../../view/camera.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import type { Turn } from "../part.ts";
import type { Clock } from "./clock.ts";
import { Glide } from "./glide.ts";
import type { Scene } from "./scene.ts";
import { type Approach, glideSeconds, runSeconds, targetOf } from "./timeline.ts";

/** The last generation that there is. */
export const FOREVER = 1n << 1000n;
/** An even glide whose time is this close to its run's is meant to keep in step with it. */
const IN_STEP = 0.05;

export class Trip {
  /** Something else is waiting, so it should arrive at once. */
  hurried = false;

  readonly #abort = new AbortController();
  readonly #ask: Ask;
  readonly #lastPause: number;
  #glide: Glide | null = null;
  /** Play is this trip's, and must not outlast it. */
  #drives = false;

  /** `turn` is given if a script is waiting for it. */
  constructor(
    private readonly stage: Stage,
    private readonly clock: Clock,
    readonly turn?: Turn,
  ) {
    const { client } = stage;
    const options = { signal: this.#abort.signal };
    this.#ask = (kind, args) => (turn ? client.ask(kind, args, options) : stage.request(kind, args, options));
    this.#lastPause = (turn ?? client).lastPause;
  }

  get isOver(): boolean {
    if (this.stage.client.lastPause !== this.#lastPause) this.abandon();
    return this.#abort.signal.aborted;
  }

  /** A gesture has taken the camera. */
  get lostCamera(): boolean {
    return this.#glide?.hasCamera === false;
  }

  /** Ends it, and the play that it began. The camera stays as it is, for the scene or for the next trip. */
  end(): void {
    this.#glide = null;
    if (!this.isOver) this.#halt();
    this.abandon();
  }

  /** Ends it, when play is already in other hands. */
  abandon(): void {
    if (this.#abort.signal.aborted) return;
    this.#abort.abort();
    if (this.#drives) this.stage.set({ leg: null });
    this.#drives = false;
    this.#glide?.release();
  }

  /** Goes to where the pattern starts. */
  async rewind(): Promise<void> {
    await this.#jump(this.#target("start") ?? 0n);
  }

  async reach(scene: Scene, approach: Approach): Promise<void> {
    const { generation } = await this.#ask("stats", null);
    if (this.isOver) return;
    const target = this.#target(scene.generation);
    const speed = scene.speed ?? this.stage.state.options.speed;
    const still = prefersReducedMotion();
    const runs = target !== null && !this.#rushes && (approach === "playing" || !still);
    const run = runs ? runSeconds(scene, target - generation, speed, approach) : 0;

    const glide = scene.sight && new Glide(this.stage, scene.sight, scene.linear);
    this.#glide = glide;
    const seconds = glide && !still ? glideSeconds(scene, run, glide.seconds) : 0;
    const isTied = glide && target !== null && scene.linear && Math.abs(seconds - run) < IN_STEP * run;
    if (isTied) {
      const shareAt = (at: bigint): number => Number(at - generation) / Number(target - generation);
      glide.tie = (share, pictured) => clamp(clamp(share, shareAt(pictured), shareAt(pictured + 1n)), 0, 1);
    }

    const pass = async (): Promise<void> => {
      if (target !== null && run > 0) await this.#run(target, Number(speed));
      else if (target !== null) await this.#jump(target);
      if (this.isOver) return;
      if (scene.plays && (approach === "playing" || !still)) await this.#playOn(scene.speed);
      else if (target === null) this.#pace(this.stage.state.playing ? scene.speed : null);
      else if (approach === "playing") await this.#drive(target, 1);
      else this.#halt();
    };
    const flown = this.#wait(seconds, (share) => {
      glide?.advance(share);
      return glide?.hasCamera ?? false;
    });
    const [gone] = await Promise.all([flown, pass()]);
    // The trip that has hurried this one sets off from wherever the camera has got to.
    const isOvertaken = this.hurried && gone > 0 && gone < seconds;
    if (!this.isOver && !isOvertaken) glide?.advance(1);
  }

  /** Stays at a scene for its time. */
  async rest({ hold }: Scene): Promise<void> {
    await this.#wait(hold, () => !this.lostCamera);
  }

  get #rushes(): boolean {
    // A script must not be kept waiting by an element that nobody can see.
    return this.hurried || (!!this.turn && !this.clock.seen);
  }

  #target(generation: Scene["generation"]): bigint | null {
    const { status, options } = this.stage.state;
    const start = status?.timeline.start ?? 0n;
    return targetOf(generation, start, options.home ?? start);
  }

  /** Lets time pass, for as long as `each`, which is given the share that has gone, says so. Gives the seconds gone. */
  async #wait(seconds: number, each: (share: number) => boolean): Promise<number> {
    let gone = 0;
    while (gone < seconds && !this.isOver && !this.#rushes && each(gone / seconds)) gone += await this.#tick();
    return gone;
  }

  async #tick(): Promise<number> {
    const seconds = await this.clock.tick();
    // The page may not have heard yet that play has begun, so the worker is asked.
    const leg = this.#drives && !this.stage.state.playing && this.stage.state.options.leg;
    if (leg && !(await this.#ask("standing", null)).playing && leg === this.stage.state.options.leg) this.abandon();
    return seconds;
  }

  async #run(target: bigint, speed: number): Promise<void> {
    await this.#drive(target, speed);
    while (!this.isOver && this.stage.state.status?.generation !== target) {
      if (this.#rushes) return this.#jump(target);
      await this.#tick();
    }
  }

  async #jump(target: bigint): Promise<void> {
    this.#halt();
    const reached = await this.#ask("goTo", target);
    if (reached !== target) this.abandon();
  }

  async #drive(until: bigint, speed: number): Promise<void> {
    this.#drives = true;
    this.stage.set({ leg: { until, speed } });
    await this.#ask("play", null);
  }

  /** Starts play that outlasts the trip. */
  async #playOn(speed: Speed | null): Promise<void> {
    this.#drives = false;
    const playing = this.#ask("play", null);
    this.#pace(speed);
    await playing;
  }

  /** Gives play that has no end a scene's speed. */
  #pace(speed: Speed | null): void {
    this.stage.set({ leg: typeof speed === "number" ? { until: FOREVER, speed } : null });
  }

  #halt(): void {
    if (!this.#drives) return;
    this.#drives = false;
    // A step of nothing ends play. A pause would also stop the steps that are waiting behind a script's call.
    this.stage.attempt(this.stage.client.ask("step", 0n));
    this.stage.set({ leg: null });
  }
}
