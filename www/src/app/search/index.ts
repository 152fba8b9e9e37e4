/** The soup search's place in the menu. All the rest is fetched when its panel is first opened. */

import { nothing } from "lit";
import { Telescope } from "lucide";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { t } from "./strings.ts";

export function search(app: App): void {
  const panel = new Later(app, async () => (await import("./panel.ts")).searchPanel(app));
  app.addPanel({
    id: "search",
    group: "explore",
    title: () => t("search"),
    icon: Telescope,
    place: "menu",
    wide: true,
    render: () => panel.render((part) => part.render()),
  });
  app.addTo("dock", () => panel.part?.renderReminder() ?? nothing);
}
