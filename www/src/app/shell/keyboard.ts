/** Turns key presses into actions, while leaving to each control the keys that it needs. */

import { isEnabled, keyName } from "./actions.ts";
import type { App } from "./app.ts";

const NAVIGATION = /^(Shift\+)?(Arrow\w+|Home|End|Page\w+)$/;

/** Whether a key or clipboard event belongs to a text field or a dialog rather than to the universe. */
export function isForField(event: Event): boolean {
  const [target] = event.composedPath();
  const fields = "textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
  return (target instanceof Element && target.matches(fields)) || document.querySelector("dialog[open]") !== null;
}

/** Whether an input method has taken the key. Safari ends the composition first, and tells only by the key code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

export function listenForKeys(app: App): void {
  // After a click on Step, Enter should still play. A button that was reached with Tab keeps Enter and Space.
  let clicked: Element | null = null;
  addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? target.closest("button, summary") : null;
  });
  addEventListener("focusout", ({ target }) => {
    if (target === clicked) clicked = null;
  });

  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isComposing(event) || !event.key) return;
    const key = keyName(event);
    const target = event.target instanceof HTMLElement ? event.target : document.body;
    if (key === "Escape") {
      if (target.closest("dialog")) return;
      const flyout = document.querySelector<HTMLElement>(".flyout[open] > summary");
      if (flyout) {
        flyout.click();
        return flyout.focus();
      }
      if (target.closest(".panel")) return app.closePanel();
      if (isForField(event)) return app.focusUniverse();
    }
    if (isForField(event)) return;
    if (key === "Enter" || key === "Space") {
      if (target === clicked) app.focusUniverse();
      else if (target.matches("button, summary, a, [type=checkbox], [type=radio]")) return;
    }
    if (NAVIGATION.test(key) && target.closest("input, [role=slider], .panel")) return;

    const action = app.actions.findLast((candidate) => candidate.keys?.includes(key) && isEnabled(candidate));
    if (!action || action.nativeKeys) return;
    event.preventDefault();
    if (!event.repeat || action.repeats) app.run(action.id, key);
  });
}
