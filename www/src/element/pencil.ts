/** The drawing tool: a click toggles a cell, and a drag does the same to every cell on its way. */

import type { Point } from "../sim/types.ts";
import type { Drag, Pointer, Tool } from "../view/tool.ts";
import type { Stage } from "./stage.ts";

/** `ink` is whether cells become live; `toggle` takes the opposite of the first cell touched. */
export function pencil(stage: Stage, ink: boolean | "toggle" = "toggle"): Tool {
  return {
    get cursor(): string {
      return stage.state.camera.scale === 0 ? "crosshair" : "grab";
    },

    press({ cell }: Pointer): Drag | null {
      // Further out, a pixel is many cells and a stroke would be a blind one, so a drag pans.
      if (stage.state.camera.scale > 0) return null;
      const draw = (...points: Point[]): void => stage.attempt(stage.request("stroke", { points, ink }));
      let last = cell;
      const move = ({ cell: next }: Pointer): void => {
        if (next.x !== last.x || next.y !== last.y) draw(last, next);
        last = next;
      };
      draw(cell);
      return { move, release: () => stage.attempt(stage.request("endStroke", null)) };
    },
  };
}
