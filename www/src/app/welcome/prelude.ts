/**
 * A first visit starts in the lean module, which is a seventh of the download. The app's own is fetched once the demo
 * or the link is alive, and carries on from there.
 *
 * The lean worker opens patterns, runs them and takes strokes. The page keeps a journal of that, which the app's worker
 * goes through again. Any other command waits on the page, and so does all that comes after it.
 */

import { nothing } from "lit";
import type { Prelude } from "../../sim/client.ts";
import { FIRST_LAUNCHER } from "../../sim/first.ts";
import { LEAN_LAUNCHER } from "../../sim/lean.ts";
import type { RequestKind } from "../../sim/protocol.ts";
import { waitingCard } from "../readout/delay.ts";
import type { App } from "../shell/app.ts";
import { Journal } from "./journal.ts";
import { t } from "./strings.ts";

/** What the page asks unbidden. These wait too, but they hold up nothing else. */
const UNBIDDEN: readonly RequestKind[] = ["takeDesk", "saveNow", "objectAt", "timelineEdits", "backToDeath"];
/** A shorter wait is not worth a card. */
const NOTICEABLE_MS = 300;
/** Nobody asked for the move, so it is mentioned only if the picture stands still for this long. */
const LONG_REPLAY_MS = 1000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;

/** The app's module has yet to come, or its worker is going through the journal. */
type Wait = "restComing" | "catchingUp";

/** Tries until it succeeds, since a drawing may be waiting. */
async function fetchStudio(app: App): Promise<void> {
  let hasArrived = false;
  for (let rest = FIRST_RETRY_MS; ; rest = Math.min(2 * rest, LONGEST_RETRY_MS)) {
    if (await FIRST_LAUNCHER.compile().catch(() => null)) break;
    const holds = (): boolean => !hasArrived;
    if (rest === FIRST_RETRY_MS) app.toast(t("restUnreachable"), { level: "warning", sticky: true, holds });
    await new Promise((resolve) => {
      setTimeout(resolve, rest);
      addEventListener("online", resolve, { once: true });
    });
  }
  hasArrived = true;
}

/** Must come before any request. Gives the journal, if there is a prelude. */
export function beginPrelude(app: App): Journal | null {
  // A page that the service worker controls has the app's module at hand, and not the lean one.
  if (!LEAN_LAUNCHER || navigator.serviceWorker?.controller) return null;
  const { life, stage } = app;
  const journal = new Journal(() => stage.state);
  /** A command has had to wait, so all later ones do. */
  let isHeld = false;
  let wait: Wait | null = null;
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

  const explain = (why: Wait, afterMs: number): void => {
    setTimeout(() => {
      wait = why;
      app.refresh();
    }, afterMs);
  };
  const hold = (): void => {
    isHeld = true;
    explain("restComing", NOTICEABLE_MS);
    want();
  };

  const answers = (kind: RequestKind, args: unknown): boolean => {
    if (isHeld || UNBIDDEN.includes(kind)) return false;
    if (!journal.admits(kind, args)) hold();
    return !isHeld;
  };

  app.addTo("dock", () => (wait && app.status && !ended.signal.aborted ? waitingCard(t(wait)) : nothing));
  const prelude: Prelude = {
    launcher: LEAN_LAUNCHER,
    over: wanted.then(() => fetchStudio(app)),
    answers,
    answered: (kind, args) => journal.note(kind, args),
    outgrown: hold,
    pack: () => journal.pack(),
  };
  void stage.client.beginWith(prelude).then(async () => {
    explain("catchingUp", LONG_REPLAY_MS);
    await stage.request("wake", null).catch(() => {});
    ended.abort();
    app.refresh();
  });
  return journal;
}
