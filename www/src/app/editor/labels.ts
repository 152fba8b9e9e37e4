/** The label tool: a click pins a short text to a cell, or edits the label that is there. */

import { html } from "lit";
import { failure } from "../../problems/problem.ts";
import type { Label, Notes, Point } from "../../sim/types.ts";
import type { Drag, Pointer, Tool } from "../../view/tool.ts";
import type { App } from "../shell/app.ts";
import { ask, textField } from "../shell/ask.ts";
import { textOf } from "../shell/widgets.ts";
import { samePoint } from "./rects.ts";
import { t } from "./strings.ts";

const LONGEST = 80;
/** About where a label's tag is drawn, in CSS pixels from the top of its cell. */
const TAG = { above: 32, below: 6, padding: 10, perCharacter: 3.5 };

function labelAt(app: App, { cell, at }: Pointer): Label | undefined {
  const { camera } = app.stage.state;
  return app.status?.notes.labels.findLast((label) => {
    const corner = { x: camera.middleOf(label).x, y: camera.toScreen(label).y };
    const [across, down] = [Math.abs(at.x - corner.x), at.y - corner.y];
    const onTag = across < TAG.padding + label.text.length * TAG.perCharacter && down > -TAG.above && down < TAG.below;
    return onTag || samePoint(label, cell);
  });
}

function withLabel({ labels }: Notes, { x, y }: Point, text: string): Pick<Notes, "labels"> {
  const others = labels.filter((label) => !samePoint(label, { x, y }));
  return { labels: text ? [...others, { x, y, text }] : others };
}

async function editLabel(app: App, pointer: Pointer): Promise<void> {
  const old = labelAt(app, pointer);
  const at = old ?? pointer.cell;
  const [{ drafts }, draft, work] = [app.work, `label ${at.x} ${at.y}`, app.status?.work];
  await ask(app, {
    title: () => t(old ? "editLabel" : "addLabel"),
    fields: () =>
      html`<div @input=${(event: Event) => drafts.set(draft, textOf(event))}>${textField("text", t("labelText"), old?.text ?? "")}</div>`,
    buttons: () => ({ ...(old && { remove: t("remove") }), save: t("save") }),
    holds: () => app.status?.work === work,
    async submit(values, button): Promise<void> {
      const text = button === "remove" ? "" : values("text");
      if ([...text].length > LONGEST) throw failure("label-too-long", { count: LONGEST });
      const notes = app.status?.notes;
      if (notes && work) await app.stage.request("amendNotes", { work, notes: withLabel(notes, at, text) });
    },
  });
  drafts.drop(draft);
}

export function labelTool(app: App): Tool {
  app.work.drafts.writesTo("label", (text, notes, x = "0", y = "0") =>
    withLabel(notes, { x: BigInt(x), y: BigInt(y) }, [...text.trim()].slice(0, LONGEST).join("")),
  );
  return {
    cursor: "text",
    press: (pointer: Pointer): Drag => ({
      move(): void {},
      // The click that follows a tap would land on the dialog's backdrop and close it.
      release: () => void setTimeout(() => editLabel(app, pointer), pointer.event.pointerType === "touch" ? 80 : 0),
    }),
  };
}
