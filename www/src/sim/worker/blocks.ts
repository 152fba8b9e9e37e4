/** A session to blocks and back, in slices. `src/studio/workspace/blocks` describes them. */

import { type Block, type Capture, type Scope, type Session, Unpacker } from "#wasm/boundless.js";
import { finish, type Host, type Job, SLICE_SECONDS } from "./handler.ts";
import { travel } from "./requests/core.ts";

/** Blocks are handed over in batches of about this many bytes, or this many blocks. */
const BATCH_BYTES = 2 << 20;
const BATCH_BLOCKS = 256;

export type Put = (blocks: Block[]) => Promise<void>;
/** Gives the bytes of each block, in order, or `undefined` for one that is missing. */
export type Get = (names: string[]) => Promise<(Uint8Array | undefined)[]>;

/**
 * Hands `put` the blocks of a capture, each after those that it names, and returns the root's name. A save leaves out
 * the blocks that earlier saves of this session gave, or that it was opened from, unless one failed or was cancelled.
 */
export function* pack(session: Session, capture: Capture, scope: Scope, put: Put, isSave = true): Job<string> {
  let [batch, bytes, stored] = [[] as Block[], 0, false];
  const pending = session.pack(capture, scope, isSave, (block) => {
    batch.push(block);
    bytes += block.bytes.length;
  });
  try {
    for (;;) {
      const done = pending.run(SLICE_SECONDS);
      if (done || bytes >= BATCH_BYTES || batch.length >= BATCH_BLOCKS) {
        yield put(batch);
        [batch, bytes] = [[], 0];
      } else yield;
      stored = !!done;
      if (done) return done.value;
    }
  } finally {
    pending.free();
    if (isSave && !stored) session.forgetBlocks();
  }
}

/**
 * Opens what `pack` made, or changes nothing. A desk replaces the whole history. Anything else is an undo step, under
 * the id `work` (up to 16 hex digits) and the `name`, if they are given. With a `host`, it then travels to the saved
 * generation.
 */
export function* unpack(
  session: Session,
  root: string,
  get: Get,
  as: { scope: Scope; work?: string; name?: string },
  host?: Host,
): Job<void> {
  let unpacker: Unpacker | null = new Unpacker(root, as.name);
  try {
    for (let names = unpacker.takeWanted(1); names.length > 0; names = unpacker.takeWanted(BATCH_BLOCKS / 2)) {
      const blocks = (yield get(names)) as Awaited<ReturnType<Get>>;
      for (const [index, name] of names.entries()) unpacker.give(name, blocks[index] ?? new Uint8Array());
    }
    const gathered = unpacker;
    unpacker = null;
    const generation = yield* finish(session.unpack(gathered, as.scope, as.work));
    if (host) yield* travel(session, generation, host);
  } finally {
    unpacker?.free();
  }
}

/**
 * Takes the present cells out of the engine, so that the next capture reopens without replaying. Play and jumps wait
 * for it.
 */
export function keepPresent(session: Session): Job<void> {
  return finish(session.keepPresent());
}
