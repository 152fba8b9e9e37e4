/**
 * What an embed needs once it has outgrown its first worker: the larger module, and its work packed for the move.
 * Load this with `import()`.
 *
 * The work goes as a snapshot for each step that undo and redo can reach. Packing walks through those steps, so it
 * starts only when the larger module is at hand and the present is safe. Until then a failure has changed nothing.
 */

import largerUrl from "#larger/boundless_bg.wasm?url";
import { failure } from "../problems/problem.ts";
import type { Ask, Leave, Move } from "./client.ts";
import { launcherOf } from "./launch.ts";
import LargerWorker from "./worker/larger.ts?worker&inline";
import type { Step } from "./worker/requests/scripting.ts";

/** Steps beyond any of these limits are left behind. */
const MOST_STEPS = 1000;
const MOST_CHARACTERS = 64 << 20;
const LONGEST_MS = 5000;

const launcher = launcherOf(largerUrl, LargerWorker, null);

/** `leave` is given the present, before the walk begins. */
export async function prepare(ask: Ask, leave: Leave): Promise<Move> {
  await launcher.compile().catch(() => {
    throw failure("engine-unreachable");
  });
  const snapshot = (signal?: AbortSignal) => ask("export", { format: "snapshot", past: true }, { signal });
  const { canUndo, canRedo, playing, work } = await ask("standing", null);
  const present = canUndo || canRedo ? await snapshot() : null;
  leave(present === null ? null : { source: present, work });

  const signal = AbortSignal.timeout(LONGEST_MS);
  const found = { undo: [] as Step[], redo: [] as Step[] };
  let characters = 0;
  const walk = async (way: "undo" | "redo", can: "canUndo" | "canRedo"): Promise<void> => {
    while (found[way].length < MOST_STEPS && characters < MOST_CHARACTERS && (await ask("standing", null))[can]) {
      await ask(way, null, { signal });
      const { canUndo, work } = await ask("standing", null);
      // The new worker has an empty universe of its own to go back to.
      if (!canUndo && (await ask("stats", null)).population === 0n) return;
      const text = await snapshot(signal);
      found[way].push({ text, work });
      characters += text.length;
    }
  };
  try {
    await walk("redo", "canRedo");
    for (const _ of found.redo) await ask("undo", null, { signal });
    await walk("undo", "canUndo");
  } catch {
    // The steps that were found lead to the present without a gap.
  }
  const steps = [...found.undo.reverse(), { text: present, work }, ...found.redo];
  return { launcher, luggage: { steps, undone: found.redo.length, playing } };
}
