/** Says when an edit has lost cells over the edge of a bounded grid, or states to a new rule, and offers them back. */

import { problem } from "../../problems/problem.ts";
import type { App } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { sentence } from "../shell/problems.ts";
import { editorOf } from "./editor.ts";
import { t } from "./strings.ts";

export function watchEdge(app: App): void {
  // Undo, redo and opening a work bring an edit back, and that is not news.
  const told = new Set<string>();
  let work = app.status?.work;
  app.stage.on("change", ({ status }) => {
    if (status?.edit && status.work !== work) told.add(status.edit);
    work = status?.work;
    if (!status?.edit || !(status.dropped || status.restated) || told.has(status.edit)) return;
    const { edit, dropped, restated } = status;
    told.add(edit);
    // Plain Undo would only take back the run that has followed.
    const revert = (): Promise<void> => editorOf(app).retrace(() => app.stage.request("revert", edit));
    const losses = [
      dropped && t(dropped === 1n ? "droppedOne" : "dropped", { count: exactCount(dropped) }),
      restated && sentence(problem("states-changed", { count: exactCount(restated) })),
    ];
    app.toast(losses.filter(Boolean).join("\n"), {
      level: "warning",
      offer: { title: t("undo"), run: () => void app.attempt(revert) },
      holds: () => app.status?.edit === edit,
    });
  });
}
