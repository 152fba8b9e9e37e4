/**
 * Paints the embeds that nobody has scrolled to, so that they print. Load this with `import()`.
 *
 * A browser prints without waiting for a worker, so the pictures must be there beforehand. The embeds take turns: each
 * starts, paints its first generation, and gives its worker up again until it is seen. Until then, paper gets a stand-in.
 */

import type { Controller } from "./controller.ts";

/** On a page where no embed has started yet, the engine's download leaves this long to the page's own. */
const HEAD_START_MS = 3000;
/** An embed that has far to run gives up its turn after this long. */
const LONGEST_TURN_MS = 10_000;
/** So that figures, which are fetched and then ask the worker in their turn, are in the picture. */
const SETTLING_MS = 60;
/** Generations a second at which play stays on its first generation. */
const STANDSTILL = 1e-4;

/** So many embeds have their turn at once. */
const LANES = 3;

const waiting = new Set<Controller>();
const queue: (() => Promise<void>)[] = [];
let headStart: Promise<void> | null = null;
let busyLanes = 0;

const wait = (milliseconds: number): Promise<void> => new Promise((done) => setTimeout(done, milliseconds));

function isAnyInView(): boolean {
  return Array.from(document.querySelectorAll("boundless-life")).some((embed) => {
    const { top, bottom } = embed.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  });
}

/** A hidden tab paints nothing. */
async function tabShown(): Promise<void> {
  await new Promise(requestAnimationFrame);
}

/** Until its first picture, an embed prints the one that it has for browsers without scripts. */
function addStandIn(stage: Controller): void {
  const { element, display } = stage;
  const [src] = element.querySelector("noscript")?.innerHTML.match(/data:image\/\w+;base64,[\w+/=]+/) ?? [];
  if (!src || element.shadowRoot?.querySelector("img")) return;
  const standIn = Object.assign(new Image(), { src, alt: "" });
  display.canvas.after(standIn);
  // `Chrome` marks the frame at that picture, and was listening first.
  stage.on("painting", () => standIn.parentElement?.dataset.unready === "" && standIn.remove());
}

/** Requests that change what is shown, and that a pause would cut short. */
const BUSY = ["load", "wake", "enlarge", "step", "goTo", "reset", "undo", "redo"] as const;

function isPainted({ client, display: { frame }, state: { status, options } }: Controller): boolean {
  const isPresent = !!frame && frame.generation === status?.generation && frame.revision === status.revision;
  const isDyed = !options.dyes || frame?.dyeing?.pending === false;
  return isPresent && isDyed && !client.awaits(BUSY);
}

/** A script may wake the embed before anybody sees it. Play then resumes first, so that the script can still end it. */
function resumeOnWaking({ client, presenter }: Controller): void {
  const { recover } = client;
  client.recover = (again) => {
    client.recover = recover;
    const recovery = recover(again);
    presenter.audience.appeared();
    return recovery;
  };
}

async function takeTurn(stage: Controller, rest: (stillWanted: () => boolean) => void): Promise<void> {
  await tabShown();
  const { client, element, presenter } = stage;
  const isUnseen = (): boolean => element.isConnected && !presenter.seen;
  if (!isUnseen() || stage.display.frame || element.offsetWidth === 0) return;
  // An embed that a script has started is that script's to stop.
  const isOurs = stage.state.status === null && !client.awaits(BUSY);
  const deadline = performance.now() + LONGEST_TURN_MS;
  client.configure({ speed: STANDSTILL });
  presenter.show(true);
  let hasFailed = false;
  stage.request("wake", null).catch(() => {
    hasFailed = true;
  });
  for (let calm = 0; calm < 2 && isUnseen() && !hasFailed && performance.now() < deadline; ) {
    await wait(SETTLING_MS);
    calm = isPainted(stage) ? calm + 1 : 0;
  }
  if (isUnseen()) {
    presenter.show(false);
    if (isOurs && !client.awaits(BUSY)) {
      rest(() => !presenter.seen);
      resumeOnWaking(stage);
    }
  }
  client.configure({ speed: stage.state.options.speed });
}

async function runLane(): Promise<void> {
  busyLanes += 1;
  headStart ??= wait(isAnyInView() ? 0 : HEAD_START_MS);
  await headStart;
  for (let turn = queue.shift(); turn; turn = queue.shift()) await turn();
  busyLanes -= 1;
}

/** Gives the embed a turn. `rest` frees its worker. */
export function paintUnseen(stage: Controller, rest: (stillWanted: () => boolean) => void): void {
  if (waiting.has(stage)) return;
  waiting.add(stage);
  if (!stage.display.frame) addStandIn(stage);
  queue.push(() => takeTurn(stage, rest).then(() => void waiting.delete(stage)));
  if (busyLanes < LANES) void runLane();
}
