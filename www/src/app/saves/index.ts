/** Work that is kept: the tab's desk, the gallery of works, and snapshot files. `docs/saving.md` has the design. */

import { FileDown, Save } from "lucide";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { download } from "../shell/transfer.ts";
import { Desk, type Welcome } from "./desk.ts";
import { Safety } from "./safety.ts";
import { t } from "./strings.ts";

/** Includes what Reset and stepping back need. */
async function saveFile(app: App): Promise<void> {
  const { view } = app.stage.state.camera;
  download(app, await app.stage.request("exportFile", { format: "snapshot", view, past: true }), "json");
}

/** Resolves once the page has opened its first pattern, in the app's own module. */
export function saves(app: App, welcome: Welcome): Promise<void> {
  const safety = new Safety(app);
  const gallery = new Later(app, async () => new (await import("./gallery.ts")).Gallery(app, safety));
  const group = "file";
  app.addPanel({
    id: "saves",
    group,
    title: () => t("saves"),
    icon: Save,
    place: "menu",
    wide: true,
    render: () => gallery.render((part) => part.render()),
    opened: () => gallery.part?.opened(),
  });
  app.addActions({ id: "save-file", group, title: () => t("toFile"), icon: FileDown, run: () => saveFile(app) });
  return new Desk(app, safety, welcome).start();
}
