/** Changes to a work's scenes. Each keeps the other tags, and the attributes that it does not know. */

import type { State } from "../../element/stage.ts";
import { readStory } from "../../story/scenes/scene.ts";
import { amended, type Tag } from "../../story/tags.ts";

/** An empty value removes its attribute. */
type Changes = Readonly<Record<string, string>>;

/** Nobody watched a longer way to a scene at the speed that happens to be set, so that speed is not kept. */
const WATCHED_SECONDS = 30;

export function scenesIn(tags: readonly Tag[]): Tag[] {
  return tags.filter(({ kind }) => kind === "scene");
}

export function withScenes(tags: readonly Tag[], change: (scenes: Tag[]) => void): Tag[] {
  const scenes = scenesIn(tags);
  change(scenes);
  return [...tags.filter(({ kind }) => kind !== "scene"), ...scenes];
}

export function withScene(tags: readonly Tag[], index: number, changes: Changes): Tag[] {
  const old = scenesIn(tags)[index];
  return tags.map((tag) => (tag === old ? amended(tag, changes) : tag));
}

/** The generation, and the cells that are wholly in the clear, so that going there gives the same zoom again. */
export function present({ camera, options, status }: State): Changes {
  const { top, right, bottom, left } = options.insets;
  const { skew, rise, jut } = camera.lattice;
  const [width, height] = [Math.max(1, camera.width - left - right), Math.max(1, camera.height - top - bottom)];
  const down = Math.max(1, Math.floor((height / camera.zoom - jut[1]) / rise));
  const across = Math.max(1, Math.floor(width / camera.zoom + skew * down - jut[0]));
  const { x, y } = camera.cellAt({ x: left + width / 2, y: top + height / 2 });
  const [columns, rows] = [BigInt(across), BigInt(down)];
  return {
    generation: String(status?.generation ?? 0n),
    area: [x - columns / 2n, y - rows / 2n, columns, rows].join(),
  };
}

/** A scene of the present, to follow the others. */
export function newScene(tags: readonly Tag[], state: State): Tag {
  const { status, options } = state;
  const before = readStory(tags).scenes.at(-1)?.generation;
  const from = typeof before === "bigint" ? before : (status?.timeline.start ?? 0n);
  const isWatched = Number((status?.generation ?? 0n) - from) / Number(options.speed) <= WATCHED_SECONDS;
  return { kind: "scene", ...present(state), ...(isWatched && { speed: String(options.speed) }) };
}
