/** The label tool: a click pins a short text to a cell, or edits the label that is there. */

import type { Label } from "../../sim/types.ts";
import type { Drag, Pointer, Tool } from "../../view/tool.ts";
import type { App } from "../shell/app.ts";
import { ask, textField } from "../shell/ask.ts";
import { samePoint } from "./rects.ts";
import { t } from "./strings.ts";

const LONGEST = 80;
/** About where a label's tag is drawn, in CSS pixels from the top of its cell. */
const TAG = { above: 32, below: 6, padding: 10, perCharacter: 3.5 };

function labelAt(app: App, { cell, at }: Pointer): Label | undefined {
  const { camera } = app.stage.state;
  return app.status?.notes.labels.findLast((label) => {
    const corner = camera.toScreen(label);
    const [across, down] = [Math.abs(at.x - corner.x - camera.zoom / 2), at.y - corner.y];
    const onTag = across < TAG.padding + label.text.length * TAG.perCharacter && down > -TAG.above && down < TAG.below;
    return onTag || samePoint(label, cell);
  });
}

function editLabel(app: App, pointer: Pointer): Promise<void> {
  const old = labelAt(app, pointer);
  const { x, y } = old ?? pointer.cell;
  return ask(app, {
    title: () => t(old ? "editLabel" : "addLabel"),
    fields: () => textField("text", t("labelText"), old?.text ?? ""),
    buttons: () => ({ ...(old && { remove: t("remove") }), save: t("save") }),
    async submit(values, button): Promise<void> {
      const text = button === "remove" ? "" : values("text");
      if ([...text].length > LONGEST) throw new Error(t("labelTooLong", { count: LONGEST }));
      const notes = app.status?.notes;
      if (!notes) return;
      const others = notes.labels.filter((label) => !samePoint(label, { x, y }));
      await app.stage.request("setNotes", { ...notes, labels: text ? [...others, { x, y, text }] : others });
    },
  });
}

export function labelTool(app: App): Tool {
  return {
    cursor: "text",
    press: (pointer: Pointer): Drag => ({
      move(): void {},
      // The click that follows a tap would land on the dialog's backdrop and close it.
      release: () => void setTimeout(() => editLabel(app, pointer), pointer.event.pointerType === "touch" ? 80 : 0),
    }),
  };
}
