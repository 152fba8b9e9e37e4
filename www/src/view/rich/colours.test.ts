import { expect, test } from "vitest";
import { seeded } from "../../../../tests/browser/support/embed.ts";
import { coloursOf, groundOf, VISIBLE } from "./colours.ts";
import { colourOf, contrast, pixelFrom, toPixel } from "./oklch.ts";

const THEMES = [
  { background: "rgb(245, 243, 237)", cell: "rgb(29, 52, 64)", young: "rgb(217, 102, 11)" },
  { background: "rgb(12, 18, 22)", cell: "rgb(181, 236, 223)", young: "rgb(240, 138, 44)" },
  { background: "rgb(128, 128, 128)", cell: "rgb(0, 0, 0)", young: "rgb(255, 220, 0)" },
  { background: "rgba(0, 0, 0, 0)", cell: "rgb(0, 0, 0)", young: "rgb(217, 102, 11)" },
];

test("a colour comes back from Oklab as it was", () => {
  const random = seeded(1);
  for (let round = 0; round < 500; round++) {
    const pixel = pixelFrom(random(256), random(256), random(256));
    expect(toPixel(colourOf(pixel))).toBe(pixel);
  }
});

test.each(THEMES)("every state can be seen on $background, and a file's colour changes only if it must", (theme) => {
  const random = seeded(2);
  const ground = groundOf(theme);
  for (const states of [3, 9, 29, 256]) {
    const colours = Uint8Array.from({ length: 3 * states }, () => [0, 255, 128, random(256)][random(4)]);
    for (const colouring of ["file", "distinct", "gradient"]) {
      const shown = coloursOf({ states, colours, colouring }, theme);
      for (let state = 1; state < states; state++) {
        expect(contrast(colourOf(shown[state]), ground)).toBeGreaterThanOrEqual(VISIBLE.defaults);
        const own = pixelFrom(...colours.subarray(3 * state, 3 * state + 3));
        if (colouring === "file") expect(shown[state] === own).toBe(contrast(colourOf(own), ground) >= VISIBLE.file);
      }
    }
  }
});

test("a file's white and black stay apart, whichever of them the background is", () => {
  for (const theme of THEMES) {
    const [, white, black] = coloursOf(
      { states: 3, colours: Uint8Array.of(9, 9, 9, 255, 255, 255, 0, 0, 0), colouring: "file" },
      theme,
    );
    expect(contrast(colourOf(white), colourOf(black))).toBeGreaterThan(0.05);
  }
});
