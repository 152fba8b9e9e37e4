/** Dragging an edit that the worker may be slower to make than the pointer is to move. */

import type { Point } from "../../sim/types.ts";
import type { Drag, Pointer } from "../../view/tool.ts";
import type { App } from "../shell/app.ts";
import { samePoint } from "./rects.ts";

/**
 * Calls `send` with the cell that `aim` gives, at once and then whenever it has changed and the worker is free. The
 * whole drag is one undo step.
 */
export function dragEdit(
  app: App,
  press: Pointer,
  aim: (pointer: Pointer) => Point,
  send: (cell: Point) => Promise<unknown>,
): Drag {
  let wanted = aim(press);
  let sent: Point | undefined;
  let busy = false;
  const catchUp = async (): Promise<void> => {
    if (sent && samePoint(sent, wanted)) return;
    const cell = wanted;
    [sent, busy] = [cell, true];
    await app.attempt(() => send(cell));
    busy = false;
    void catchUp();
  };
  void catchUp();
  return {
    move(pointer: Pointer): void {
      wanted = aim(pointer);
      if (!busy) void catchUp();
    },
    release(): void {
      void catchUp();
      app.stage.attempt(app.stage.request("endStroke", null));
    },
  };
}
