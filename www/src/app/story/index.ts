/** Stories: the panel in which scenes are made, and the reader's card, which shows whenever the work has any. */

import { nothing } from "lit";
import { Clapperboard, ListPlus } from "lucide";
import { amended, asNotes, storedTags } from "../../story/tags.ts";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { t } from "./strings.ts";

/** After a reload, a caption that was still being typed is put into the work, whether or not the panel is opened. */
function keepCaptions({ work: { drafts } }: App): void {
  drafts.writesTo("caption", (typed, notes, index) => {
    const tags = storedTags(notes);
    const scene = tags.filter(({ kind }) => kind === "scene")[Number(index)];
    return asNotes(tags.map((tag) => (tag === scene ? amended(tag, { text: typed.trim() }) : tag)));
  });
}

export function story(app: App): void {
  keepCaptions(app);
  const panel = new Later(app, async () => new (await import("./panel.ts")).StoryPanel(app));
  const reader = new Later(app, async () => new (await import("./reader.ts")).Reader(app));
  const group = "explore";
  app.addPanel({
    id: "story",
    group,
    title: () => t("story"),
    icon: Clapperboard,
    place: "menu",
    render: () => panel.render((part) => part.render()),
    opened: () => reader.part?.reopen(),
  });
  const add = async (): Promise<void> => {
    await (await panel.get()).add();
    app.openPanel("story");
  };
  app.addActions({ id: "add-scene", group, title: () => t("add"), icon: ListPlus, run: add });
  const hasScenes = (): boolean => app.status?.notes.story.includes('"kind":"scene"') ?? false;
  app.addTo("dock", () => (hasScenes() ? reader.render((part) => part.render(), nothing) : nothing));
}
