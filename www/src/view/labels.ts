/** Labels pinned to cells. They are elements, so they stay text and a screen reader finds them. */

import type { Label } from "../sim/types.ts";
import type { Camera } from "./camera.ts";

/** A crowd of labels could not be read anyway, and would slow every pan. */
const MOST_SHOWN = 200;

export function placeLabels(container: HTMLElement, labels: readonly Label[], camera: Camera): void {
  let shown = 0;
  for (const label of labels) {
    const [{ x }, { y }] = [camera.middleOf(label), camera.toScreen(label)];
    if (x < 0 || y < 0 || x > camera.width || y > camera.height) continue;
    const tag = (container.children[shown] ?? container.appendChild(document.createElement("span"))) as HTMLElement;
    if (tag.textContent !== label.text) tag.textContent = label.text;
    tag.setAttribute("part", "label");
    tag.style.transform = `translate(${Math.round(x)}px, ${y}px) translate(-50%, calc(-100% - 7px))`;
    shown += 1;
    if (shown === MOST_SHOWN) break;
  }
  while (container.children.length > shown) container.lastElementChild?.remove();
}
