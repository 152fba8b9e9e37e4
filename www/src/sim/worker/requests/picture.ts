/** The requests behind sharing: pictures, and short links. */

import { Session } from "#wasm/boundless.js";
import type { Picture, PictureOptions } from "../../picture.ts";
import { backgroundJob, type Job, SLICE_SECONDS } from "../handler.ts";

/** A link that takes longer than this to reach its generation holds the cells instead. */
const MOST_REPLAY_SLICES = 1 / SLICE_SECONDS;

export const pictureRequests = {
  /** Whether opening `text` and running it comes quickly to exactly the present work. */
  comesFrom: backgroundJob(function* (session, text: string): Job<boolean> {
    const [wanted, generation] = [session.snapshot(undefined, false), session.generation()];
    const replay = new Session();
    try {
      replay.load(new TextEncoder().encode(text), undefined);
      for (let slices = 0; !replay.goTo(generation, SLICE_SECONDS); slices += 1) {
        if (slices > MOST_REPLAY_SLICES) return false;
        yield;
      }
      return replay.snapshot(undefined, false) === wanted;
    } finally {
      replay.free();
    }
  }),

  picture: backgroundJob(function* (session, options: PictureOptions): Job<Picture> {
    const job = session.startPicture(options);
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
