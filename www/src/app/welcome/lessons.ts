/** The four lessons, and what each says. That is worked out from the universe as it is, so it cannot be out of date. */

import type { Point, Rect, Status } from "../../sim/types.ts";
import type { t } from "./strings.ts";

/** The cells of each lesson, round the origin. */
export const LESSONS = [
  { name: "lonely", corner: "-3,-1", cells: "o$4b2o$bo2b2o!" },
  { name: "birth", corner: "-1,0", cells: "2o!" },
  { name: "crowd", corner: "-1,-1", cells: "bo$3o$bo!" },
  { name: "glider", corner: "-4,-4", cells: "bo$2bo$3o!" },
] as const;

export type Lesson = (typeof LESSONS)[number];

/** What to say, which squares to mark, and what the card's button does. */
export interface Prompt {
  readonly text: keyof typeof t.table;
  readonly marks?: readonly Point[];
  readonly button: "step" | "play" | "addIt" | "next" | "again" | "browse";
}

const at = (x: number, y: number): Point => ({ x: BigInt(x), y: BigInt(y) });

/** The square that the second lesson asks for. */
export const THIRD_CELL = at(1, 0);
const PAIR = { ...at(-1, 0), width: 2n, height: 1n };
const ROW = { ...at(-1, 0), width: 3n, height: 1n };
const COLUMN = { ...at(0, -1), width: 1n, height: 3n };

/** Whether the live cells are those of `rect`, all of them and no others. */
function fills({ bounds, population }: Status, { x, y, width, height }: Rect): boolean {
  const same = bounds?.x === x && bounds.y === y && bounds.width === width && bounds.height === height;
  return same && population === width * height;
}

function birthPrompt(status: Status): Prompt {
  const { countedAt, edit, rule, timeline } = status;
  if (rule !== "B3/S23") return { text: "changed", button: "again" };
  if (countedAt === 0n) {
    if (fills(status, PAIR)) return { text: "birth", marks: [THIRD_CELL], button: "addIt" };
    if (fills(status, ROW)) return { text: "birthReady", marks: [at(0, -1), at(0, 1)], button: "step" };
    return { text: "birthWrong", marks: [THIRD_CELL], button: "again" };
  }
  const blinks = timeline.editedAt === 0n && fills(status, countedAt % 2n ? COLUMN : ROW);
  if (blinks) return { text: "birthDone", button: "next" };
  return { text: edit === null ? "birthMissed" : "changed", button: "again" };
}

export function promptFor({ name }: Lesson, status: Status): Prompt {
  if (name === "birth") return birthPrompt(status);
  const begun = status.generation > 0n;
  if (status.edit !== null) {
    return name === "glider" ? { text: "gliderChanged", button: "browse" } : { text: "changed", button: "again" };
  }
  if (name === "glider") return begun ? { text: "gliderDone", button: "browse" } : { text: name, button: "play" };
  if (begun) return { text: `${name}Done`, button: "next" };
  return { text: name, marks: name === "lonely" ? [at(-3, -1), at(-2, 1)] : [at(0, 0)], button: "step" };
}
