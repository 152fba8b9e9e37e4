/** Keeps the keyboard's place: when what had the focus goes, the universe takes it. */

let universe: HTMLElement | null = null;
let latest: Element | null = null;

export function watchFocus(fallback: HTMLElement): void {
  universe = fallback;
  addEventListener("focusin", ({ target }) => {
    latest = target instanceof Element ? target : null;
  });
}

/** Call this after anything has left the page. */
export function rescueFocus(): void {
  const { activeElement, body } = document;
  if (!latest || (activeElement !== body && activeElement !== latest)) return;
  // In a frame, the focus may have gone to the page outside, which must keep it.
  if (latest.getClientRects().length === 0 && document.hasFocus()) universe?.focus();
}
