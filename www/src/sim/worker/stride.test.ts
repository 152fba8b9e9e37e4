import { expect, test } from "vitest";
import { Stride } from "./stride.ts";

function run(stride: Stride, slices: number, generationsEach: number) {
  for (let slice = 0; slice < slices; slice++) stride.record(10, generationsEach);
  return stride.generations;
}

test("while the picture keeps moving, the stride grows to about a minute's running and no further", () => {
  expect(run(new Stride(), 1000, 10)).toBe(65536n);
});

test("a step that shows nothing for seconds is given up for shorter ones, down to one generation", () => {
  const stride = new Stride();
  run(stride, 1000, 10);
  expect(run(stride, 100, 0)).toBe(16384n);
  expect(run(stride, 2000, 0)).toBe(1n);
});

test("the stride grows when generations come one by one, however slowly", () => {
  const stride = new Stride();
  for (let generation = 0; generation < 20; generation++) stride.record(300, 1);
  expect(stride.generations).toBe(256n);
});
