/** Says when an edit has lost cells over the edge of a bounded grid, whichever edit it was, and offers them back. */

import type { App } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { editorOf } from "./editor.ts";
import { t } from "./strings.ts";

export function watchEdge(app: App): void {
  // Undo, redo and opening a work bring an edit back, and that is not news.
  const told = new Set<string>();
  let work = app.status?.work;
  app.stage.on("change", ({ status }) => {
    if (status?.edit && status.work !== work) told.add(status.edit);
    work = status?.work;
    if (!status?.edit || !status.dropped || told.has(status.edit)) return;
    const { edit, dropped } = status;
    told.add(edit);
    // Plain Undo would only take back the run that has followed.
    const revert = (): Promise<void> => editorOf(app).retrace(() => app.stage.request("revert", edit));
    app.toast(dropped === 1n ? t("droppedOne") : t("dropped", { count: exactCount(dropped) }), {
      level: "warning",
      offer: { title: t("undo"), run: () => void app.attempt(revert) },
      holds: () => app.status?.edit === edit,
    });
  });
}
