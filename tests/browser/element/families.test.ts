// Each family of rules in the real WebAssembly build, against a reference that works out one cell at a time.

import { embed, seeded, stats } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";
import { states } from "../support/states.ts";

type Random = ReturnType<typeof seeded>;
/** A cell's next state. `at` gives the state at an offset from it. */
type Next = (at: (dx: number, dy: number) => number, x: number, y: number) => number;

interface Rule {
  name: string;
  states: number;
  reach: number;
  next: Next;
  file?: string;
}

const square = (reach: number): number[][] =>
  Array.from({ length: (2 * reach + 1) ** 2 }, (_, n) => [
    (n % (2 * reach + 1)) - reach,
    Math.floor(n / (2 * reach + 1)) - reach,
  ]).filter(([dx, dy]) => dx || dy);
const MOORE = square(1);
const count = (offsets: number[][], holds: (dx: number, dy: number) => boolean): number =>
  offsets.reduce((sum, [dx, dy]) => sum + Number(holds(dx, dy)), 0);
const some = (random: Random, from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, n) => from + n).filter(() => random(2));

/** Birth and survival by a count of the cells in state 1. A cell that fails to survive fades through the other states. */
function fading(
  states: number,
  births: number[],
  survivals: number[],
  near: (x: number, y: number) => number[][],
): Next {
  return (at, x, y) => {
    const state = at(0, 0);
    if (state > 1) return (state + 1) % states;
    const sum = count(near(x, y), (dx, dy) => at(dx, dy) === 1);
    return (state === 0 ? births : survivals).includes(sum) ? 1 : (2 * state) % states;
  };
}

/** A two-state rule near enough to Life that its soups stay small. */
function lifeLike(random: Random): { name: string; births: number[]; survivals: number[] } {
  const births = [3, ...some(random, 5, 8)];
  const survivals = [2, 3, ...some(random, 6, 8)];
  return { name: `B${births.join("")}/S${survivals.join("")}`, births, survivals };
}

/** The state of a cell that is born in a Super rule, from those of its live neighbours. */
function heir(parents: number[]): number {
  const besides = (marked: number): number[] => [...new Set(parents)].filter((state) => state !== marked);
  const [[untrailed, another], [trailed, other]] = [besides(3), besides(7)];
  if (untrailed >= 13 && !another) return untrailed;
  if ((trailed === 9 || trailed === 11) && !other) return trailed;
  return parents.every((state) => state === 7 || state >= 13) ? 13 : 1;
}

const FAMILIES: Record<string, (random: Random, round: number) => Rule> = {
  Generations(random, round) {
    const [suffix, near] = [
      ["", MOORE],
      ["H", MOORE.filter(([dx, dy]) => dx !== -dy)],
      ["V", MOORE.filter(([dx, dy]) => !dx || !dy)],
    ][round % 3];
    const states = [3, 4 + random(12), 256][random(3)];
    const [births, survivals] = [[2, ...some(random, 3, near.length)], some(random, 0, near.length)];
    const name = `${survivals.join("")}/${births.join("")}/${states}${suffix}`;
    return { name, states, reach: 1, next: fading(states, births, survivals, () => near) };
  },

  History(random) {
    const { name, births, survivals } = lifeLike(random);
    const next: Next = (at) => {
      const state = at(0, 0);
      const sum = count(MOORE, (dx, dy) => at(dx, dy) % 2 === 1);
      if (state === 6) return 6;
      if (state % 2 === 0) return births.includes(sum) ? (state === 4 ? 3 : 1) : state;
      const lives = survivals.includes(sum) && !MOORE.some(([dx, dy]) => at(dx, dy) === 6);
      return lives ? state : state === 1 ? 2 : 4;
    };
    return { name: `${name}History`, states: 7, reach: 1, next };
  },

  Super(random) {
    const { name, births, survivals } = lifeLike(random);
    const next: Next = (at) => {
      const [state, near] = [at(0, 0), MOORE.map(([dx, dy]) => at(dx, dy))];
      const [alive, isByWall] = [near.filter((other) => other % 2), near.includes(6)];
      if (state === 6) return 6;
      if (isByWall && (state === 7 || state === 8 || state >= 13)) return 0;
      if (state % 2) {
        if (survivals.includes(alive.length) && !isByWall) return state;
        return { 1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12 }[state] ?? 0;
      }
      if (births.includes(alive.length)) return { 4: 3, 8: 7 }[state] ?? heir(alive);
      const isTouched = alive.length > 0 || near.includes(14);
      const chaser = { 18: 22, 20: 18, 22: 20 }[state];
      if (near.includes(chaser)) return chaser;
      if (state === 16 && isTouched) return 14;
      if (state === 24 && (isTouched || near.includes(18))) return 18;
      return state === 14 ? 0 : state;
    };
    return { name: `${name}Super`, states: 26, reach: 1, next };
  },

  Investigator(random) {
    const { name, births, survivals } = lifeLike(random);
    const on = [1, 2, 4, 6, 8, 10, 12, 15, 16];
    const next: Next = (at) => {
      const [state, near] = [at(0, 0), MOORE.map(([dx, dy]) => at(dx, dy))];
      const among = (...states: number[]): number => near.filter((other) => states.includes(other)).length;
      if (state === 1) return Number(!among(2, 3, 6, 7, 14, 16) && survivals.includes(among(...on, 18, 20)));
      if (state > 1) return { 6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19 }[state] ?? state;
      if (among(8, 9, 12, 13, 14)) return 1;
      return Number(births.includes(among(...on, 17, 19)) && (among(1) > 0 || !among(15, 16)));
    };
    return { name: `${name}Investigator`, states: 21, reach: 1, next };
  },

  "Long range"(random, round) {
    // A triangle that points down has five neighbours above it and three below.
    const down = square(2).filter(([dx, dy]) => Math.abs(dy) < 2 && (dy < 1 || Math.abs(dx) < 2));
    const up = down.map(([dx, dy]) => [dx, -dy]);
    const circle = square(3).filter(([dx, dy]) => dx * dx + dy * dy <= 12);
    const moore = square(2);
    const [range, reach, letter, near] = [
      [2, 2, "M", () => moore],
      [3, 3, "C", () => circle],
      [1, 2, "L", (x, y) => ((x + y) & 1 ? up : down)],
    ][round % 3];
    const size = near(0, 0).length;
    const states = 2 + random(4);
    const [births, survivals] = [
      [size >> 2, ...some(random, (size >> 2) + 1, size >> 1)],
      [2, ...some(random, 3, size >> 1)],
    ];
    const name = `R${range},C${states},S${survivals},B${births},N${letter}`;
    return { name, states, reach, next: fading(states, births, survivals, near) };
  },

  Table(random, round) {
    const states = 3 + (round % 2);
    const table = Array.from({ length: states ** 5 }, (_, index) => (index && random(3) ? random(states) : 0));
    const lines = table.map((next, index) => `${[...index.toString(states).padStart(5, "0")]},${next}`);
    const file = `@RULE Random${round}\n@TABLE\nn_states:${states}\nneighborhood:vonNeumann\nsymmetries:none\n${lines.join("\n")}\n`;
    const next: Next = (at) =>
      table[[at(0, 0), at(0, -1), at(1, 0), at(0, 1), at(-1, 0)].reduce((index, state) => index * states + state)];
    return { name: `Random${round}`, states, reach: 1, next, file };
  },

  WireWorld() {
    const next: Next = (at) =>
      at(0, 0) === 3 && [1, 2].includes(count(MOORE, (dx, dy) => at(dx, dy) === 1)) ? 1 : [0, 2, 3, 3][at(0, 0)];
    return { name: "WireWorld", states: 4, reach: 1, next };
  },
};

/** Cells lie within half of this of the origin. */
const SIDE = 512;
const placeOf = (x: number, y: number): number => (y + SIDE / 2) * SIDE + x + SIDE / 2;

class Naive {
  grid = new Uint8Array(SIDE * SIDE);
  /** No cell is further than this from the origin. */
  extent = 24;

  constructor(readonly rule: Rule) {}

  each(visit: (x: number, y: number) => void): void {
    for (let y = -this.extent; y <= this.extent; y++) for (let x = -this.extent; x <= this.extent; x++) visit(x, y);
  }

  step(generations: number): void {
    for (let done = 0; done < generations; done++) {
      const [old, grid] = [this.grid, new Uint8Array(SIDE * SIDE)];
      let extent = 24;
      this.extent += this.rule.reach;
      this.each((x, y) => {
        grid[placeOf(x, y)] = this.rule.next((dx, dy) => old[placeOf(x + dx, y + dy)], x, y);
        if (grid[placeOf(x, y)]) extent = Math.max(extent, Math.abs(x), Math.abs(y));
      });
      [this.grid, this.extent] = [grid, extent];
    }
  }

  cells(): string[] {
    const cells = [];
    this.each((x, y) => this.grid[placeOf(x, y)] && cells.push(`${x},${y}:${this.grid[placeOf(x, y)]}`));
    return cells.sort();
  }
}

/** Half of the cells are in state 0, and most others in state 1. `note` hears of each. */
function soupOf(
  rule: Rule,
  side: number,
  random: Random,
  note = (_x: number, _y: number, _state: number) => {},
): string {
  const letters = (state: number): string =>
    state === 0
      ? "."
      : (state > 24 ? "pqrstuvwxy"[Math.floor((state - 25) / 24)] : "") + String.fromCharCode(65 + ((state - 1) % 24));
  const corner = -(side >> 1);
  const cell = (x: number, y: number): string => {
    const state = random(2) && (random(2) || 1 + random(rule.states - 1));
    note(x + corner, y + corner, state);
    return letters(state);
  };
  const rows = Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => cell(x, y)).join(""));
  return `#CXRLE Pos=${corner},${corner}\nx = ${side}, y = ${side}, rule = ${rule.name}\n${rows.join("$")}!`;
}

const ENGINES = ["tile", "hashlife", "auto"];

test("each family agrees with the reference through edits, pauses and changes of engine, in 2 MiB", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `marks max-memory="2"`);
  for (const [family, make] of Object.entries(FAMILIES)) {
    for (let round = 0; round < 3; round++) {
      const random = seeded(100 * family.length + round);
      const rule = make(random, round);
      const naive = new Naive(rule);
      const set = (x: number, y: number, state: number) =>
        void naive.grid.fill(state, placeOf(x, y), placeOf(x, y) + 1);
      await page.evaluate(
        ([text, file]) => Promise.all([file && life.addRule(file), life.load(text)]),
        [soupOf(rule, 44, random, set), rule.file],
      );
      let reached = 0;
      for (let move = 0; move < 4; move++) {
        const [x, y, state] = [random(40) - 20, random(40) - 20, random(rule.states)];
        const generation = await page.evaluate(
          ([engine, generations, pauses, x, y, state]) => {
            life.setAttribute("engine", engine);
            life.setState(x, y, state);
            const step = life.step(generations);
            if (pauses) setTimeout(() => life.pause());
            return pauses ? new Promise((resolve) => setTimeout(resolve)).then(() => step) : step;
          },
          [ENGINES[(round + move) % 3], 1 + random(move % 2 ? 3 : 14), move === 2, x, y, state],
        );
        set(x, y, state);
        naive.step(Number(generation) - reached);
        reached = Number(generation);
        expect((await states(page)).join(" "), `${rule.name}, move ${move}`).toBe(naive.cells().join(" "));
        expect((await stats(page)).memoryBytes).toBeLessThanOrEqual(2 * 2 ** 20);
      }
    }
  }
});

test("a long step that is interrupted stops on a whole generation in each family", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "marks");
  const table = FAMILIES.Table(seeded(1), 0);
  await page.evaluate((file) => life.addRule(file), table.file);
  // None of them settles, so the step cannot end by itself.
  const rules = [
    table,
    { name: "/2/3", states: 3 },
    { name: "B34/S34History", states: 6 },
    { name: "B34/S34Super", states: 26 },
    { name: "B34/S34Investigator", states: 21 },
    { name: "R2,C3,S2-6,B3-5", states: 3 },
  ];
  for (const rule of rules) {
    const [reached, stopped, straight] = await page.evaluate(
      async (text) => {
        const shown = (wanted) =>
          new Promise((done) => life.addEventListener("frame", ({ detail }) => wanted(detail.generation) && done()));
        await Promise.all([shown((generation) => generation === 0n), life.load(text)]);
        const jump = life.step(2 ** 30 - 1);
        await shown((generation) => generation > 0n);
        await life.pause();
        const reached = await jump;
        await life.step(3);
        const stopped = await life.export("rle");
        await life.load(text);
        await life.step(reached + 3n);
        return [reached, stopped, await life.export("rle")];
      },
      soupOf(rule, 100, seeded(2)),
    );
    expect(reached > 0n && reached < 2n ** 30n - 1n, rule.name).toBe(true);
    expect(stopped === straight, rule.name).toBe(true);
  }
});
