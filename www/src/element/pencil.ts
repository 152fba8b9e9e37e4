/** The drawing tool: a click toggles a cell, and a drag does the same to every cell on its way. */

import type { Point } from "../sim/types.ts";
import type { Stroke } from "../sim/worker/requests/core.ts";
import type { Drag, Pointer, Tool } from "../view/tool.ts";
import type { Stage } from "./stage.ts";

/** `ink` is the state that cells get. `toggle` draws with the option `pen`, or erases if the first cell has that state. */
export function pencil(stage: Stage, ink: Stroke["ink"] = "toggle"): Tool {
  return {
    get cursor(): string {
      return stage.state.camera.scale === 0 ? "crosshair" : "grab";
    },

    press({ cell }: Pointer): Drag | null {
      // Further out, a pixel is many cells and a stroke would be a blind one, so a drag pans.
      if (stage.state.camera.scale > 0) return null;
      const { options, status } = stage.state;
      const pen = options.pen < (status?.states ?? 0) ? options.pen : 1;
      const draw = (...points: Point[]): void => stage.attempt(stage.request("stroke", { points, ink, pen }));
      let last = cell;
      const move = ({ cell: next }: Pointer): void => {
        if (next.x !== last.x || next.y !== last.y) draw(last, next);
        last = next;
      };
      draw(cell);
      return { move, release: () => stage.byReader(stage.request("endStroke", null), status) };
    },
  };
}
