/**
 * A first visit's demo starts in the lean module, which is a seventh of the download. The app's own is fetched once
 * that is alive, and carries on from the same generation.
 *
 * The lean worker only ever plays the demo, so it holds nothing that could be lost. All other requests wait on the
 * page, in order.
 */

import { nothing } from "lit";
import { FIRST_LAUNCHER } from "../../sim/first.ts";
import { LEAN_LAUNCHER } from "../../sim/lean.ts";
import type { RequestKind } from "../../sim/protocol.ts";
import type { Luggage } from "../../sim/worker/requests/scripting.ts";
import { waitingCard } from "../readout/delay.ts";
import type { App } from "../shell/app.ts";
import { t } from "./strings.ts";

/** What the lean worker answers, after the load of the demo. */
const WATCHING: readonly RequestKind[] = ["wake", "play", "stats"];
/** What the page asks unbidden. These wait too, but they hold up nothing else. */
const UNBIDDEN: readonly RequestKind[] = ["takeDesk", "saveNow", "objectAt", "timelineEdits"];
/** A shorter wait is not worth a card. */
const NOTICEABLE_MS = 300;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;

/** Tries until it succeeds, since a drawing may be waiting. */
async function fetchStudio(app: App): Promise<void> {
  let hasArrived = false;
  for (let rest = FIRST_RETRY_MS; ; rest = Math.min(2 * rest, LONGEST_RETRY_MS)) {
    if (await FIRST_LAUNCHER.compile().catch(() => null)) break;
    const holds = (): boolean => !hasArrived;
    if (rest === FIRST_RETRY_MS) app.toast(t("restUnreachable"), { level: "warning", sticky: true, holds });
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
  hasArrived = true;
}

/** The next request must be the load of `demo`. */
export function beginPrelude(app: App, demo: string): void {
  // A page that the service worker controls has the app's module at hand, and not the lean one.
  if (!LEAN_LAUNCHER || navigator.serviceWorker?.controller) return;
  const { life, stage } = app;
  let isFirst = true;
  /** A command has had to wait, so all later ones do. */
  let isHeld = false;
  let isNoticed = false;
  let want = (): void => {};
  const wanted = new Promise<void>((resolve) => {
    want = resolve;
  });

  const ended = new AbortController();
  const watch = (): void => {
    const { status, playing } = stage.state;
    if (status?.canUndo && (status.generation > 0n || !playing)) want();
  };
  life.addEventListener("frame", watch, { signal: ended.signal });
  // A tab in the background paints nothing, and has time to spare.
  if (document.hidden) want();

  const answers = (kind: RequestKind): boolean => {
    if (isFirst || (!isHeld && WATCHING.includes(kind))) {
      isFirst = false;
      return true;
    }
    if (!isHeld && !UNBIDDEN.includes(kind)) {
      isHeld = true;
      setTimeout(() => {
        isNoticed = true;
        app.refresh();
      }, NOTICEABLE_MS);
      want();
    }
    return false;
  };

  const pack = (): Luggage => {
    const { status, playing } = stage.state;
    // If the demo is not there yet, its load has not been answered, and is sent again.
    if (!status?.canUndo) return { steps: [], undone: 0, playing: false };
    return { steps: [{ text: demo, work: status.work }], undone: 0, generation: status.generation, playing };
  };

  app.addTo("dock", () => {
    if (ended.signal.aborted || !isNoticed) return nothing;
    return waitingCard(t("restComing"));
  });
  const over = wanted.then(() => fetchStudio(app));
  void stage.client.beginWith({ launcher: LEAN_LAUNCHER, over, answers, pack }).then(() => {
    ended.abort();
    app.refresh();
  });
}
