// Patterns with states, and ways to see what an element makes of them.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type { Site } from "../../../scripts/lib/server.mjs";

/** A loop of wire with an electron on it, and a wire that leads away. */
export const CLOCK = "x = 9, y = 3, rule = WireWorld\n.BA2C$C4.4C$.4C!";

/** Each cell counts 1, 2, 3 and starts again. It is painted in red, white and blue. */
export const COUNTER = `@RULE Counter
@TABLE
n_states:4
neighborhood:vonNeumann
symmetries:none
${["a", "b", "c", "d"].map((name) => `var ${name}={0,1,2,3}`).join("\n")}
1,a,b,c,d,2
2,a,b,c,d,3
3,a,b,c,d,1
@COLORS
0 0 0 0
1 200 0 0
2 255 255 255
3 0 80 255
`;
export const COUNTERS = "x = 3, y = 1, rule = Counter\nABC!";

/** The cells as sorted "x,y:state" strings. */
export function states(page: Page): Promise<string[]> {
  return page.evaluate(async () => Array.from(await life.cells(), ({ x, y, state }) => `${x},${y}:${state}`).sort());
}

/** The red, green and blue that the canvas has at each of these CSS pixels. */
export function coloursAt(page: Page, points: { x: number; y: number }[]): Promise<number[][]> {
  return page.evaluate((points) => {
    const context = life.shadowRoot.querySelector("canvas").getContext("2d");
    const at = ({ x, y }) => context.getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data;
    return points.map((point) => [...at(point)].slice(0, 3));
  }, points);
}

/** Whether an embed from this site has had only the app's module, as in a quick build. */
export function isQuickBuild(site: Site): boolean {
  const first = site.requests.find((path) => path.endsWith(".wasm"));
  return readFileSync(`dist${first}`).equals(readFileSync("www/wasm/studio/boundless_bg.wasm"));
}
