/** What a person can choose of a picture, and the making of what they chose. */

import { errorOf, type Problem, problem } from "../../../problems/problem.ts";
import { FASTEST } from "../../../sim/settings.ts";
import { played } from "../../../story/scenes/timeline.ts";
import { storedTags } from "../../../story/tags.ts";
import type { App } from "../../shell/app.ts";
import { exactCount, parseCount } from "../../shell/numbers.ts";
import { areaOf, type Framing } from "../framing.ts";
import { Easel, type Effort } from "./easel.ts";
import { gif, type Round } from "./gif.ts";
import type { Picture } from "./picture.ts";
import { still } from "./strip.ts";
import { LONGEST_SECONDS, poster, type VideoOrder, video } from "./video.ts";

const MOST_FRAMES = 10_000n;
const MOST_PANELS = 36n;
export const USUAL_PANELS = 5;
export const USUAL_SECONDS = 10;

/** Numbers that are text are as they were typed, so that they count from the first key. Empty ones are left to us. */
export interface Choices extends Pick<VideoOrder, "container" | "shape" | "lines"> {
  readonly medium: "png" | "svg" | "gif" | "video";
  readonly subject: Framing | "story";
  readonly size: number;
  readonly gridLines: boolean;
  readonly strip: boolean;
  readonly panels: string;
  readonly apart: string;
  readonly frames: string;
  readonly step: string;
  /** Milliseconds a frame of a GIF. */
  readonly delay: number;
  readonly seconds: string;
  readonly speed: string;
}

export function hasStory({ status }: App): boolean {
  return !!status && played(storedTags(status.notes)).length > 0;
}

/** Generations a second in a video of a run. Full speed has no set pace, so it gets one for each frame of a screen. */
export function usualSpeed({ stage }: App): number {
  const { speed } = stage.state.options;
  return speed === "max" ? 60 : speed;
}

/** The number in a field, or null if it is empty. */
function countIn(text: string, most: bigint | null, problem: Problem): bigint | null {
  if (!text.trim()) return null;
  const count = parseCount(text);
  if (!count || (most !== null && count > most)) throw errorOf(problem);
  return count;
}

/** A loop that lasts until the pattern has settled has no length until that is known. */
async function roundOf({ loop, stage }: App, { signal }: Effort): Promise<Round | null> {
  if (!loop) return null;
  const { start, length } = loop;
  if (length !== "settled") return { start, length };
  const { settlesAt } = await stage.request("identifyFrom", start, { signal });
  return settlesAt !== null && settlesAt > start ? { start, length: settlesAt - start + 1n } : null;
}

async function makerOf(
  app: App,
  choices: Choices,
  effort: Effort,
  isWhole: boolean,
): Promise<(easel: Easel) => Promise<Picture>> {
  const { medium, size, delay } = choices;
  const tellsStory = medium === "video" && choices.subject === "story" && hasStory(app);
  const area = choices.subject === "story" ? null : areaOf(app, choices.subject);
  const scope = { area, subject: area && choices.subject !== "story" ? choices.subject : "whole" } as const;
  if (medium === "png" || medium === "svg") {
    const tooMany = problem("typed-panels", { most: exactCount(MOST_PANELS) });
    const panels = choices.strip ? Number(countIn(choices.panels, MOST_PANELS, tooMany) ?? USUAL_PANELS) : 1;
    const order = {
      ...scope,
      medium,
      size,
      panels,
      step: (choices.strip && countIn(choices.apart, null, problem("typed-step"))) || 1n,
    };
    return (easel) => still(easel, order);
  }
  if (medium === "gif") {
    const count = countIn(choices.frames, MOST_FRAMES, problem("typed-frames", { most: exactCount(MOST_FRAMES) }));
    const order = {
      ...scope,
      size,
      delay,
      frames: (count && Number(count)) || null,
      step: countIn(choices.step, null, problem("typed-step")),
      round: await roundOf(app, effort),
    };
    return (easel) => gif(easel, order);
  }
  const run = async (): Promise<VideoOrder["run"]> => {
    const tooLong = problem("typed-seconds", { most: LONGEST_SECONDS });
    const seconds = Number(countIn(choices.seconds, BigInt(LONGEST_SECONDS), tooLong) ?? USUAL_SECONDS);
    const speed = Math.min(
      Number(countIn(choices.speed, null, problem("typed-pace")) ?? usualSpeed(app)),
      FASTEST / seconds,
    );
    return { seconds, speed, round: await roundOf(app, effort) };
  };
  const order = { ...choices, ...scope, run: tellsStory ? null : await run() };
  return (easel) => (isWhole ? video : poster)(easel, order);
}

/** A video takes long, so unless it `isWhole`, one frame stands for it. */
export async function makePicture(app: App, choices: Choices, effort: Effort, isWhole: boolean): Promise<Picture> {
  const make = await makerOf(app, choices, effort, isWhole);
  return Easel.lend(app.stage, effort, async (easel) => {
    easel.gridLines = choices.gridLines;
    return { ...(await make(easel)), omitted: easel.omitted };
  });
}
