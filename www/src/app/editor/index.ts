/** The editor: tools, selections, pasting, soups, the cell cursor, undo and the timeline. */

import "./editor.css";
import { html } from "lit";
import { Redo2, Undo2 } from "lucide";
import type { App } from "../shell/app.ts";
import { actionButton } from "../shell/widgets.ts";
import { timeline } from "../timeline/index.ts";
import { addCellCursor } from "./cell-cursor.ts";
import { watchEdge } from "./edge.ts";
import { editorOf } from "./editor.ts";
import { addPasteControls } from "./paste-controls.ts";
import { addSelectionControls } from "./selection-controls.ts";
import { addSoups } from "./soup.ts";
import { t } from "./strings.ts";
import { addTools } from "./tools.ts";

function addUndo(app: App): void {
  const editor = editorOf(app);
  const travel = (direction: "undo" | "redo") => async (): Promise<void> => {
    // A jump that is under way would otherwise have to finish first.
    if (app.stage.state.jump) await app.life.pause();
    await editor.retrace(() => app.life[direction]());
  };
  const common = { group: "edit", repeats: true } as const;
  app.addActions(
    {
      ...common,
      id: "undo",
      title: () => t("undo"),
      icon: Undo2,
      keys: ["Mod+Z"],
      enabled: () => app.status?.canUndo || editor.busy,
      run: travel("undo"),
    },
    {
      ...common,
      id: "redo",
      title: () => t("redo"),
      icon: Redo2,
      keys: ["Mod+Shift+Z", "Mod+Y"],
      enabled: () => app.status?.canRedo || editor.busy,
      run: travel("redo"),
    },
  );
  app.addTo(
    "tools",
    () =>
      html`<span class="divider wide-only"></span>${actionButton(app, "undo")}${actionButton(app, "redo", "icon-button wide-only")}`,
  );
}

export function editor(app: App): void {
  // Where actions share a key the later one wins, so Esc leaves a long edit, then a paste, then a
  // selection, then the cell cursor.
  addTools(app);
  addUndo(app);
  watchEdge(app);
  timeline(app);
  addSoups(app);
  addCellCursor(app);
  addSelectionControls(app);
  addPasteControls(app);
  app.addActions({
    id: "stop-edit",
    group: "edit",
    title: () => t("stopEdit"),
    keys: ["Escape"],
    keysOnly: true,
    enabled: () => app.stage.state.delay !== null && !app.stage.state.jump,
    run: () => app.stage.request("giveUp", null),
  });
}
