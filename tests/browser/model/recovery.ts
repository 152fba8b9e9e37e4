// The invariant: every drawing that was ever at rest on the screen can be had back through the page.

import { isDeepStrictEqual } from "node:util";
import { everyVersion } from "./gallery.ts";
import type { Drawing, Model } from "./model.ts";
import { type Screen, Tab } from "./tab.ts";

/** Whether going on from `screen` might give the drawing. */
function mayLeadTo(screen: Screen, drawing: Drawing): boolean {
  const { name, comments, generation } = drawing.screen;
  const inTime = drawing.since <= screen.generation && screen.generation < generation;
  return inTime && screen.name === name && screen.comments === comments;
}

/** The drawings that could not be had back. A new tab opens every saved version; then each old tab tries Undo. */
export async function lostDrawings(model: Model): Promise<Drawing[]> {
  let lost = model.drawings;
  const see = (screen: Screen): void => {
    lost = lost.filter((drawing) => !isDeepStrictEqual(drawing.screen, screen));
  };

  const page = await model.tab.page.context().newPage();
  await page.goto(model.address);
  const visitor = await Tab.in(page);
  for await (const _ of everyVersion(visitor)) {
    const version = await visitor.screen();
    see(version);
    for (const drawing of lost.filter((drawing) => mayLeadTo(version, drawing))) {
      await visitor.goTo(String(drawing.screen.generation));
      see(await visitor.screen());
    }
  }

  for (const tab of model.tabs) {
    see(await tab.rest());
    for (const direction of ["redo", "undo"] as const) {
      while (lost.length > 0) {
        const screen = await tab.retrace(direction);
        if (!screen) break;
        see(screen);
      }
    }
  }
  return lost;
}
