/**
 * The tag `script`: how a LifeViewer script wants its work to open. `src/studio/story/script/tour.rs` writes it.
 *
 * It is applied when the file has just been read. A save, a snapshot or a link has a view and a speed of its own, so
 * there only the tracking and the stop carry on. The element's attributes win over it, and what it has set is put back
 * when another work is opened.
 */

import { parseCount } from "../../element/format.ts";
import type { Options } from "../../element/stage.ts";
import type { Loaded } from "../../sim/types.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import type { Setting } from "../part.ts";
import { guideOf } from "../scenes/guide.ts";
import { shifted } from "../scenes/scene.ts";
import { isOn, storedTags, type Tag } from "../tags.ts";
import { onOtherWork } from "../work.ts";
import { track } from "./tracking.ts";

export class Opener {
  #applied: Loaded | undefined;
  /** The ways of ending what the script has begun. */
  #ends: (() => void)[] = [];

  constructor(private readonly setting: Setting) {
    const { stage } = setting;
    // The stage has yet to point the camera when it tells of a load.
    stage.on("loaded", (loaded) => queueMicrotask(() => this.#open(loaded)));
    onOtherWork(stage, () => this.#end());
    // The load that brought the script may have ended while this code was fetched.
    void stage.opened.then((loaded) => this.#open(loaded));
  }

  #open(loaded: Loaded | undefined): void {
    const { status, options } = this.setting.stage.state;
    if (!status || (loaded && loaded === this.#applied)) return;
    const tag = storedTags(status.notes).find(({ kind }) => kind === "script");
    if (!tag) return;
    this.#applied = loaded;
    this.#end();
    if (loaded?.scripted) {
      this.#configure(tag, status.timeline.start);
      this.#aim(tag, loaded);
      this.#start(tag);
    } else {
      this.#configure({ kind: tag.kind, stop: tag.stop }, status.timeline.start);
      const isWanted = options.untracked !== status.work && this.#isFree("area", "follow");
      if (tag.track && isWanted) this.#ends.push(track(this.setting.stage, tag.track));
    }
  }

  #end(): void {
    for (const end of this.#ends.splice(0)) end();
  }

  #isFree(...attributes: string[]): boolean {
    return !attributes.some((name) => this.setting.element.hasAttribute(name));
  }

  #configure({ speed, grid, stop, loop }: Tag, start: bigint): void {
    const { stage } = this.setting;
    const wanted: Partial<Options> = {
      ...(speed && this.#isFree("speed") && { speed: Number(speed) }),
      ...(grid && this.#isFree("grid") && { gridLines: grid === "true" }),
      ...(stop && this.#isFree("loop") && { stop: parseCount(stop) }),
      ...(loop && this.#isFree("loop") && { loop: parseCount(loop), home: stage.state.options.home ?? start }),
    };
    const before = stage.state.options;
    stage.set(wanted);
    this.#ends.push(() => {
      const names = Object.keys(wanted) as (keyof Options)[];
      // What has been chosen since then stays.
      const standing = names.filter((name) => stage.state.options[name] === wanted[name]);
      stage.set(Object.fromEntries(standing.map((name) => [name, before[name]])));
    });
  }

  #aim(tag: Tag, { view }: Loaded): void {
    const { stage } = this.setting;
    const { director } = stage;
    if (!this.#isFree("area") || director.mode.kind === "follow") return;
    if (tag.centre) {
      const [x = 0, y = 0] = tag.centre.split(",").map(Number);
      const cell = { x: BigInt(Math.round(x)), y: BigInt(Math.round(y)) };
      if (!view) director.open({ ...cell, zoom: director.camera.zoom });
      director.restore(shifted(director.camera, x - Number(cell.x), y - Number(cell.y)), director.mode);
    }
    if (!this.#isFree("follow")) return;
    if ("follow" in tag && this.#isFree("zoom")) {
      director.follow(true);
      this.#ends.push(() => this.#isFree("follow") && director.follow(false));
    } else if (tag.track) {
      this.#ends.push(track(stage, tag.track, parseCount(tag.from ?? "") ?? 0n));
    }
  }

  #start(tag: Tag): void {
    const { stage, element } = this.setting;
    const guide = guideOf(stage);
    if ("greeting" in tag) guide.mark(0);
    // A script of the host page has taken charge of time.
    if (stage.client.awaits(["step", "goTo", "load"])) return;
    const generation = this.#isFree("generation") ? parseCount(tag.generation ?? "") : null;
    if (generation !== null) stage.attempt(stage.request("goTo", generation));
    if (!isOn(element.getAttribute("autoplay") ?? tag.autoplay) || prefersReducedMotion()) return;
    if ("tour" in tag && this.#isFree("area", "zoom", "follow", "generation", "loop", "speed")) guide.toggle();
    else stage.attempt(stage.request("play", null));
  }
}
