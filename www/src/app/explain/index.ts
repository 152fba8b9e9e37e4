/** The features that say what is on the screen, and why it changes. */

import "./explain.css";
import type { App } from "../shell/app.ts";
import { gallery } from "./gallery.ts";
import { graph } from "./graph.ts";
import { identify } from "./identify.ts";
import { CameraLock } from "./lock.ts";
import { pointing } from "./pointing.ts";
import { stopWhenSettled } from "./settling.ts";
import { teaching } from "./teaching.ts";

export function explain(app: App): void {
  gallery(app);
  identify(app, new CameraLock(app));
  stopWhenSettled(app);
  pointing(app);
  graph(app);
  teaching(app);
}
