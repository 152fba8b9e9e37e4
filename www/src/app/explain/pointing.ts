/** Names the object under the pointer, while the universe is still or the Identify panel is open. */

import { html, nothing } from "lit";
import { nameObjects } from "../../library/names.ts";
import type { Point } from "../../sim/types.ts";
import type { Scene } from "../../view/layer.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import type { Content } from "../shell/widgets.ts";
import { outlineOf, positionOf, type Sighting } from "./sighting.ts";
import { learnNames, motion, speciesName } from "./words.ts";

/** The least time between two questions to the worker. */
const INTERVAL_MS = 120;
/** Below this many pixels a cell, the pointer is not on any one object. */
const LEAST_ZOOM = 1;

export function pointing(app: App): void {
  const { stage } = app;
  let found: Sighting | null = null;
  let answered = "";
  let asking = false;
  let branch = app.status?.branch;

  const pointed = (): Point | null => {
    const { playing, jump, camera } = stage.state;
    const cursor = editorOf(app).keyCursor ?? stage.state.cursor;
    return !jump && camera.zoom >= LEAST_ZOOM && (!playing || app.panel?.id === "identify") ? cursor : null;
  };
  const show = (object: Sighting | null): void => {
    if (!found && !object) return;
    found = object;
    stage.repaintLayers();
    app.refresh();
  };

  const update = async (): Promise<void> => {
    const cell = pointed();
    const question = cell ? [cell.x, cell.y, app.status?.generation, app.status?.branch].join() : "";
    if (!cell || branch !== app.status?.branch) show(null);
    branch = app.status?.branch;
    if (asking || question === answered) return;
    answered = question;
    if (!cell) return;
    asking = true;
    const asked = branch;
    // Nobody asked for this, so a failure only leaves the object unnamed.
    const [census] = await Promise.all([stage.request("objectAt", cell).catch(() => null), learnNames()]);
    await nameObjects(census?.rows);
    const species = census?.rows[0];
    show(census && species && pointed() && asked === branch ? { census, species, index: 0 } : null);
    setTimeout(() => {
      asking = false;
      void update();
    }, INTERVAL_MS);
  };
  stage.on("change", update);

  // The outline would be in the way of drawing, so it is kept for when objects are being studied.
  stage.addLayer((context, { camera, frame, theme }: Scene) => {
    if (!found || !frame || app.panel?.id !== "identify") return;
    const { x, y, width, height } = outlineOf(camera, positionOf(found, frame.generation, null).box);
    context.strokeStyle = theme.accent;
    context.setLineDash([4, 3]);
    context.strokeRect(x, y, width, height);
  });

  app.addTo("cursor", (): Content => {
    // The keyboard's cursor moves without a change of the stage.
    void update();
    if (!found) return nothing;
    const { species } = found;
    return html`<p class="chip pointed"><b class="ellipsis">${speciesName(species)}</b><span class="hint ellipsis">${[...motion(species), species.apgcode].join(" · ")}</span></p>`;
  });
}
