/** Watches a canvas's size in device pixels, and whether anybody can see it. */

import type { Screen } from "./camera.ts";

/** An element starts a little before it is scrolled into view. */
const LOOK_AHEAD = "100px";

export function measure(canvas: HTMLElement, exact?: ResizeObserverSize): Screen | null {
  const ratio = devicePixelRatio;
  const style = getComputedStyle(canvas);
  const [width, height] = [Number.parseFloat(style.width) * ratio, Number.parseFloat(style.height) * ratio];
  if (!(width >= 1 && height >= 1) || canvas.offsetParent === null) return null;
  // Safari does not give the exact size, and an emulated ratio gives a wrong one.
  return exact && Math.abs(exact.inlineSize - width) < 2 && Math.abs(exact.blockSize - height) < 2
    ? { width: exact.inlineSize, height: exact.blockSize, ratio }
    : { width: Math.round(width), height: Math.round(height), ratio };
}

export function watchScreen(canvas: HTMLElement, signal: AbortSignal, report: (screen: Screen) => void): void {
  const update = (exact?: ResizeObserverSize): void => {
    const screen = measure(canvas, exact);
    if (screen) report(screen);
  };
  const observer = new ResizeObserver(([entry]) => update(entry?.devicePixelContentBoxSize?.[0]));
  const exact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
  observer.observe(canvas, { box: exact ? "device-pixel-content-box" : "content-box" });
  signal.addEventListener("abort", () => observer.disconnect());
  const watchRatio = (): void => {
    const changed = (): void => {
      // Printing changes the resolution too, and Chromium prints a canvas blank if it is resized meanwhile.
      if (!matchMedia("print").matches) update();
      watchRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true, signal });
  };
  watchRatio();
}

export function watchVisibility(canvas: HTMLElement, signal: AbortSignal, report: (visible: boolean) => void): void {
  let onScreen = false;
  const update = (): void => report(onScreen && !document.hidden);
  const observer = new IntersectionObserver(
    (entries) => {
      onScreen = entries.at(-1)?.isIntersecting ?? false;
      update();
    },
    { rootMargin: LOOK_AHEAD },
  );
  observer.observe(canvas);
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
