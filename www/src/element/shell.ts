/** The shadow tree's outer box, with its styles and its theme. */

import type { Attributes } from "./attributes.ts";
import layout from "./element.css?inline";
import themes from "./themes.css?inline";

const SYSTEM_THEMES = [
  ["light", "print"],
  ["contrast", "(prefers-contrast: more)"],
  ["dark", "(prefers-color-scheme: dark)"],
] as const;

/** Firefox prints a copy of the page, in which no script runs, so only these events tell of it. */
const PRINT_EVENTS = ["beforeprint", "afterprint"];

let isPrinting = false;
let sheet: CSSStyleSheet | null = null;

export function createFrame(element: HTMLElement): HTMLElement {
  const root = element.attachShadow({ mode: "open", delegatesFocus: true });
  const frame = Object.assign(document.createElement("div"), { className: "frame" });
  root.append(frame);
  if (Array.isArray(root.adoptedStyleSheets)) {
    // Unlike a <style>, a constructed sheet needs no permission from a content security policy.
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(layout + themes);
    }
    root.adoptedStyleSheets = [sheet];
  } else {
    // A browser this old cannot run the engine, but it should show the message that says so.
    root.append(Object.assign(document.createElement("style"), { textContent: layout + themes }));
  }
  return frame;
}

export function applyTheme(frame: HTMLElement, theme: Attributes["theme"]): void {
  const system = SYSTEM_THEMES.find(([, query]) => isPrinting || matchMedia(query).matches)?.[0] ?? "light";
  frame.dataset.theme = theme === "auto" ? system : theme;
}

export function watchSystemTheme(signal: AbortSignal, changed: () => void): void {
  for (const [, query] of SYSTEM_THEMES) matchMedia(query).addEventListener("change", changed, { signal });
  const printed = ({ type }: Event): void => {
    isPrinting = type === PRINT_EVENTS[0];
    changed();
  };
  for (const type of PRINT_EVENTS) addEventListener(type, printed, { signal });
}
