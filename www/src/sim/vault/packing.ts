/** Between a session and the vault's blocks. */

import type { Capture, Scope, Session } from "#wasm/boundless.js";
import { type Get, pack } from "../worker/blocks.ts";
import type { Job } from "../worker/handler.ts";
import type { Parcel } from "./parcel.ts";
import type { Block } from "./records.ts";
import type { Vault } from "./vault.ts";

/** A larger save is written in several transactions. */
const BATCH_BYTES = 4 << 20;
/** Each block is several requests, and the worker hears nothing while it makes a transaction's. */
const BATCH_BLOCKS = 200;

/** Packs a capture in each of the scopes, and returns the roots and the blocks that are still to be written. */
export function* packed(
  session: Session,
  capture: Capture,
  scopes: readonly Scope[],
  vault: Vault,
): Job<{ roots: string[]; blocks: Parcel["blocks"] }> {
  const blocks = new Map<string, Block>();
  let [size, count] = [0, 0];
  const put = async (batch: Block[]): Promise<void> => {
    for (const block of batch) {
      blocks.set(block.name, block);
      size += block.bytes.length;
    }
    count += batch.length;
    if (size < BATCH_BYTES && count < BATCH_BLOCKS) return;
    [size, count] = [0, 0];
    if (await vault.stage(blocks)) blocks.clear();
  };
  const roots: string[] = [];
  for (const scope of scopes) roots.push(yield* pack(session, capture, scope, put));
  return { roots, blocks };
}

export function readerOf(vault: Vault): Get {
  return async (names) => (await vault.read(names)).map(({ bytes }) => bytes);
}
