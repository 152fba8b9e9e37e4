import { expect, test } from "vitest";
import { asPattern, cut, trimmed } from "./stencil.ts";

const flat = (shade: number) => ({ width: 64, height: 64, values: new Float32Array(64 * 64).fill(shade) });
const share = ({ values }: { values: Uint8Array }) => values.reduce((sum, cell) => sum + cell, 0) / values.length;

test("dithering turns a shade into that density, and a threshold into all or nothing", () => {
  for (const shade of [0, 0.1, 0.35, 0.8, 1]) {
    expect(share(cut(flat(shade), 0.5, true))).toBeCloseTo(shade, 1);
    expect(share(cut(flat(shade), 0.3, false))).toBe(shade > 0.3 ? 1 : 0);
  }
  expect(share(cut(flat(0.2), 0.2, true))).toBeCloseTo(0.5, 1);
});

test("a stencil loses its margins, and its name stays on one line", () => {
  const values = Uint8Array.from("00000" + "00100" + "00000" + "01010" + "00000", Number);
  expect(asPattern(trimmed({ width: 5, height: 5, values }), "a\n3o!")).toBe(
    "#N a 3o!\nx = 3, y = 3\nbob$\nbbb$\nobo!\n",
  );
  expect(trimmed({ width: 2, height: 2, values: new Uint8Array(4) }).width).toBe(0);
});
