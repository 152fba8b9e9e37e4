/**
 * Browsers first run WebAssembly through a quick compiler, whose code is several times slower, and
 * optimise a function in the background only once it has been busy. A brief run of each engine sets
 * that going while the pattern loads. The result is shared by every worker of the page.
 */

import { Session } from "#wasm/boundless.js";
import { complete } from "../pending.ts";

const SIDE = 128;
const SECONDS_EACH = 0.004;

export function warmUp(): void {
  const row = (): string => Array.from({ length: SIDE }, () => (Math.random() < 0.4 ? "O" : ".")).join("");
  const soup = new TextEncoder().encode(Array.from({ length: SIDE }, row).join("\n"));
  for (const engine of ["tile", "hashlife"] as const) {
    const session = new Session();
    session.setEngine(engine);
    complete(session.load(soup));
    // The first step pays for compiling, which would use up the time before anything had been busy.
    session.goTo(2n, Infinity, "jump");
    session.goTo(1026n, SECONDS_EACH, "jump");
    session.free();
  }
}
