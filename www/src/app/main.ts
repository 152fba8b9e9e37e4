/** The full page: one `<boundless-life>`, the shell round it, and the features, in the order of their buttons. */

import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/buttons.css";
import "./styles/fields.css";
import "./styles/layout.css";
import "./styles/tiles.css";
import { type BoundlessLife, defineElement, stageOf } from "../element/element.ts";
import { bench } from "./bench/index.ts";
import { editor } from "./editor/index.ts";
import { explain } from "./explain/index.ts";
import { files } from "./files/index.ts";
import { help } from "./help/index.ts";
import { looks } from "./looks/index.ts";
import { offline } from "./offline/index.ts";
import { playback } from "./playback/index.ts";
import { readout } from "./readout/index.ts";
import { rule } from "./rule/index.ts";
import { rulebook } from "./rulebook/index.ts";
import { saves } from "./saves/index.ts";
import { search } from "./search/index.ts";
import { settings } from "./settings/index.ts";
import { share } from "./share/index.ts";
import { App, type Feature } from "./shell/app.ts";
import { listenForKeys } from "./shell/keyboard.ts";
import { drawPage, setUpLayout } from "./shell/layout.ts";
import { states } from "./states/index.ts";
import { story } from "./story/index.ts";
import { view } from "./view/index.ts";
import { showDemo } from "./welcome/demo.ts";
import { welcome } from "./welcome/index.ts";
import { beginPrelude } from "./welcome/prelude.ts";

const features: Feature[] = [
  setUpLayout,
  listenForKeys,
  files,
  playback,
  looks,
  view,
  rule,
  rulebook,
  states,
  editor,
  bench,
  explain,
  search,
  story,
  share,
  readout,
  settings,
  help,
  welcome,
];

defineElement();
const life = document.getElementById("universe") as BoundlessLife;
const stage = stageOf(life);
stage.set({ hosted: true });

const app = new App(life, stage, drawPage);
for (const feature of features) feature(app);
const started = saves(app, { beginPrelude, showDemo });
void started.then(() => document.documentElement.toggleAttribute("data-ready", true));
offline(app, started);
drawPage(app);
