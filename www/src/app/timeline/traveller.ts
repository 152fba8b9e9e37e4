/** Moving along the timeline by slider or by replay. Each scrub or replay is one undo step. */

import { clamp } from "../../view/camera.ts";
import type { App } from "../shell/app.ts";

export type Direction = "backwards" | "forwards";

/** At the top speed, a replay crosses the whole timeline in this many seconds. */
const CROSSING_SECONDS = 8;
/** A slow frame does not make the next one longer than this, or a replay could never catch up. */
const LONGEST_FRAME_SECONDS = 0.1;

export class Traveller {
  /** Where the slider was put, until the universe is there. */
  destination: bigint | null = null;
  private replaying: { readonly direction: Direction } | null = null;
  private trip: AbortController | null = null;

  constructor(private readonly app: App) {}

  get direction(): Direction | null {
    return this.replaying?.direction ?? null;
  }

  /** Heads for `generation`, and gives up on wherever it was heading before. */
  scrub(generation: bigint): void {
    this.stop();
    this.trip?.abort();
    const trip = new AbortController();
    [this.trip, this.destination] = [trip, generation];
    void this.app.attempt(() =>
      this.app.stage.request("scrub", generation, { signal: trip.signal }).finally(() => {
        if (this.trip === trip) [this.trip, this.destination] = [null, null];
      }),
    );
  }

  /** Ends the undo step. */
  release(): void {
    this.app.stage.attempt(this.app.stage.request("endTravel", null));
  }

  stop(): void {
    this.replaying = null;
  }

  /** Replays at the speed of play, from the far end if there is nothing ahead. An edit or any other move ends it. */
  async replay(direction: Direction): Promise<void> {
    const { stage, life } = this.app;
    const replaying = { direction };
    this.replaying = replaying;
    await life.pause();
    const first = this.app.status;
    if (!first) return;
    const { start, end } = first.timeline;
    const [from, to, sign] = direction === "forwards" ? [start, end, 1n] : [end, start, -1n];
    let [expected, owed, then] = [first.generation, 0, performance.now()];
    let target = expected === to ? from : expected;
    try {
      while (this.replaying === replaying) {
        if (target !== expected) {
          const moved = await stage.request("replay", { edit: first.edit, from: expected, to: target });
          if (!moved || target === to) return;
          expected = target;
        }
        await new Promise(requestAnimationFrame);
        const { playing, options, status } = stage.state;
        if (playing || status?.timeline.id !== first.timeline.id) return;
        const rate = options.speed === "max" ? Math.max(60, Number(end - start) / CROSSING_SECONDS) : options.speed;
        const now = performance.now();
        owed += rate * Math.min((now - then) / 1000, LONGEST_FRAME_SECONDS);
        target = clamp(expected + sign * BigInt(Math.floor(owed)), start, end);
        [owed, then] = [owed % 1, now];
      }
    } finally {
      if (this.replaying === replaying) this.stop();
      this.release();
    }
  }
}
