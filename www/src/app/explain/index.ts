/** The features that say what is on the screen, and why it changes. */

import "./explain.css";
import { html, nothing } from "lit";
import { GraduationCap, ScanSearch } from "lucide";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import type { Content } from "../shell/widgets.ts";
import { gallery } from "./gallery.ts";
import { graph } from "./graph.ts";
import { CameraLock } from "./lock.ts";
import { pointing } from "./pointing.ts";
import { stopWhenSettled } from "./settling.ts";
import { t } from "./strings.ts";
import { learnNames } from "./words.ts";

function addIdentify(app: App, lock: CameraLock): void {
  const panel = new Later(app, async () => (await import("./identify.ts")).identify(app, lock));
  const startAfresh = (): void => panel.part?.startAfresh();
  app.addPanel({
    id: "identify",
    group: "explore",
    title: () => t("identify"),
    icon: ScanSearch,
    keys: ["I"],
    place: "top-wide",
    render: () => panel.render((part) => part.render()),
    opened: startAfresh,
    closed: startAfresh,
  });
}

/** Gives the overlay's card. */
function addTeaching(app: App): () => Content {
  const overlay = new Later(app, async () => (await import("./teaching.ts")).teaching(app));
  app.addActions({
    id: "teaching",
    group: "explore",
    title: () => t("teaching"),
    icon: GraduationCap,
    keys: ["E"],
    place: "menu",
    active: () => overlay.part?.isShown() ?? false,
    run: async () => (await overlay.get()).toggle(),
  });
  return () => overlay.part?.render() ?? nothing;
}

export function explain(app: App): void {
  // The objects' names in Chinese come from the library, which a change of language may be the first to need.
  new MutationObserver(() => void app.attempt(learnNames)).observe(document.documentElement, {
    attributeFilter: ["lang"],
  });
  gallery(app);
  addIdentify(app, new CameraLock(app));
  stopWhenSettled(app);
  pointing(app);
  const cards = [graph(app), addTeaching(app)];
  app.addTo("dock", () => {
    const shown = cards.map((render) => render());
    return shown.every((card) => card === nothing) ? nothing : html`<div class="lessons">${shown}</div>`;
  });
}
