/**
 * Makes lone specks and thin lines large enough to see, in a view from far away.
 *
 * Each tile of the picture is judged by itself: the emptier it is, the more its blocks grow, and a crowded one is left
 * as it is. So a soup keeps its detail, and the gliders that leave it still show.
 */

import { wordsOf } from "../sim/frame.ts";

/** Frames are whole tiles. */
const TILE = 32;
/** Blocks grow until they could cover this many of a tile's. */
const ROOM = 360;

/** Spreads each block's shade over the empty blocks in a square round it, of up to `most` a side. */
export function swell(shades: Uint8Array, width: number, most: number): void {
  const words = wordsOf(shades);
  const tiles: number[][] = [];
  for (let word = 0; word < words.length; word += 1) {
    if (words[word] === 0) continue;
    const [row, column] = [Math.floor((4 * word) / width), (4 * word) % width];
    const place = Math.floor(row / TILE) * (width / TILE) + Math.floor(column / TILE);
    tiles[place] ??= [];
    const tile = tiles[place];
    for (let at = 4 * word; at < 4 * word + 4 && 4 * tile.length <= ROOM; at += 1) if (shades[at]) tile.push(at);
  }
  for (const tile of tiles.filter((blocks) => 4 * blocks.length <= ROOM)) {
    const side = Math.min(most, Math.floor(Math.sqrt(ROOM / tile.length)));
    const back = (side - 1) >> 1;
    // A square at the picture's edge wraps round to the other, but both are in the margin that is never shown.
    for (const at of tile) {
      for (let row = -back; row < side - back; row += 1) {
        for (let column = -back; column < side - back; column += 1) {
          if (shades[at + row * width + column] === 0) shades[at + row * width + column] = shades[at] as number;
        }
      }
    }
  }
}
