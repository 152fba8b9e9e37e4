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

/** An object is pictured still if it has a longer period, or more cells or a longer side in some phase. */
const LONGEST_PERIOD = 64;
const MOST_CELLS = 400n;
const LONGEST_SIDE = 64n;

type Phase = (readonly [x: number, y: number])[];

export interface Portrait {
  readonly still: Thumbnail;
  /** The cells of each phase, seen from a place that travels with the object. Empty if it is too large for that. */
  readonly phases: readonly Phase[];
  readonly isHexagonal: boolean;
}

/** The cells, in the order of their rows, unless they are too many. */
function phaseOf(session: Session): Phase | null {
  const { population, bounds } = session.count();
  if (!bounds || population > MOST_CELLS || bounds.width > LONGEST_SIDE || bounds.height > LONGEST_SIDE) return null;
  const { width, densities } = glance(session).thumbnail;
  const [left, top] = [Number(bounds.x), Number(bounds.y)];
  return [...densities.keys()]
    .filter((at) => densities[at])
    .map((at) => [left + (at % width), top + Math.floor(at / width)]);
}

function* phasesOf(session: Session, period: number): Job<Phase[]> {
  const phases: Phase[] = [];
  for (let generation = 0n; generation <= (period > 1 ? period : 0); generation += 1n) {
    while (generation && !session.goTo(generation, SLICE_SECONDS, "play")) yield;
    const phase = phaseOf(session);
    if (!phase) return [];
    phases.push(phase);
  }
  const [[fromX = 0, fromY = 0] = [], [toX = 0, toY = 0] = []] = [phases[0]?.[0], phases.at(-1)?.[0]];
  return phases.slice(0, period).map((cells, age) => {
    const travelled = (distance: number): number => (distance * age) / period;
    return cells.map(([x, y]) => [x - travelled(toX - fromX), y - travelled(toY - fromY)]);
  });
}

export const thumbnailRequests = {
  portrait: aside(function* (_own, { apgcode, rule }: { apgcode: string; rule: string }): Job<Portrait> {
    const session = new Session();
    try {
      // An object is what it would be on the open plane.
      yield* finish(session.load(new TextEncoder().encode(apgcode), rule.split(":")[0]));
      const still = glance(session).thumbnail;
      const period = Number(/^x[pq](\d+)/.exec(apgcode)?.[1] ?? 1);
      const phases = yield* phasesOf(session, period > LONGEST_PERIOD ? 1 : period);
      return { still, phases, isHexagonal: still.tint?.lattice === "hexagonal" };
    } finally {
      session.free();
    }
  }),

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
