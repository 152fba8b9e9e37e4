/** Turns whatever can be loaded into plain bytes, unpacking gzip and keeping to the file limit. */

export type Source = string | Uint8Array | Blob;

const FILE_LIMIT_MIB = 512;
const FILE_LIMIT = FILE_LIMIT_MIB * 2 ** 20;

function tooLarge(): Error {
  return new RangeError(`The file is larger than the limit of ${FILE_LIMIT_MIB} MiB when unpacked.`);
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
      throw new Error("The gzip data is damaged or cut short.");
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
    return readSource(new Uint8Array(await source.arrayBuffer()));
  }
  if (!(source instanceof Uint8Array)) throw new TypeError("A pattern must be a string, a Uint8Array or a Blob.");
  if (source.length > FILE_LIMIT) throw tooLarge();
  if (!isGzip(source)) return source;
  // Measuring first means that a file past the limit is refused without being held.
  const bytes = new Uint8Array(await gunzip(source, () => {}));
  await gunzip(source, (piece, offset) => bytes.set(piece, offset));
  return bytes;
}
