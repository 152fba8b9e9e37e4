/** Paints cells that are not in the universe, such as a pending paste, as those in it are painted. */

import type { Frame, Point } from "../../sim/types.ts";
import type { Camera } from "../camera.ts";
import type { Theme } from "../layer.ts";
import type { Backdrop } from "../painter.ts";
import type { Shader } from "../shading.ts";
import { ShapePainter } from "./shapes.ts";
import { StateShader } from "./states.ts";

export class Previewer {
  readonly #canvas = document.createElement("canvas");
  readonly #painter = new ShapePainter(this.#canvas);
  #shown: { frame: Frame; x: bigint; y: bigint } | null = null;
  #backdrop: Backdrop | null = null;

  /** The theme's background should be clear. */
  constructor(
    private readonly shader: Shader,
    private readonly theme: Theme,
  ) {
    this.#painter.dressed = { shader, states: shader instanceof StateShader ? shader : null };
  }

  paint(context: CanvasRenderingContext2D, camera: Camera, frame: Frame, origin: Point): void {
    const { shader, theme } = this;
    const shift = BigInt(frame.viewport.scale);
    const [x, y] = [frame.viewport.x + (origin.x >> shift), frame.viewport.y + (origin.y >> shift)];
    if (this.#shown?.frame !== frame || this.#shown.x !== x || this.#shown.y !== y) {
      this.#shown = { frame, x, y };
      this.#painter.take(
        { ...frame, viewport: { ...frame.viewport, x, y }, generation: 0n, revision: 0 },
        shader,
        theme,
      );
    }
    if (this.#backdrop?.camera !== camera) this.#backdrop = { camera, theme, gridLines: false, border: null };
    this.#painter.paint(this.#backdrop);
    context.drawImage(this.#canvas, 0, 0, camera.width, camera.height);
  }
}
