/** The tools, their keys and their buttons. */

import { html } from "lit";
import { Eraser, Hand, type IconNode, Pencil, Pipette, Shapes, Slash, Square, SquareDashed, Tag } from "lucide";
import { pencil } from "../../element/pencil.ts";
import type { Point } from "../../sim/types.ts";
import { clamp } from "../../view/camera.ts";
import type { Drag, Pointer, Tool } from "../../view/tool.ts";
import { figureTool } from "../figures/index.ts";
import type { App } from "../shell/app.ts";
import { actionButton, flyout, icon } from "../shell/widgets.ts";
import { dragEdit } from "./drag.ts";
import { editorOf, type ToolName } from "./editor.ts";
import { menuRows } from "./menu.ts";
import { selectTool } from "./select-tool.ts";
import { t } from "./strings.ts";

/** The nearest cell to `to` that lies on a diagonal through `from` or, with `orAxis`, in its row or column. */
function constrained(from: Point, to: Point, orAxis: boolean): Point {
  const [signX, signY] = [to.x < from.x ? -1n : 1n, to.y < from.y ? -1n : 1n];
  const [across, down] = [(to.x - from.x) * signX, (to.y - from.y) * signY];
  if (orAxis && across > 2n * down) return { x: to.x, y: from.y };
  if (orAxis && down > 2n * across) return { x: from.x, y: to.y };
  const side = clamp(across, down, across + down);
  return { x: from.x + side * signX, y: from.y + side * signY };
}

/** With Shift, a line keeps to multiples of 45° and a rectangle is a square. */
function shapeTool(app: App, shape: "line" | "rectangle"): Tool {
  return {
    cursor: "crosshair",
    press(press: Pointer): Drag {
      const from = press.cell;
      const aim = ({ cell, event }: Pointer): Point =>
        event.shiftKey ? constrained(from, cell, shape === "line") : cell;
      const corners = (to: Point): Point[] =>
        shape === "line" ? [from, to] : [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }, from];
      return dragEdit(app, press, aim, (to) =>
        app.stage.request("shape", { points: corners(to), state: app.stage.state.options.pen }),
      );
    },
  };
}

export function addTools(app: App): void {
  const editor = editorOf(app);
  const figures = figureTool(app);
  const tools: Record<Exclude<ToolName, "pick">, readonly [icon: IconNode, keys: string[], tool: Tool | null]> = {
    draw: [Pencil, ["F2", "1"], pencil(app.stage)],
    erase: [Eraser, ["2"], pencil(app.stage, false)],
    select: [SquareDashed, ["F4", "3"], selectTool(editor)],
    pan: [Hand, ["F5", "4"], null],
    line: [Slash, ["5"], shapeTool(app, "line")],
    rectangle: [Square, ["6"], shapeTool(app, "rectangle")],
    label: [Tag, ["7"], figures],
  };
  const names = Object.keys(tools) as (keyof typeof tools)[];
  for (const name of names) {
    const [shape, keys, tool] = tools[name];
    app.addActions({
      id: `tool-${name}`,
      group: "edit",
      title: () => t(name),
      icon: shape,
      keys,
      active: () => editor.toolName === name && !editor.paste.active,
      run(key): unknown {
        const again = key !== undefined && editor.toolName === name;
        editor.choose(name, tool);
        return tool === figures && figures.chosen(again);
      },
    });
  }
  editor.choose("draw", tools.draw[2]);

  const ids = names.map((name) => `tool-${name}`);
  const others = ["new-soup", "random-fill", "select-all", "paste", "cell-cursor"];
  app.addTo("tools", () => {
    // The state picker has the pipette's button.
    const { toolName } = editor;
    const current = icon(toolName === "pick" ? Pipette : tools[toolName][0]);
    const isHidden = toolName !== "pick" && names.indexOf(toolName) >= 4;
    return html`<div class="wide-only row tools">
        ${ids.slice(0, 4).map((id) => actionButton(app, id))}
        ${flyout(t("moreTools"), isHidden ? current : icon(Shapes), menuRows(app, ids.slice(4), others), isHidden)}
      </div>
      <div class="narrow-only">${flyout(t("tools"), current, menuRows(app, [...ids, "redo"], others.slice(0, -1)), true)}</div>`;
  });
}
