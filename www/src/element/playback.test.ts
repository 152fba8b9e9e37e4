import { expect, test } from "vitest";
import { Playback } from "./playback.ts";

test("the latest request is shown until it is answered, and then what the worker says", async () => {
  const shown: boolean[] = [];
  const playback = new Playback((playing) => shown.push(playing));
  let answerPause = () => {};
  const play = playback.anticipate(true, Promise.resolve());
  const pause = playback.anticipate(
    false,
    new Promise<void>((resolve) => {
      answerPause = resolve;
    }),
  );
  playback.hear(true);
  await play;
  expect([playback.playing, shown]).toEqual([false, [true, false]]);
  answerPause();
  await pause;
  expect([playback.playing, shown]).toEqual([true, [true, false, true]]);
});
