/** The features that say what is on the screen, and why it changes. */

import "./explain.css";
import { html, nothing } from "lit";
import type { App } from "../shell/app.ts";
import { gallery } from "./gallery.ts";
import { graph } from "./graph.ts";
import { identify } from "./identify.ts";
import { CameraLock } from "./lock.ts";
import { pointing } from "./pointing.ts";
import { stopWhenSettled } from "./settling.ts";
import { teaching } from "./teaching.ts";
import { learnNames } from "./words.ts";

export function explain(app: App): void {
  // The objects' names in Chinese come from the library, which a change of language may be the first to need.
  new MutationObserver(() => void app.attempt(learnNames)).observe(document.documentElement, {
    attributeFilter: ["lang"],
  });
  gallery(app);
  identify(app, new CameraLock(app));
  stopWhenSettled(app);
  pointing(app);
  const cards = [graph(app), teaching(app)];
  app.addTo("dock", () => {
    const shown = cards.map((render) => render());
    return shown.every((card) => card === nothing) ? nothing : html`<div class="lessons">${shown}</div>`;
  });
}
