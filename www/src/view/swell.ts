/**
 * Makes lone specks and thin lines large enough to see, in a view from far away. Load this with `import()`.
 *
 * The picture is judged in tiles. The emptier it is round one, the more its blocks grow, and a crowded one is left as it
 * is. So a soup keeps its detail, and the gliders that leave it still show.
 */

import { wordsOf } from "../sim/frame.ts";
import type { Retouch } from "./sheet.ts";

/** Frames are whole tiles. */
const TILE = 32;
/** A tile with more blocks than this is left alone. */
const CROWD = 110;
/** Blocks grow until they could cover this many in nine tiles, times the most that they may grow. */
const ROOM = 400;

/** A lone glider is made about so many CSS pixels wide. */
const SPECK_PIXELS = 3;

export function swellingAt(zoom: number): Retouch {
  return (shades, { width, scale }) =>
    swell(shades, width, Math.min(8, Math.ceil((SPECK_PIXELS * (1 - zoom)) / (zoom * 2 ** scale))));
}

/** Spreads each block's shade over the empty blocks in a square round it, of up to `most` a side. */
export function swell(shades: Uint8Array, width: number, most: number): void {
  const [words, across] = [wordsOf(shades), width / TILE];
  const tiles = Array.from({ length: shades.length / TILE ** 2 }, (_, place) => {
    const blocks: number[] = [];
    const corner = TILE * (Math.floor(place / across) * width + (place % across));
    for (let start = corner; start < corner + TILE * width && blocks.length <= CROWD; start += width) {
      for (let at = start; at < start + TILE; at += words[at >> 2] ? 1 : 4) if (shades[at]) blocks.push(at);
    }
    return blocks;
  });
  for (const [place, tile] of tiles.entries()) {
    if (tile.length > CROWD) continue;
    // Counting the tiles round it too keeps a line even where it only cuts a tile's corner.
    let near = 0;
    for (let at = 0; at < 9; at += 1)
      near += tiles[place + (Math.floor(at / 3) - 1) * across + (at % 3) - 1]?.length ?? 0;
    const side = Math.min(most, Math.floor(Math.sqrt((ROOM * most) / near)));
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
