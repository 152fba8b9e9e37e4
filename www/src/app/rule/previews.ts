/**
 * The gallery's moving pictures, and its random rules.
 *
 * A worker of their own makes a short film of each rule, so the universe loses no time to them. Only a canvas that is
 * in view has a film, and the worker ends when the panel closes.
 */

import type { RuleInfo } from "#wasm/boundless.js";
import { failure } from "../../problems/problem.ts";
import { Client, type Listener } from "../../sim/client.ts";
import type { ArgsOf } from "../../sim/protocol.ts";
import { DEFAULT_SETTINGS } from "../../sim/settings.ts";
import { locate, TRIANGLES } from "../../view/lattice.ts";
import type { Theme } from "../../view/layer.ts";
import { coloursOf } from "../../view/rich/colours.ts";
import { rulebookOf } from "../rulebook/rulebook.ts";
import type { App } from "../shell/app.ts";
import { filmPlan } from "./samples.ts";

const FRAME_MS = 100;
/** A film rests on its last frame for this many, before it starts again. */
const RESTING_FRAMES = 8;
/** The pixels from one triangle to the next. */
const PITCH = 3;
const MEMORY_MIB = 128;
const LISTENER: Listener = { hear() {}, failed: (fault) => failure(fault), crashed: () => failure("study-crashed") };

/** For each pixel of a picture of twice the side, the place of its cell in a frame. */
function cellsOf({ lattice }: RuleInfo, side: number): Uint16Array {
  const cellAt = (x: number, y: number): [column: number, row: number] => {
    // A cell is two pixels wide, so that each row of hexagons can lie half a cell left of the one above.
    if (lattice !== "triangular") return [(x + Number(lattice === "hexagonal") * (y >> 1)) >> 1, y >> 1];
    // Triangles need more room, so only the middle ones show.
    const [column, row] = locate(TRIANGLES, (x + 0.5 - side) / PITCH, (y + 0.5 - side) / PITCH, false);
    return [column + side / 2, row + side / 2];
  };
  return Uint16Array.from({ length: 4 * side ** 2 }, (_, at) => {
    const [column, row] = cellAt(at % (2 * side), Math.floor(at / (2 * side)));
    return row * side + (column % side);
  });
}

class Film {
  private shown = -1;
  private age = 0;
  private theme: Theme | null = null;
  private colours: Uint32Array = new Uint32Array();
  private readonly cells: Uint16Array;

  /** `frames` has a byte a cell, which is its state. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly info: RuleInfo,
    private readonly frames: Uint8Array,
    private readonly side: number,
  ) {
    this.cells = cellsOf(info, side);
  }

  paintNext(theme: Theme): void {
    const { canvas, side, frames } = this;
    const length = frames.length / side ** 2;
    const frame = Math.min(length - 1, this.age++ % (length + RESTING_FRAMES));
    if (frame === this.shown && theme === this.theme) return;
    if (theme !== this.theme) this.colours = coloursOf(this.info, theme);
    [this.shown, this.theme] = [frame, theme];

    const { cells, colours } = this;
    const image = new ImageData(2 * side, 2 * side);
    const [pixels, states] = [new Uint32Array(image.data.buffer), frames.subarray(frame * side ** 2)];
    for (let at = 0; at < pixels.length; at += 1) pixels[at] = colours[states[cells[at] as number] as number] as number;
    if (canvas.width !== image.width) Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}

export class Previews {
  private readonly client = new Client({ ...DEFAULT_SETTINGS, maxMemoryMiB: MEMORY_MIB }, LISTENER, "scholar");
  private readonly observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.show(target as HTMLCanvasElement, isIntersecting);
  });
  private readonly watched = new Set<HTMLCanvasElement>();
  private readonly inView = new Map<HTMLCanvasElement, { readonly left: AbortController; film?: Film }>();
  private timer: number | undefined;
  private still = false;

  constructor(private readonly app: App) {
    const rulebook = rulebookOf(app);
    this.client.findRule = (name) => rulebook.find(name);
    // The worker would go on with the text that it was given before.
    rulebook.watch(() => this.close());
  }

  /** Call this whenever the gallery is drawn. With `still`, each picture is one frame. */
  watch(still: boolean): void {
    if (still !== this.still) this.forget();
    this.still = still;
    this.timer ??= window.setInterval(() => this.paint(), FRAME_MS);
    queueMicrotask(() => {
      for (const canvas of this.watched) if (!canvas.isConnected) this.unwatch(canvas);
      for (const canvas of document.querySelectorAll<HTMLCanvasElement>(".rule-tiles canvas")) {
        this.watched.add(canvas);
        this.observer.observe(canvas);
      }
    });
  }

  async randomRule(kind: ArgsOf<"randomRule">["kind"]): Promise<string> {
    const seed = BigInt(Math.floor(Math.random() * 2 ** 53));
    try {
      return await this.client.request("randomRule", { kind, seed });
    } finally {
      if (this.timer === undefined) this.close();
    }
  }

  close(): void {
    this.forget();
    clearInterval(this.timer);
    this.timer = undefined;
    if (!this.client.awaits(["randomRule"])) this.client.end(new DOMException("Cancelled.", "AbortError"));
  }

  private forget(): void {
    for (const canvas of this.watched) this.unwatch(canvas);
  }

  private unwatch(canvas: HTMLCanvasElement): void {
    this.show(canvas, false);
    this.observer.unobserve(canvas);
    this.watched.delete(canvas);
  }

  private show(canvas: HTMLCanvasElement, isInView: boolean): void {
    this.inView.get(canvas)?.left.abort();
    this.inView.delete(canvas);
    if (!isInView || !this.watched.has(canvas)) return;
    const showing: { readonly left: AbortController; film?: Film } = { left: new AbortController() };
    this.inView.set(canvas, showing);
    const make = async (): Promise<void> => {
      const plan = await filmPlan(canvas.dataset.rule ?? "", this.still);
      const { info, frames } = await this.client.request("preview", plan, { signal: showing.left.signal });
      showing.film = new Film(canvas, info, this.still ? frames.subarray(-(plan.side ** 2)) : frames, plan.side);
    };
    // A rule whose file is faulty has no picture, and says what is wrong when it is chosen.
    make().catch(() => {});
  }

  private paint(): void {
    if (document.hidden) return;
    for (const { film } of this.inView.values()) film?.paintNext(this.app.stage.display.pageTheme);
  }
}
