// The second example post's gate, run by the script engine and worked by the post's own switches.

import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Universe } from "../dist/engine.js";
import { seeded } from "./browser/support/embed.ts";

const POST = readFileSync("www/public/blog/gate.html", "utf8");
const OUTPUT = { x: 48, y: 60, width: 11, height: 11 };
/** Longer than any glider takes from a switch to the last eater, in whole periods. */
const DELAY = 300;

const patternOf = (id) => new RegExp(`<boundless-life id="${id}"[^>]*>([^<]*)`).exec(POST)[1];
const picture = (universe) => universe.export("life106").replace(/^#.*\n/gm, "");

/** Loads the switches' script into a page that has only what it needs. Gives a function that sets a switch. */
async function wire(universe) {
  const inputs = Array.from(POST.matchAll(/data-x="(\d+)" data-y="(\d+)"( checked)?/g), ([, x, y, on]) => ({
    dataset: { x, y },
    checked: !!on,
    defaultChecked: !!on,
    addEventListener(_type, listener) {
      this.changed = listener;
    },
  }));
  let played = () => {};
  const gate = {
    step(count) {
      universe.step(count);
      return universe.generation;
    },
    goTo: (generation) => universe.goTo(generation),
    paste: (source, options) => universe.paste(source, options),
    cells: (area) => universe.cells(area),
    play: () => played(),
    addEventListener() {},
  };
  vi.stubGlobal("customElements", { whenDefined() {} });
  vi.stubGlobal("document", { querySelector: () => gate, querySelectorAll: () => inputs });
  await import("../www/public/blog/switches.js");
  vi.unstubAllGlobals();
  return (input, on) =>
    new Promise((resolve) => {
      played = resolve;
      inputs[input].checked = on;
      inputs[input].changed();
    });
}

test("the gate gives A AND B and leaves no wreckage, whenever and in whatever order it is switched", async () => {
  const universe = await Universe.load(patternOf("gate"));
  const set = await wire(universe);
  const random = seeded(1);
  const inputs = [true, false];
  const steady = new Map();
  for (let round = 0; round < 150; round++) {
    for (let flips = 1 + random(6); flips > 0; flips--) {
      universe.step(random(2) ? random(30) : random(240));
      const input = random(2);
      inputs[input] = !inputs[input];
      await set(input, inputs[input]);
    }
    universe.step(DELAY + 30 - Number(universe.generation % 30n));
    expect([...universe.cells(OUTPUT)].length > 0).toBe(inputs[0] && inputs[1]);
    if (!steady.has(`${inputs}`)) steady.set(`${inputs}`, picture(universe));
    expect(picture(universe)).toBe(steady.get(`${inputs}`));
    expect(universe.bounds).toEqual({ x: 0n, y: 0n, width: 98n, height: 76n });
  }
  expect(steady.size).toBe(4);
});

test("the collision is as the post tells it", async () => {
  const universe = await Universe.load(patternOf("not"));
  const count = (generation, area) => {
    universe.goTo(generation);
    return [...universe.cells(area)].length;
  };
  const crossing = { x: 39, y: 27, width: 10, height: 7 };
  expect(count(108, crossing)).toBeGreaterThan(10);
  expect(count(120, crossing)).toBe(0);
  const lane = { x: 13, y: 35, width: 40, height: 31 };
  expect([count(150, lane), count(300, lane), count(3000, lane)]).toEqual([5, 0, 0]);
});
