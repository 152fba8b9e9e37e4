/** The workbench's actions and panel. The rest of it is fetched at the first paste or selection. */

import { nothing } from "lit";
import { BookmarkPlus, ChevronsLeft, ChevronsRight, Combine, Wrench } from "lucide";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { t } from "./strings.ts";

export function bench(app: App): void {
  const editor = editorOf(app);
  const later = new Later(app, async () => (await import("./workbench.ts")).workbench(app));
  const enabled = (): boolean => editor.paste.active || editor.hasSelection;
  const rephase = (by: number) => (): Promise<void> => {
    if (editor.paste.active) return editor.paste.rephase(by);
    return editor.withSelection((rect) => app.stage.request("rephaseSelection", { rect, by }));
  };
  const common = { group: "selection", enabled } as const;
  const held = { ...common, repeats: true };
  app.addActions(
    { ...held, id: "phase-back", title: () => t("back"), icon: ChevronsLeft, keys: ["{"], run: rephase(-1) },
    { ...held, id: "phase-on", title: () => t("on"), icon: ChevronsRight, keys: ["}"], run: rephase(1) },
    {
      ...common,
      id: "try-collisions",
      title: () => t("tryAll"),
      icon: Combine,
      keys: ["Shift+T"],
      run: async () => (await later.get()).tryCollisions(),
    },
    {
      ...common,
      id: "keep-part",
      title: () => t("keep"),
      icon: BookmarkPlus,
      run: async () => (await later.get()).keepPart(),
    },
  );
  app.addPanel({
    id: "workbench",
    group: "explore",
    title: () => t("workbench"),
    icon: Wrench,
    keys: ["Shift+W"],
    place: "menu",
    render: () => later.render((part) => part.renderPanel()),
    closed: () => later.part?.stopTrying(),
  });
  app.addTo("dock", () => (enabled() || later.part ? later.render((part) => part.renderCard(), nothing) : nothing));
}
