/** The requests behind sharing: short links, and what a worker with a copy of the work does for pictures. */

import { GifWriter, type PictureOptions, type Schedule, Session } from "#wasm/boundless.js";
import { textOf } from "../../pending.ts";
import type { DatedFrame, ExportFormat, Viewport } from "../../types.ts";
import { finish, glance, type Job, read, SLICE_SECONDS, travelJob } from "../handler.ts";
import { travel, written } from "./core.ts";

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

  /** The story that the LifeViewer script in `text` becomes. */
  storyOf: read(function* (session, text: string): Job<string> {
    const other = new Session();
    try {
      other.setMarks(true);
      other.setMemoryLimit(session.spareMemory());
      yield* finish(other.load(new TextEncoder().encode(text), undefined, undefined, undefined, undefined, true));
      return other.notes().story;
    } finally {
      other.free();
    }
  }),

  /** The work as a file, at an earlier generation of its timeline. */
  exportFrom: read(function* (session, { from, format }: { from: bigint; format: ExportFormat }): Job<string> {
    while (!session.goTo(from, SLICE_SECONDS, "jump")) yield;
    return textOf(yield* written(session, { format }));
  }),
};

interface Work<Result> {
  run(seconds: number): Result | undefined;
  progress(): number;
  free(): void;
}

function* worked<Result>(work: Work<Result>): Job<Result> {
  try {
    for (;;) {
      const result = work.run(SLICE_SECONDS);
      if (result) return result;
      yield work.progress();
    }
  } finally {
    work.free();
  }
}

type Wishes = Omit<PictureOptions, "maxMemoryMiB">;

/** A copy's worker ends with its one picture, so it needs only one. */
let gif: GifWriter | null = null;

const blobOf = (bytes: Uint8Array | undefined): Blob => new Blob(bytes && [bytes as Uint8Array<ArrayBuffer>]);

export const pictureRequests = {
  schedule: read(
    (session, wishes: Wishes): Job<Schedule> =>
      worked(session.startSchedule({ ...wishes, maxMemoryMiB: session.spareMemory() })),
  ),

  svg: read(function* (session, wishes: Wishes): Job<Blob> {
    return blobOf(yield* worked(session.startSvg({ ...wishes, maxMemoryMiB: session.spareMemory() })));
  }),

  /** Goes to a generation, and draws it. */
  shoot: travelJob(function* (session, args: { generation: bigint; viewport: Viewport }, host): Job<DatedFrame> {
    const generation = yield* travel(session, args.generation, host, "step");
    let dyeing = session.drawDyes(args.viewport);
    for (; dyeing?.pending; dyeing = session.drawDyes(args.viewport)) yield;
    return { ...session.draw(args.viewport, null), generation, revision: 0, dyeing };
  }),

  /** Gives the next piece of the file. The first frame starts it, and null ends it. */
  addToGif: glance((_session, frame: { image: ImageData; delay: number } | null): Blob => {
    if (!frame) return blobOf(gif?.finish());
    const { width, height, data } = frame.image;
    gif ??= new GifWriter(width, height, frame.delay);
    return blobOf(gif.add(new Uint8Array(data.buffer)));
  }),
};
