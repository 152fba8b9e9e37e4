/**
 * On a touch screen, Back closes the topmost sheet or dialog rather than leaving the site.
 *
 * The first sheet adds one entry to the history, for Back to use up. Closing it in another way leaves that entry for
 * the next sheet, since removing it would be a navigation that could overtake the person's own.
 */

/** What Back needs of the app. */
interface Panels {
  readonly panel: object | null;
  closePanel(): void;
  refresh(): void;
}

/** The state of the entry under the added one. */
const BENEATH = "boundless.beneath";

/** The address, while the added entry is the current one. */
let address: string | null = null;

/** Call this whenever a sheet or a dialog may have opened, or the address changed. */
export function catchBack(): void {
  if (address === null) {
    if (!document.querySelector(".panel, dialog[open]") || !matchMedia("(pointer: coarse)").matches) return;
    history.replaceState(BENEATH, "");
    history.pushState(null, "");
  }
  address = location.href;
}

export function watchBack(app: Panels): void {
  let stale: string | null = null;
  addEventListener("popstate", ({ state }) => {
    const current = address;
    address = null;
    if (current === null || state !== BENEATH) return;
    // The entry beneath may still hold a link that has since been edited, and that must not open again.
    stale = location.href === current ? null : location.href;
    history.replaceState(null, "", current);
    const dialog = [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")].at(-1);
    if (dialog) dialog.close();
    else if (app.panel) app.closePanel();
    else history.back();
    app.refresh();
  });
  addEventListener("hashchange", (event) => {
    if (event.newURL === stale) event.stopImmediatePropagation();
    stale = null;
  });
}
