/** Turns whatever can be loaded into plain bytes, unpacking gzip and keeping to the file limit. */

import { errorOf, failure, problem } from "../problems/problem.ts";

export type Source = string | Uint8Array | Blob;

const FILE_LIMIT = 512 * 2 ** 20;

function tooLarge(): Error {
  return errorOf(problem("cannot-unpack", { cause: problem("file-too-large") }), RangeError);
}

function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Unpacks `bytes` and hands each piece to `take`. Returns the unpacked size. */
async function gunzip(bytes: Uint8Array, take: (piece: Uint8Array, offset: number) => void): Promise<number> {
  // Small pieces go in, because one piece's whole output is held at once.
  const piece = 16384;
  let sent = 0;
  const packed = new ReadableStream<BufferSource>({
    pull(controller) {
      controller.enqueue(new Uint8Array(bytes.subarray(sent, sent + piece)));
      sent += piece;
      if (sent >= bytes.length) controller.close();
    },
  });
  const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let size = 0; ; ) {
    const { done, value } = await reader.read().catch(() => {
      throw failure("cannot-unpack", { cause: problem("damaged-gzip") });
    });
    if (done) return size;
    if (size + value.length > FILE_LIMIT) {
      await reader.cancel();
      throw tooLarge();
    }
    take(value, size);
    size += value.length;
  }
}

export async function readSource(source: Source): Promise<Uint8Array> {
  if (typeof source === "string") return readSource(new TextEncoder().encode(source));
  if (source instanceof Blob) {
    if (source.size > FILE_LIMIT) throw tooLarge();
    const bytes = await source.arrayBuffer().catch((error: Error) => {
      throw Object.assign(error, { problem: problem("unreadable-file") });
    });
    return readSource(new Uint8Array(bytes));
  }
  if (!(source instanceof Uint8Array)) throw errorOf(problem("invalid-source"), TypeError);
  if (source.length > FILE_LIMIT) throw tooLarge();
  if (!isGzip(source)) return source;
  // Measuring first means that a file past the limit is refused without being held.
  const bytes = new Uint8Array(await gunzip(source, () => {}));
  await gunzip(source, (piece, offset) => bytes.set(piece, offset));
  return bytes;
}
