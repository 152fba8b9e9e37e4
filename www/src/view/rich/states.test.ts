import { expect, test } from "vitest";
import { StrobeDetector } from "../strobe.ts";
import { colourOf, pixelFrom } from "./oklch.ts";
import { StateShader } from "./states.ts";

const frameOf = (kind: string, data: number[], width: number) => ({
  kind,
  viewport: { width, height: 1 },
  data: Uint8Array.from(data),
});

test.each([3, 7, 29, 200, 256])("each of %i states has its colour, and a sparse block a fainter one", (states) => {
  const colours = Uint32Array.from({ length: states }, (_, state) => pixelFrom(state, state && 200, 0));
  const shader = new StateShader(colours, colourOf(colours[0]), null);
  const painted = (kind: string, data: number[]) => {
    const shades = new Uint8Array(states);
    shader.shade(frameOf(kind, data, states), shades);
    expect(Array.from(shades, (shade) => shader.stateOf(shade))).toEqual(all);
    return Array.from(shades, (shade) => shader.palette()[shade]);
  };
  const all = [...colours.keys()];
  const blocks = (density: number) => all.flatMap((state) => [state && density, state]);
  expect(painted("states", all)).toEqual([...colours]);
  expect(painted("tinted", blocks(255))).toEqual([...colours]);
  const greens = painted("tinted", blocks(1)).map((pixel) => (pixel >> 8) & 255);
  // With more than 128 states there is only one shade for each.
  expect(greens.slice(1).every((green) => (states > 128 ? green === 200 : green >= 130 && green < 150))).toBe(true);
});

test("a view that flashes between a bright state and a dim one is strobing, though no cell is ever empty", () => {
  const colours = Uint32Array.of(pixelFrom(0, 0, 0), pixelFrom(255, 255, 255), pixelFrom(0, 0, 90));
  const { ink } = new StateShader(colours, colourOf(colours[0]), null);
  const detector = new StrobeDetector();
  const flash = (time: number) => detector.watch(frameOf("states", Array(64).fill(1 + (time % 2)), 64), ink, time);
  expect(Array.from({ length: 12 }, (_, time) => flash(time)).at(-1)).toBe(true);
});
