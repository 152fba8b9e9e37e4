/** The rule files that the page has been given. All but these hooks is fetched when a file is first met. */

import { FileCog } from "lucide";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { hasOverrides, missingRule } from "./missing.ts";
import { t } from "./strings.ts";

export function rulebook(app: App): void {
  const book = new Later(app, async () => (await import("./rulebook.ts")).rulebookOf(app));
  const shelf = new Later(app, async () => new (await import("./shelf.ts")).Shelf(app));

  app.stage.client.findRule = async (name) => (await book.get()).find(name);
  app.askForRule = (told, retry) => {
    const name = missingRule(told);
    if (name !== undefined) void app.attempt(async () => (await book.get()).askFor(name, told, retry));
    return name !== undefined;
  };
  // A worker asks only for the names that it does not know.
  if (hasOverrides.value) void app.attempt(async () => (await book.get()).handOver());
  let { look } = app.stage.state;
  app.stage.on("change", (state) => {
    const name = state.look !== look && state.look?.hasFile && state.look.parts.body;
    look = state.look;
    if (name) app.stage.attempt(book.get().then((part) => part.prefer(name)));
  });

  app.addPanel({
    id: "rule-files",
    group: "play",
    title: () => t("files"),
    icon: FileCog,
    render: () => shelf.render((part) => part.render()),
  });
}
