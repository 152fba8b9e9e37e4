/**
 * What the browser keeps, as `docs/saving.md` describes it. Cells and histories are blocks, named by their content. A
 * record names one root block, and adds what the gallery and the page need without reading it.
 */

import type { Loop } from "../../link/index.ts";
import type { Look, Speed, Status, View } from "../types.ts";

/** A piece of saved work. What the core packs must fit this. */
export interface Block {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The blocks that it builds on, each once. */
  readonly refs: string[];
}

/** How a work was being shown. */
export interface Scene {
  readonly view: View | null;
  readonly speed: Speed;
  readonly loop: Loop | undefined;
  readonly playing: boolean;
  readonly follow: boolean;
  /** The work's id, if a person has ended its script's `TRACK`. */
  readonly untracked?: string | undefined;
  /** The address's fragment, while that is a link to this very pattern. */
  readonly link: string;
}

/** The live cells' bounds in small: rows of densities, 0 only where nothing lives. */
export interface Thumbnail {
  readonly width: number;
  readonly densities: Uint8Array;
  /** Absent where cells are squares in the theme's one colour. */
  readonly tint?: Tint;
}

/** How a thumbnail's blocks are coloured and laid out. */
export interface Tint extends Pick<Status, "lattice"> {
  /** One for each block. */
  readonly states: Uint8Array;
  readonly palette: Pick<Look, "states" | "colours" | "colouring">;
  /** A block has 2^`scale` cells a side. */
  readonly scale: number;
  /** Whether the first block is a triangle that points up. */
  readonly originPointsUp: boolean;
}

/** A work as an edit left it. Once written, it never changes. */
export interface Version {
  readonly work: string;
  readonly edit: string;
  readonly root: string;
  readonly savedAt: number;
  readonly name: string;
  readonly generation: bigint;
  readonly population: bigint;
  readonly thumbnail: Thumbnail;
  readonly scene: Scene | null;
}

/** Where a work was left: one of its versions, perhaps at another generation. */
export interface Head extends Version {
  /** A name that was given in the gallery. It comes before the one in the work's notes. */
  readonly title: string | null;
}

/** What one tab has open, with its undo history. */
export interface Desk {
  readonly id: string;
  readonly root: string;
  /** The same without the undo history, for when there is no room for that. */
  readonly bare: string;
  readonly savedAt: number;
  readonly scene: Scene | null;
}

export interface Records {
  readonly heads: readonly Head[];
  readonly versions: readonly Version[];
  readonly desk: Desk | null;
}

/** Why the browser will not keep something. */
export type StorageFault = "full" | "denied";

/** A tab holds the Web Lock of this name and its desk's id. */
export const DESK_LOCK = "boundless desk ";

export function rootsOf({ heads, versions, desk }: Records): string[] {
  const roots = [...heads, ...versions].map((record) => record.root);
  return desk ? [...roots, desk.root, desk.bare] : roots;
}

/** Sixteen hex digits, as the core spells a work's id. */
export function idOf(bits: bigint): string {
  return (BigInt.asUintN(64, bits) | (1n << 63n)).toString(16);
}

export function randomId(): string {
  return idOf(crypto.getRandomValues(new BigUint64Array(1))[0] as bigint);
}
