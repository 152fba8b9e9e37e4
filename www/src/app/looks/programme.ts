/** What a tour of the library shows, in what order, for how long and how fast. */

import type { Category, Entry } from "../../library/index.ts";

interface Billing {
  readonly seconds: number;
  /** Generations a second, however near the camera is. */
  readonly slowest: number;
  /** CSS pixels a second, for something that moves one cell a generation. */
  readonly pixels: number;
}

const USUAL: Billing = { seconds: 22, slowest: 20, pixels: 240 };
/** In other rules, most patterns grow as fast as anything can. */
const BURSTING: Billing = { seconds: 18, slowest: 15, pixels: 50 };
/** An ant changes one cell a generation. */
const ANT: Billing = { seconds: 22, slowest: 120, pixels: 6000 };
const REPEATING: Billing = { seconds: 12, slowest: 12, pixels: 160 };
/** A pattern whose story is shorter is over before it has been looked at. */
const LEAST_LIFESPAN = 600;
const LEAST_PERIOD = 12;
/** These do nothing until something is sent into them. */
const PARTS: readonly Category[] = ["eater", "reflector", "conduit"];
/** What grows or fires opens the tour. */
const OPENERS: readonly Category[] = ["gun", "puffer"];

export function billing({ category, kind, rule }: Entry): Billing {
  if (category === "ant") return ANT;
  if (kind === "oscillator" || kind === "spaceship") return REPEATING;
  return rule === "B3/S23" || category === "machine" ? USUAL : BURSTING;
}

function isWorthWatching({ category, kind, period = 0, lifespan = Infinity }: Entry): boolean {
  if (PARTS.includes(category)) return false;
  const repeats = kind === "still-life" || kind === "oscillator" || kind === "spaceship";
  return repeats ? period >= LEAST_PERIOD : lifespan >= LEAST_LIFESPAN;
}

/** The patterns in a new order each time, with each category spread over the whole tour. */
export function programme(entries: readonly Entry[], random: () => number): Entry[] {
  const worthy = entries.filter(isWorthWatching);
  const placed = [...new Set(worthy.map(({ category }) => category))].flatMap((category) => {
    const own = worthy.filter((entry) => entry.category === category);
    const shuffled = own.map((entry) => ({ entry, at: random() })).sort((a, b) => a.at - b.at);
    const start = OPENERS.includes(category) ? -random() / 10 : random();
    return shuffled.map(({ entry }, index) => ({ entry, at: (index + start) / own.length }));
  });
  return placed.sort((a, b) => a.at - b.at).map(({ entry }) => entry);
}
