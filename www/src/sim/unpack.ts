/**
 * Unpacks the embed's WebAssembly module.
 *
 * The module is most of what an embed downloads, and a blog's host may serve it with gzip or with
 * no compression at all. So the build packs it with LZMA, which is a quarter smaller than gzip, in
 * a custom section of an empty module. Browsers have no LZMA, and its published decoders are many
 * times the size of this one, which reads only what our own build writes.
 */

/** The stream's settings: literals go by the top 3 bits of the byte before, lengths by position mod 4. */
const LITERAL_BITS = 3;
const POSITIONS = 4;
/** States from here on follow a match rather than a literal. */
const AFTER_MATCH = 7;
const STATES = 12;
/** The main thread gets a turn after about this many bytes. */
const PIECE = 1 << 17;

/** Adaptive probabilities of a 0 bit, out of 2048. */
type Model = Uint16Array;

function model(size: number): Model {
  return new Uint16Array(size).fill(1024);
}

class RangeDecoder {
  #range = 2 ** 32 - 1;
  #code: number;

  constructor(
    private readonly input: Uint8Array,
    private at: number,
  ) {
    this.#code = new DataView(input.buffer, input.byteOffset).getUint32(at + 1);
    this.at += 5;
  }

  bit(odds: Model, index: number): number {
    const chance = odds[index] as number;
    const bound = (this.#range >>> 11) * chance;
    const bit = this.#code < bound ? 0 : 1;
    odds[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    this.#narrow(bit ? bound : 0, bit ? this.#range - bound : bound);
    return bit;
  }

  /** Bits that are as likely 0 as 1, highest first. */
  even(count: number): number {
    let value = 0;
    for (let index = 0; index < count; index += 1) {
      const half = this.#range >>> 1;
      const bit = this.#code < half ? 0 : 1;
      this.#narrow(bit * half, half);
      value = 2 * value + bit;
    }
    return value;
  }

  /** Bits that are each modelled by those before them; highest first, unless `reversed`. */
  tree(odds: Model, offset: number, count: number, reversed = false): number {
    let node = 1;
    let backwards = 0;
    for (let index = 0; index < count; index += 1) {
      node = 2 * node + this.bit(odds, offset + node);
      backwards |= (node & 1) << index;
    }
    return reversed ? backwards : node - (1 << count);
  }

  /** A byte. Until it differs from `expected`, that byte's bits choose the model too. */
  literal(odds: Model, offset: number, expected: number | null): number {
    let node = 1;
    let agrees = expected !== null;
    for (let shift = 7; shift >= 0; shift -= 1) {
      const guess = ((expected ?? 0) >> shift) & 1;
      node = 2 * node + this.bit(odds, offset + (agrees ? 256 << guess : 0) + node);
      agrees &&= (node & 1) === guess;
    }
    return node & 255;
  }

  /** A match's length less 2, in one of three ranges. */
  length(odds: Model, position: number): number {
    if (!this.bit(odds, 0)) return this.tree(odds, 8 + 8 * position, 3);
    return this.bit(odds, 1) ? 16 + this.tree(odds, 72, 8) : 8 + this.tree(odds, 40 + 8 * position, 3);
  }

  #narrow(skipped: number, range: number): void {
    this.#code -= skipped;
    this.#range = range;
    if (range >= 2 ** 24) return;
    this.#range *= 256;
    this.#code = this.#code * 256 + (this.input[this.at++] ?? 0);
  }
}

/** `input` has the 13-byte `.lzma` header, with the size in it. */
export async function decodeLzma(input: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const output = new Uint8Array(new DataView(input.buffer, input.byteOffset).getUint32(5, true));
  const decoder = new RangeDecoder(input, 13);
  const [isMatch, isLong, kinds] = [model(STATES * POSITIONS), model(STATES * POSITIONS), model(STATES * 4)];
  const [literals, newLengths, oldLengths] = [model(768 << LITERAL_BITS), model(328), model(328)];
  const [slots, nearBits, lowBits] = [model(4 * 64), model(128), model(16)];
  /** The last four distances, less 1, the latest first. */
  const recent = [0, 0, 0, 0];
  let state = 0;
  let at = 0;

  const readDistance = (length: number): number => {
    const slot = decoder.tree(slots, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + decoder.tree(nearBits, base - slot, bits, true);
    return base + 16 * decoder.even(bits - 4) + decoder.tree(lowBits, 0, 4, true);
  };

  /** Puts the match's distance first in `recent`, and returns its length. */
  const readMatch = (position: number): number => {
    const before = state;
    const kind = (question: number): number => decoder.bit(kinds, 4 * before + question);
    if (!kind(0)) {
      const length = decoder.length(newLengths, position);
      recent.pop();
      recent.unshift(readDistance(length));
      state = before < AFTER_MATCH ? 7 : 10;
      return length + 2;
    }
    const age = kind(1) && 1 + (kind(2) && 1 + kind(3));
    const long = age > 0 || decoder.bit(isLong, POSITIONS * before + position);
    recent.unshift(...recent.splice(age, 1));
    state = before >= AFTER_MATCH ? 11 : long ? 8 : 9;
    return long ? decoder.length(oldLengths, position) + 2 : 1;
  };

  const readUntil = (end: number): void => {
    const repeated = (): number => output[at - (recent[0] as number) - 1] as number;
    while (at < end) {
      const position = at % POSITIONS;
      if (decoder.bit(isMatch, POSITIONS * state + position)) {
        for (let left = readMatch(position); left > 0; left -= 1, at += 1) output[at] = repeated();
      } else {
        const offset = 768 * ((output[at - 1] ?? 0) >> (8 - LITERAL_BITS));
        output[at] = decoder.literal(literals, offset, state < AFTER_MATCH ? null : repeated());
        state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
        at += 1;
      }
    }
  };

  while (at < output.length) {
    readUntil(Math.min(output.length, at + PIECE));
    // Reading a blob takes a task, and unlike a timer it is not slowed in a hidden tab.
    await new Blob([" "]).arrayBuffer();
  }
  return output;
}

/** The module that is packed in `module`, or else `module` itself. */
export async function unpack(module: WebAssembly.Module): Promise<WebAssembly.Module> {
  const [packed] = WebAssembly.Module.customSections(module, "lzma");
  return packed ? WebAssembly.compile(await decodeLzma(new Uint8Array(packed))) : module;
}
