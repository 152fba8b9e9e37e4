// The steps of a run, which depend on its seed alone. A round is a shuffled pack that holds every action.

import { seeded } from "../support/embed.ts";
import { ACTIONS } from "./actions.ts";
import type { Action, Pace } from "./turn.ts";

type Name = keyof typeof ACTIONS;

export interface Step {
  readonly number: number;
  readonly name: Name;
  readonly pace: Pace;
  /** For the action's own choices, so that it makes the same ones when other steps are left out. */
  readonly seed: number;
}

const PACES: Pace[] = ["paused", "paused", "paused", "playing", "playing", "jumping"];
const IN_ORDER: [Name, Name][] = [
  ["fill storage, draw, and try to leave", "free storage"],
  ["rewind a glider, keep it, and place a collision", "stamp a part from the shelf"],
];

function shuffled<Item>(items: readonly Item[], random: (below: number) => number): Item[] {
  const left = [...items];
  return items.map(() => left.splice(random(left.length), 1)[0]);
}

function round(random: (below: number) => number): Name[] {
  const pack = Object.entries(ACTIONS).flatMap(([name, { times }]) => Array<Name>(times).fill(name as Name));
  const names = shuffled(pack, random);
  for (const pair of IN_ORDER) {
    const [first, second] = pair.map((name) => names.indexOf(name));
    if (second < first) [names[first], names[second]] = [names[second], names[first]];
  }
  return names;
}

export function plan(seed: number, rounds: number): Step[] {
  const random = seeded(seed);
  // The first stroke, on the demo, gives the gallery something to show.
  const names: Name[] = ["draw", ...Array.from({ length: rounds }, () => round(random)).flat()];
  const paces: Pace[] = [];
  return names.map((name, index) => {
    if (paces.length === 0) paces.push(...shuffled(PACES, random));
    const allowed = (ACTIONS[name] as Action).paces ?? PACES;
    const pace = allowed.includes(paces[0]) ? paces.shift() : "paused";
    return { number: index + 1, name, pace, seed: random(2 ** 31) };
  });
}
