import { expect, test } from "vitest";
import { COLOURINGS } from "../colouring.ts";
import { colourOf, contrast, pixelFrom } from "./oklch.ts";
import { PALETTES, pixelIn } from "./palettes.ts";
import { StateShader } from "./states.ts";
import { LIVE_SHADES, TrailShader } from "./trails.ts";

/** Shows rows of eight blocks in turn, a generation apart, and gives the pixels of the last. */
function player(shader: TrailShader, kind = "density") {
  let generation = 0n;
  return (row: number[], { x = 0n, revision = 0, step = 1n } = {}) => {
    generation += step;
    const [data, shades] = [new Uint8Array(8), new Uint8Array(8)];
    data.set(row);
    shader.shade({ kind, data, generation, revision, viewport: { x, y: 0n, scale: 0, width: 8, height: 1 } }, shades);
    return Array.from(shades, (shade) => shader.palette()[shade]);
  };
}
const pixel = (colour: string) => pixelIn(colour) >>> 0;

test("the attribute knows every palette, and in each a live cell stands out more than any trail", () => {
  expect(COLOURINGS.slice(2)).toEqual(Object.keys(PALETTES));
  for (const [name, { background, alive, trail }] of Object.entries(PALETTES)) {
    const strength = (colour: string) => contrast(colourOf(pixelIn(colour)), colourOf(pixelIn(background)));
    expect(Math.min(...alive.map(strength)), name).toBeGreaterThan(Math.max(0.45, ...trail.map(strength)));
  }
});

test("a cell goes through its palette from birth to old age, and its trail ends in the background", () => {
  const palette = PALETTES.ember;
  const show = player(new TrailShader(palette, null));
  show([]);
  expect(show([255])[0]).toBe(pixel(palette.alive[0]));
  expect(Array.from({ length: palette.ageing }, () => show([255])[0]).at(-1)).toBe(pixel(palette.alive.at(-1)));
  const trail = Array.from({ length: palette.fading + 2 }, () => show([])[0]);
  expect([trail[0], trail.at(-1)]).toEqual([pixel(palette.trail[0]), pixel(palette.background)]);
  expect(new Set(trail).size).toBeGreaterThan(30);
});

test("a trail moves with a pan, goes with an edit, and stays for good if it lingers", () => {
  const palette = { ...PALETTES.ocean, fading: 2, lingers: true };
  const show = player(new TrailShader(palette, null));
  show([0, 0, 255]);
  for (let frame = 0; frame < 9; frame++) show([]);
  expect(show([], { x: 2n, step: 0n })[0]).toBe(pixel(palette.trail.at(-1)));
  expect(show([], { x: 2n, step: 0n, revision: 1 })[0]).toBe(pixel(palette.background));
});

test("going back drops a trail, unless play is going round a loop", () => {
  for (const playing of [false, true]) {
    const show = player(Object.assign(new TrailShader(PALETTES.ink, null), { playing }));
    show([255], { step: 30n });
    expect(show([], { step: -30n })[0]).toBe(pixel(playing ? PALETTES.ink.trail[0] : PALETTES.ink.background));
  }
});

test("states keep their own colours, and leave a trail that is none of those", () => {
  const colours = Uint32Array.of(pixel(PALETTES.neon.background), pixelFrom(255, 0, 0), pixelFrom(0, 255, 0));
  const states = new StateShader(colours, colourOf(colours[0]), null, LIVE_SHADES);
  const show = player(new TrailShader(PALETTES.neon, states), "states");
  show([1, 2, 2]);
  const [first, second, trail, empty] = show([2, 1, 0]);
  expect([empty, second, first]).toEqual([...colours]);
  expect([...colours]).not.toContain(trail);
});
