/** Small pictures of patterns that are not in the universe. */

import { Session } from "#wasm/boundless.js";
import { glance } from "../../vault/glance.ts";
import type { Thumbnail } from "../../vault/records.ts";
import { aside, finish, type Job } from "../handler.ts";

/** About a slice's work, for patterns no larger than a thumbnail. */
const AT_ONE_GO = 12;

export const thumbnailRequests = {
  thumbnails: aside(function* (_own, texts: readonly string[]): Job<Thumbnail[]> {
    const thumbnails: Thumbnail[] = [];
    const session = new Session();
    try {
      for (const text of texts) {
        // Only the cells matter, and another rule would take time to set.
        yield* finish(session.load(new TextEncoder().encode(text), "B3/S23"));
        thumbnails.push(glance(session).thumbnail);
        if (thumbnails.length % AT_ONE_GO === 0) yield;
      }
      return thumbnails;
    } finally {
      session.free();
    }
  }),
};
