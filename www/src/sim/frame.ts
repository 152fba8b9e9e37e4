/**
 * Reading frames. The core chooses each frame's kind, and this is the only file that knows how the kinds are packed.
 *
 * A density is a block's share of live cells in 256ths: 255 for a live cell, and 0 only where nothing lives.
 */

import type { Frame } from "./types.ts";

/** Four cells' densities as one little-endian word, for each value of their four bits. */
const NIBBLES = Uint32Array.from({ length: 16 }, (_, bits) =>
  [0, 1, 2, 3].reduce((word, bit) => word | (((bits >> bit) & 1) * (255 << (8 * bit))), 0),
);

export function wordsOf(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

/** The density of the block in column `x` and row `y` of the frame. */
export function densityAt({ kind, viewport, data }: Frame, x: number, y: number): number {
  const row = y * (data.length / viewport.height);
  switch (kind) {
    case "bits":
      return (((data[row + (x >> 3)] as number) >> (x & 7)) & 1) * 255;
    case "density":
      return data[row + x] as number;
    case "states":
      return data[row + x] ? 255 : 0;
    case "tinted":
      return data[row + 2 * x] as number;
  }
}

/** Fills `densities` with a byte for each block, and returns it. The frame's width must be a multiple of 8. */
export function unpackDensities({ kind, data }: Frame, densities: Uint8Array): Uint8Array {
  switch (kind) {
    case "bits": {
      const words = wordsOf(densities);
      for (let index = 0; index < data.length; index += 1) {
        const cells = data[index] as number;
        words[2 * index] = NIBBLES[cells & 15] as number;
        words[2 * index + 1] = NIBBLES[cells >> 4] as number;
      }
      return densities;
    }
    case "density":
      densities.set(data);
      return densities;
    case "states":
      for (let index = 0; index < data.length; index += 1) densities[index] = data[index] ? 255 : 0;
      return densities;
    case "tinted":
      for (let index = 0; index < data.length / 2; index += 1) densities[index] = data[2 * index] as number;
      return densities;
  }
}
