/** Small pictures of patterns that are not in the universe. */

import { Session } from "#wasm/boundless.js";
import { glance } from "../../vault/glance.ts";
import type { Thumbnail } from "../../vault/records.ts";
import { aside, finish, type Job, SLICE_SECONDS } from "../handler.ts";

/** About a slice's work, for patterns no larger than a thumbnail. */
const AT_ONE_GO = 12;

export interface Sitting {
  readonly text: string;
  /** Null if only the cells matter, which saves the time of setting their rule. */
  readonly generation: bigint | null;
}

export const thumbnailRequests = {
  thumbnails: aside(function* (_own, sittings: readonly Sitting[]): Job<Thumbnail[]> {
    const thumbnails: Thumbnail[] = [];
    const session = new Session();
    try {
      session.setMarks(true);
      for (const { text, generation } of sittings) {
        yield* finish(session.load(new TextEncoder().encode(text), generation === null ? "B3/S23" : undefined));
        while (generation && !session.goTo(generation, SLICE_SECONDS, "jump")) yield;
        thumbnails.push(glance(session).thumbnail);
        if (generation !== null || thumbnails.length % AT_ONE_GO === 0) yield;
      }
      return thumbnails;
    } finally {
      session.free();
    }
  }),
};
