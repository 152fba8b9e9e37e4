import { expect, test } from "vitest";
import { MOST_SAMPLES, Series } from "./series.ts";

/** Each reading is a generation, a population, and what has changed since the one before. */
function seriesOf(...readings) {
  const series = new Series();
  let state = { id: "first", start: 0n, end: 0n, editedAt: 0n, canRedo: false };
  for (const [at, population, changes] of readings) {
    const generation = BigInt(at);
    state = { ...state, end: generation > state.end ? generation : state.end, ...changes };
    const { canRedo, ...timeline } = state;
    series.record({ generation, countedAt: generation, population: BigInt(population), canRedo, timeline });
  }
  return series;
}

const rows = (...readings) =>
  seriesOf(...readings)
    .csv()
    .trim()
    .split("\n")
    .slice(1)
    .join(" ");
const EDIT_AT_4 = { id: "edited", editedAt: 4n, end: 4n };

test("going back fills gaps and keeps the future", () => {
  expect(rows([0, 5], [9, 7], [4, 6], [0, 5])).toBe("0,5 4,6 9,7");
});

test("an edit keeps the past and drops the future, and so does undoing it", () => {
  const edited = [
    [0, 5],
    [2, 6],
    [9, 7],
    [4, 8, EDIT_AT_4],
    [6, 9],
    [4, 8],
  ];
  expect(rows(...edited)).toBe("0,5 2,6 4,8 6,9");
  expect(rows(...edited, [4, 3, { id: "first", editedAt: 0n, end: 9n, canRedo: true }])).toBe("0,5 2,6 4,3");
});

test("undoing a reset keeps nothing of the run that followed it", () => {
  const undone = { id: "before", editedAt: 8n, end: 9n, canRedo: true };
  expect(rows([0, 5], [6, 6], [0, 5], [9, 1, undone])).toBe("9,1");
});

test("nothing is kept from beyond the timeline's ends", () => {
  expect(rows([0, 5], [2, 3], [9, 0], [4, 0, { start: 2n, end: 4n }])).toBe("2,3 4,0");
});

test("a long run is thinned evenly, and keeps its ends", () => {
  const { samples } = seriesOf(...Array.from({ length: 3 * MOST_SAMPLES }, (_, at) => [at, at]));
  expect(samples.length).toBeLessThanOrEqual(MOST_SAMPLES);
  expect([samples[0].generation, samples.at(-1).generation]).toEqual([0n, BigInt(3 * MOST_SAMPLES - 1)]);
  expect(samples.filter(({ generation }) => generation < MOST_SAMPLES).length).toBeGreaterThan(MOST_SAMPLES / 8);
});
