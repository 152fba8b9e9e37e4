/** A story as a function of time. It touches no page and reads no clock, so a video can be made from it. */

import type { Speed } from "../../sim/types.ts";
import { type Camera, clamp } from "../../view/camera.ts";
import type { Insets } from "../../view/framing.ts";
import type { Tag } from "../tags.ts";
import { eased, flight } from "./flight.ts";
import { framed, readStory, type Scene } from "./scene.ts";

/** The longest run, in seconds, to a scene that has its own speed, by how the reader comes to it. */
const PATIENCE = { playing: 3600, next: 60, elsewhere: 10 };
const NO_INSETS: Insets = { top: 0, right: 0, bottom: 0, left: 0 };

export type Approach = keyof typeof PATIENCE;

/** What the reader sees. */
export interface Moment {
  readonly generation: bigint;
  readonly camera: Camera;
  /** It shows from when the story sets off for its scene. Empty if there is none. */
  readonly caption: string;
}

export interface Start {
  /** Where the pattern starts. */
  readonly generation: bigint;
  /** The view, until a scene has one. It also gives the screen and the lattice. */
  readonly camera: Camera;
  /** For scenes that have none of their own. */
  readonly speed: Speed;
  /** What areas keep clear of, such as the captions. */
  readonly insets?: Insets;
}

export interface Timeline {
  /** 0 if there are no scenes. */
  readonly seconds: number;
  at(second: number): Moment;
}

/** The seconds that a run to a scene takes; 0 if it is a jump, for being backwards or too long. */
export function runSeconds(scene: Scene, generations: bigint, speed: Speed, approach: Approach): number {
  const seconds = speed === "max" || generations <= 0n ? 0 : Number(generations) / speed;
  return seconds <= PATIENCE[scene.speed === null ? "elsewhere" : approach] ? seconds : 0;
}

/** The seconds of a scene's glide. An even one keeps in step with its run. */
export function glideSeconds(scene: Scene, run: number, usual: number): number {
  return scene.glide ?? (scene.linear && run > 0 ? run : usual);
}

function generationsIn(seconds: number, speed: Speed): bigint {
  // A run at full speed has no set pace, so it gets one generation for each frame of a screen.
  return BigInt(Math.floor(Math.min(seconds * (speed === "max" ? 60 : speed) + 1e-9, Number.MAX_VALUE)));
}

/** The generation of a scene, in a pattern that has none before `start`. Null leaves time alone. */
export function targetOf(generation: Scene["generation"], start: bigint, home = start): bigint | null {
  const wanted = generation === "start" ? home : generation;
  return wanted !== null && wanted < start ? start : wanted;
}

/** The scenes that a playing story stops at. */
export function played(tags: readonly Tag[]): Scene[] {
  return readStory(tags).scenes.filter(({ aside }) => !aside);
}

/** The generation of the first scene. */
export function opening(scenes: readonly Scene[], start: bigint): bigint {
  return targetOf(scenes[0]?.generation ?? null, start) ?? start;
}

function legTo(scene: Scene, before: Moment, running: boolean, start: Start) {
  const speed = scene.speed ?? start.speed;
  const target = targetOf(scene.generation, start.generation);
  const run = target === null ? 0 : runSeconds(scene, target - before.generation, speed, "playing");
  const path = flight(before.camera, framed(before.camera, scene.sight, start.insets ?? NO_INSETS), scene.linear);
  const glide = glideSeconds(scene, run, path.seconds);
  const runsOn = scene.plays || (target === null && running);
  const at = (second: number): Moment => {
    const share = second >= glide ? 1 : second / glide;
    const generation =
      second < run
        ? before.generation + generationsIn(second, speed)
        : (target ?? before.generation) + (runsOn ? generationsIn(second - run, speed) : 0n);
    return { generation, camera: path.at(scene.linear ? share : eased(share)), caption: scene.caption };
  };
  return { at, runsOn, seconds: Math.max(run, glide) };
}

/** It opens on its first scene, and leaves out the way there. */
export function timeline(scenes: readonly Scene[], start: Start): Timeline {
  const camera = framed(start.camera, scenes[0]?.sight ?? null, start.insets ?? NO_INSETS);
  const first: Moment = { generation: opening(scenes, start.generation), camera, caption: "" };
  const stops: { from: number; at: Timeline["at"] }[] = [];
  let [before, running, seconds] = [first, false, 0];
  for (const scene of scenes) {
    const leg = legTo(scene, before, running, start);
    const length = leg.seconds + scene.hold;
    stops.push({ from: seconds, at: leg.at });
    [before, running, seconds] = [leg.at(length), leg.runsOn, seconds + length];
  }
  const at = (second: number): Moment => {
    const stop = stops.findLast(({ from }) => from <= Math.max(0, second));
    if (!stop) return first;
    return second >= seconds ? before : stop.at(clamp(second - stop.from, 0, seconds));
  };
  return { seconds, at };
}
