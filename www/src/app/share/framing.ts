/** How much of the universe an embed or a picture shows. */

import type { Rect } from "../../sim/types.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { type Content, segmented } from "../shell/widgets.ts";
import { t } from "./page-strings.ts";

const FRAMINGS = ["whole", "view", "selection"] as const;
export type Framing = (typeof FRAMINGS)[number];

export function framingsIn(app: App): Framing[] {
  return FRAMINGS.filter((name) => name !== "selection" || editorOf(app).selection);
}

export function framingChoice(app: App, chosen: Framing, change: (framing: Framing) => void): Content {
  const offered = framingsIn(app);
  return segmented(
    t("subject"),
    offered.map((name) => [name, t(name)] as const),
    offered.includes(chosen) ? chosen : "whole",
    change,
  );
}

/** The cells in a framing. A view leaves out what the bars cover. */
export function areaOf(app: App, framing: Framing): Rect | null {
  if (framing !== "view") return framing === "selection" ? editorOf(app).selection : null;
  const { camera, options } = app.stage.state;
  const { top, right, bottom, left } = options.insets;
  const end = { x: Math.max(left, camera.width - right), y: Math.max(top, camera.height - bottom) };
  // Rows of hexagons lean, so the middle row says which columns are in view.
  const middle = (top + end.y) / 2;
  const [firstX = 0n, lastX = 0n] = [left, end.x].map((x) => camera.cellAt({ x, y: middle }).x);
  const [firstY = 0n, lastY = 0n] = [top, end.y].map((y) => camera.cellAt({ x: left, y }).y);
  return { x: firstX, y: firstY, width: lastX - firstX + 1n, height: lastY - firstY + 1n };
}
