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

/** The state of that block: of its one cell, or the one that stands for its cells. It is 0 only where nothing lives. */
export function stateAt(frame: Frame, x: number, y: number): number {
  const { kind, viewport, data } = frame;
  if (kind === "states") return data[y * viewport.width + x] as number;
  return kind === "tinted" ? (data[2 * (y * viewport.width + x) + 1] as number) : Math.sign(densityAt(frame, x, y));
}

/** Fills `bytes` with each block's entry in `table`, which goes by state × 256 + density. For frames that have states. */
export function unpackTints({ kind, data }: Frame, table: Uint8Array, bytes: Uint8Array): void {
  if (kind === "states") {
    for (let at = 0; at < data.length; at += 1) bytes[at] = table[((data[at] as number) << 8) | 255] as number;
    return;
  }
  const pairs = new Uint16Array(data.buffer, data.byteOffset, data.length / 2);
  for (let at = 0; at < pairs.length; at += 1) bytes[at] = table[pairs[at] as number] as number;
}
