import { expect, test } from "vitest";
import { MOST_SAMPLES, Series } from "./series.ts";

function seriesOf(...readings) {
  const series = new Series();
  for (const [at, population, revision = 0, start = 0] of readings) {
    const [generation, timeline] = [BigInt(at), { start: BigInt(start), end: BigInt(at) }];
    series.record({ generation, countedAt: generation, population: BigInt(population), revision, timeline });
  }
  return series;
}

test("going back fills gaps and keeps the future", () => {
  expect(seriesOf([0, 5], [9, 7], [4, 6], [0, 5]).csv()).toBe("generation,population\n0,5\n4,6\n9,7\n");
});

test("an edit keeps the past and drops the future", () => {
  expect(seriesOf([0, 5], [9, 7], [4, 6], [4, 8, 1]).csv()).toBe("generation,population\n0,5\n4,8\n");
});

test("another pattern starts another graph", () => {
  expect(seriesOf([0, 5], [9, 7], [20, 3, 1, 20]).csv()).toBe("generation,population\n20,3\n");
});

test("a long run is thinned evenly, and keeps its ends", () => {
  const { samples } = seriesOf(...Array.from({ length: 3 * MOST_SAMPLES }, (_, at) => [at, at]));
  expect(samples.length).toBeLessThanOrEqual(MOST_SAMPLES);
  expect([samples[0].generation, samples.at(-1).generation]).toEqual([0n, BigInt(3 * MOST_SAMPLES - 1)]);
  expect(samples.filter(({ generation }) => generation < MOST_SAMPLES).length).toBeGreaterThan(MOST_SAMPLES / 8);
});

test("the plot ends where the pattern died, unless the present is later", () => {
  const run = [
    [0, 5],
    [4, 0],
    [5, 0],
    [9, 0],
  ];
  expect(seriesOf(...run).plotted.at(-1).generation).toBe(9n);
  expect(seriesOf(...run, [4, 0]).plotted.at(-1).generation).toBe(4n);
});
