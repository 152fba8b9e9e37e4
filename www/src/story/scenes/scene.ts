/** Reads `life-scene` and `life-story` tags. An attribute that makes no sense counts as missing. */

import { positive } from "../../element/attributes.ts";
import { parseCount } from "../../element/format.ts";
import type { Point, Rect, Speed } from "../../sim/types.ts";
import type { Camera } from "../../view/camera.ts";
import { fit, type Insets } from "../../view/framing.ts";
import { isOn, type Tag } from "../tags.ts";

/** A centre, as a cell and how far from its middle, and CSS pixels a cell. */
export interface Viewpoint extends Point {
  readonly fraction: readonly [x: number, y: number];
  readonly zoom: number;
}

export interface Scene {
  readonly name: string;
  readonly caption: string;
  /** `start` is where the pattern starts. Null leaves time alone. */
  readonly generation: bigint | "start" | null;
  /** Null leaves the camera alone. */
  readonly sight: Rect | Viewpoint | null;
  readonly speed: Speed | null;
  readonly glide: number | null;
  readonly hold: number;
  /** The camera goes straight and evenly. */
  readonly linear: boolean;
  /** The pattern runs on from it. */
  readonly plays: boolean;
  /** A playing story passes it by. */
  readonly aside: boolean;
}

export interface Story {
  readonly scenes: readonly Scene[];
  readonly autoplay: boolean;
  readonly loop: boolean;
  readonly scroll: boolean;
}

export type Complaint = (name: string, value: string) => void;

const LONGEST_SECONDS = 3600;
const AREA = /^(-?\d{1,302}\s*,\s*){2}[1-9]\d{0,301}\s*,\s*[1-9]\d{0,301}$/;
const VIEW = /^(-?)(\d{1,302})(\.\d+)?\s*,\s*(-?)(\d{1,302})(\.\d+)?\s*,([^,]+)$/;
/** Reading takes this long, and then so much for each character. A Chinese one says about three times as much. */
const READING = { least: 1.2, character: 0.055, han: 0.17 };

function seconds(text: string): number | null {
  return text !== "" && Number(text) >= 0 ? Math.min(Number(text), LONGEST_SECONDS) : null;
}

function area(text: string): Rect | null {
  if (!AREA.test(text)) return null;
  const [x = 0n, y = 0n, width = 1n, height = 1n] = text.split(",").map(BigInt);
  return { x, y, width, height };
}

function viewpoint(text: string): Viewpoint | null {
  const [, left, x, across = 0, up, y, down = 0, size = ""] = VIEW.exec(text) ?? [];
  const zoom = positive(size);
  if (zoom === null) return null;
  const fraction = [Number(`${left}${across}`), Number(`${up}${down}`)] as const;
  return { x: BigInt(`${left}${x}`), y: BigInt(`${up}${y}`), fraction, zoom };
}

function readingSeconds(caption: string): number {
  const han = caption.match(/\p{Script=Han}/gu)?.length ?? 0;
  return READING.least + READING.character * (caption.length - han) + READING.han * han;
}

/** The caption that needs the most room. */
export function longestCaption({ scenes }: Story): string {
  const longer = (most: string, { caption }: Scene) =>
    readingSeconds(caption) > readingSeconds(most) ? caption : most;
  return scenes.reduce(longer, "");
}

export function readStory(tags: readonly Tag[], complain?: Complaint): Story {
  const own = tags.filter(({ kind }) => kind === "scene");
  const isTimed = own.some((tag) => !isOn(tag.aside) && parseCount(tag.generation ?? "") !== null);
  let before: Pick<Scene, "generation" | "sight"> = { generation: isTimed ? "start" : null, sight: null };

  const scenes = own.map((tag, index): Scene => {
    const read = <Value>(name: string, parse: (text: string) => Value | null): Value | null => {
      const text = tag[name];
      const value = text === undefined ? null : parse(text.trim());
      if (text !== undefined && value === null) complain?.(name, text);
      return value;
    };
    const aside = isOn(tag.aside);
    const caption = (tag.text ?? "").replace(/\s+/g, " ").trim();
    const scene: Scene = {
      name: tag.name?.trim() || String(index + 1),
      caption,
      generation: read("generation", parseCount) ?? (aside ? null : before.generation),
      sight: read("area", area) ?? read("view", viewpoint) ?? before.sight,
      speed: read("speed", (text) => (text === "max" ? text : positive(text))),
      glide: read("glide", seconds),
      hold: read("hold", seconds) ?? readingSeconds(caption),
      linear: tag.ease === "linear",
      plays: isOn(tag.play),
      aside,
    };
    // Time has moved on from a scene that plays, and the next has no reason to bring it back.
    if (!aside) before = { generation: scene.plays ? null : scene.generation, sight: scene.sight };
    return scene;
  });

  const { autoplay, loop, scroll }: Partial<Tag> = Object.assign({}, ...tags.filter(({ kind }) => kind === "story"));
  return { scenes, autoplay: isOn(autoplay), loop: isOn(loop), scroll: isOn(scroll) };
}

/** `camera`, with its centre moved by so many cells. */
export function shifted(camera: Camera, across: number, down: number): Camera {
  const { zoom, lattice } = camera;
  return camera.panned(-zoom * (across + lattice.skew * down), -zoom * lattice.rise * down);
}

/** `camera`, turned to a sight. An area goes in the part of the screen that the insets leave clear. */
export function framed(camera: Camera, sight: Scene["sight"], insets: Insets): Camera {
  if (!sight) return camera;
  if ("width" in sight) return fit(camera, sight, insets, 1, Infinity);
  const centred = camera.towards(camera, 0, sight.zoom).centred({ ...sight, width: 1n, height: 1n });
  return shifted(centred, ...sight.fraction);
}
