/** Moving the camera, the switches for how cells look, and the cursor's coordinates. */

import { html, nothing } from "lit";
import { Grid3x3, type IconNode, LocateFixed, Minus, Plus, Scan, ZapOff } from "lucide";
import type { Options } from "../../element/stage.ts";
import type { Action } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { preference } from "../shell/preferences.ts";
import { actionButton, type Content, toggle } from "../shell/widgets.ts";
import { helpToDraw } from "./drawing.ts";
import { t } from "./strings.ts";
import { keepViews } from "./views.ts";

const PAN_PIXELS = 64;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowUp: [0, 1],
  ArrowRight: [-1, 0],
  ArrowDown: [0, -1],
};

/** A remembered switch, with an action and a line in Settings. */
function addSwitch(
  app: App,
  name: "grid" | "strobe",
  initial: boolean,
  icon: IconNode,
  keys: string[],
  options: (on: boolean) => Partial<Options>,
): void {
  const on = preference(name, initial);
  const set = (value: boolean): void => {
    on.value = value;
    app.stage.set(options(value));
  };
  app.stage.set(options(on.value));
  app.addActions({
    id: name,
    group: "view",
    title: () => t(name),
    icon,
    keys,
    active: () => on.value,
    run: () => set(!on.value),
  });
  app.addTo("cells", () => toggle(t(name), on.value, set));
}

function renderCursor(app: App): Content {
  const { cursor } = app.stage.state;
  if (!cursor) return nothing;
  return html`<p class="chip figures wide-only" title=${t("cursor")}>
    <span class="hint">x</span> ${shortCount(cursor.x)}&ensp;<span class="hint">y</span> ${shortCount(cursor.y)}
  </p>`;
}

export function view(app: App): void {
  const { stage } = app;
  const zoom = (factor: number): void => stage.director.zoom(factor);
  const pan: Action["run"] = (key = "") => {
    const [x, y] = DIRECTIONS[key] ?? [0, 0];
    stage.look(stage.state.camera.panned(x * PAN_PIXELS, y * PAN_PIXELS));
  };
  const following = (): boolean => stage.state.mode === "follow";

  const group = "view";
  app.addActions(
    { id: "zoom-in", group, title: () => t("zoomIn"), icon: Plus, keys: ["]"], repeats: true, run: () => zoom(2) },
    { id: "zoom-out", group, title: () => t("zoomOut"), icon: Minus, keys: ["["], repeats: true, run: () => zoom(0.5) },
    { id: "fit", group, title: () => t("fit"), icon: Scan, keys: ["F"], run: () => stage.fit() },
    {
      id: "follow",
      group,
      title: () => t("follow"),
      icon: LocateFixed,
      keys: ["Shift+F"],
      active: following,
      run: () => stage.director.follow(!following()),
    },
    {
      id: "pan-view",
      group,
      title: () => t("pan"),
      keys: Object.keys(DIRECTIONS),
      repeats: true,
      keysOnly: true,
      run: pan,
    },
  );
  addSwitch(app, "grid", true, Grid3x3, ["#"], (gridLines) => ({ gridLines }));
  addSwitch(app, "strobe", true, ZapOff, [], (strobeGuard) => ({ strobeGuard }));

  const wide = "icon-button wide-only";
  app.addTo("view", () => [
    actionButton(app, "zoom-in", wide),
    actionButton(app, "zoom-out", wide),
    actionButton(app, "fit"),
    actionButton(app, "follow"),
    actionButton(app, "grid", wide),
  ]);
  app.addTo("cursor", () => renderCursor(app));
  helpToDraw(app);
  keepViews(app);
}
