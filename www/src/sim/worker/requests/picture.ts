/** The requests behind sharing: pictures, and short links. */

import { type Picture, type PictureOptions, Session } from "#wasm/boundless.js";
import { textOf } from "../../pending.ts";
import type { ExportFormat } from "../../types.ts";
import { finish, type Job, read, SLICE_SECONDS } from "../handler.ts";
import { written } from "./core.ts";

/** A link that takes longer than this to reach its generation holds the cells instead. */
const MOST_REPLAY_SLICES = 1 / SLICE_SECONDS;

export const pictureStudies = {
  /** Whether opening `text` and running it comes quickly to exactly the present work. */
  comesFrom: read(function* (session, text: string): Job<boolean> {
    const [wanted, generation] = [yield* written(session, { format: "snapshot" }), session.generation()];
    const replay = new Session();
    try {
      replay.setMarks(true);
      replay.setMemoryLimit(session.spareMemory());
      yield* finish(replay.load(new TextEncoder().encode(text)));
      for (let slices = 0; !replay.goTo(generation, SLICE_SECONDS, "jump"); slices += 1) {
        if (slices > MOST_REPLAY_SLICES) return false;
        yield;
      }
      const found = yield* written(replay, { format: "snapshot" });
      return found.length === wanted.length && found.every((byte, index) => byte === wanted[index]);
    } finally {
      replay.free();
    }
  }),

  /** The work as a file, at an earlier generation of its timeline. */
  exportFrom: read(function* (session, { from, format }: { from: bigint; format: ExportFormat }): Job<string> {
    while (!session.goTo(from, SLICE_SECONDS, "jump")) yield;
    return textOf(yield* written(session, { format }));
  }),

  picture: read(function* (session, options: PictureOptions): Job<Picture> {
    const job = session.startPicture({
      ...options,
      maxMemoryMiB: Math.min(options.maxMemoryMiB, session.spareMemory()),
    });
    try {
      for (;;) {
        const picture = job.run(SLICE_SECONDS);
        if (picture) return picture;
        yield job.progress();
      }
    } finally {
      job.free();
    }
  }),
};
