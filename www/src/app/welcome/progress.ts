/** How far a newcomer has got. It names works, so it holds through edits, undo and a reload. */

import type { Speed } from "../../sim/types.ts";
import { preference } from "../shell/preferences.ts";

/** The introduction has been finished, dismissed or left behind. */
export const welcomed = preference<boolean>("welcomed", false);

/** The lessons that have been opened, as `work=name` with a space between them. */
const lessonWorks = preference<string>("lessonWorks", "");
const MOST_LESSON_WORKS = 12;

const speedBefore = preference<Speed>(
  "speedBeforeLessons",
  0,
  (stored) => stored === "max" || (typeof stored === "number" && stored > 0),
);

export function lessonOf(work: string | undefined): string | undefined {
  const entry = lessonWorks.value.split(" ").find((entry) => entry.startsWith(`${work}=`));
  return entry?.slice(`${work}=`.length);
}

/** `speed` is remembered only from before the first lesson. */
export function noteLesson(work: string, name: string, speed: Speed): void {
  lessonWorks.value = [`${work}=${name}`, ...lessonWorks.value.split(" ", MOST_LESSON_WORKS)].join(" ");
  speedBefore.value ||= speed;
}

/** Returns the speed from before the lessons, if there were any. */
export function finish(): Speed | undefined {
  const speed = speedBefore.value;
  welcomed.value = true;
  lessonWorks.value = "";
  speedBefore.value = 0;
  return speed || undefined;
}
