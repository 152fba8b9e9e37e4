/** Tells the stage what the cards cover, so that the camera keeps the cells in the clear. It never moves the camera itself. */

import type { Stage } from "../../element/stage.ts";

function box(selector: string): DOMRect | undefined {
  return document.querySelector(selector)?.getBoundingClientRect();
}

function measure(stage: Stage): void {
  // In full screen there are no cards.
  if (box(".top")?.height === 0) {
    stage.set({ insets: { top: 0, right: 0, bottom: 0, left: 0 }, obstacles: [] });
    return;
  }
  // The menu is gone before anybody looks at the cells again.
  const panel = document.querySelector(".panel:not([data-panel=menu])") ? box(".side") : undefined;
  const right = panel && panel.left > innerWidth / 4 ? innerWidth - panel.left : 0;
  const docked = innerHeight - (box(".bottom")?.top ?? innerHeight);
  const sheet = panel && !right ? Math.max(0, innerHeight - panel.top - docked) : 0;

  const lessons = document.querySelector(".lessons");
  const { right: edge = 0, height = 0 } = lessons?.getBoundingClientRect() ?? {};
  const aside = lessons !== null && getComputedStyle(lessons).position === "fixed";
  const left = aside ? edge : 0;
  const insets = { top: box(".top")?.bottom ?? 0, right, bottom: docked + sheet, left };
  stage.set({ insets, obstacles: [box(".strip.view") ?? []].flat() });

  // Cards that would hide the middle of the universe push it aside. The small ones that come with an edit do not,
  // because the cells must keep still under the pointer.
  const x = matchMedia("(max-height: 520px)").matches ? Math.round((left - right) / 2) : 0;
  const y = -Math.round((sheet + (aside ? 0 : height)) / 2);
  stage.director.rearrange(stage.state.camera.screen, { x, y });
}

export function watchInsets(stage: Stage): void {
  const observer = new ResizeObserver(() => measure(stage));
  for (const element of document.querySelectorAll(".top, .bottom, .side, .middle")) observer.observe(element);
  // A card that stands aside changes the size of nothing in the dock.
  new MutationObserver(() => measure(stage)).observe(document.querySelector(".dock") as Element, { childList: true });
}
