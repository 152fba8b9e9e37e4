/** What the camera does for somebody who draws: it keeps still, and says when it is too far out. */

import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { t } from "./strings.ts";

/** CSS pixels a cell at which a finger can hit one. */
export const DRAWING_ZOOM = 16;
/** A press that moves less than this is no drag. */
const SLOP_PIXELS = 6;

export function helpToDraw(app: App): void {
  const { life, stage } = app;
  const tooFar = (): boolean => {
    const { toolName, paste } = editorOf(app);
    return stage.state.camera.scale > 0 && !paste.active && (toolName === "draw" || toolName === "erase");
  };
  let press: PointerEvent | null = null;

  const dragged = ({ clientX, clientY }: PointerEvent): boolean =>
    !!press && Math.hypot(clientX - press.clientX, clientY - press.clientY) >= SLOP_PIXELS;
  // An edit brings up cards, and a camera that fitted again would pull the cells from under the pointer.
  const holdStill = (): void => {
    if (stage.state.options.tool && !tooFar()) stage.director.leave("fit");
  };

  life.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : null;
    if (press && event.pointerType !== "touch") holdStill();
  });
  life.addEventListener("pointermove", (event) => event.buttons && dragged(event) && holdStill());

  life.addEventListener("pointerup", (event) => {
    // From here a drag pans, which is what people want unless there is nothing to look at.
    if (!press || !tooFar() || (dragged(event) && app.status?.bounds)) return;
    const { clientX: x, clientY: y } = event;
    const zoomIn = (): void => stage.director.zoom(DRAWING_ZOOM / stage.state.camera.zoom, { x, y });
    app.toast(t("tooFar"), { offer: { title: t("zoomIn"), run: zoomIn }, holds: tooFar });
  });
}
