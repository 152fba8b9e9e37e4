/** A loop: play repeats a stretch of the timeline, and Reset returns to its start. */

import { html, nothing } from "lit";
import { Repeat, X } from "lucide";
import type { Loop } from "../../link/index.ts";
import { failure } from "../../problems/problem.ts";
import type { Status } from "../../sim/types.ts";
import type { App } from "../shell/app.ts";
import { ask, textField } from "../shell/ask.ts";
import { parseCount, shortCount } from "../shell/numbers.ts";
import { type Content, icon, iconButton } from "../shell/widgets.ts";
import { t } from "./strings.ts";

/** The period of the best-known gun, and a multiple of those of the commonest oscillators. */
const USUAL_LENGTH = 30n;

async function askLength(app: App): Promise<void> {
  await app.life.pause();
  const start = app.loop?.start ?? (await app.life.stats()).generation;
  const initial = typeof app.loop?.length === "bigint" ? app.loop.length : USUAL_LENGTH;
  const work = app.status?.work;
  await ask(app, {
    title: () => t("loop"),
    fields: () => textField("length", t("loopLength"), String(initial), t("loopHint", { start: shortCount(start) })),
    buttons: () => ({ loop: t("startLoop") }),
    holds: () => app.status?.work === work,
    submit(values): void {
      const length = parseCount(values("length"));
      if (length === undefined || length < 2n) throw failure("typed-loop");
      app.loop = { start, length };
      void app.attempt(() => app.life.play());
    },
  });
}

function renderLoop(app: App): Content {
  if (!app.loop) return nothing;
  const { length } = app.loop;
  const start = shortCount(app.loop.start);
  const text =
    length === "settled" ? t("loopingToEnd", { start }) : t("looping", { start, length: shortCount(length) });
  return html`<div class="card strip loop">
    ${icon(Repeat)}<span class="ellipsis">${text}</span>${iconButton(X, t("endLoop"), () => app.run("end-loop"))}
  </div>`;
}

/**
 * A loop belongs to its work, and starts no earlier than the latest edit, which each round would otherwise take off
 * the screen. Undoing what ended or moved it puts it back.
 */
function keepLoopTrue(app: App): void {
  const displaced = new Map<string, Loop>();
  const placeOf = ({ work, edit }: Status): string => `${work} ${edit}`;
  let last = app.status;
  app.stage.on("change", ({ status }) => {
    const before = last;
    last = status;
    if (!status || !before || status === before) return;
    const { loop } = app;
    const isSameWork = status.work === before.work;
    let next = isSameWork ? loop : undefined;
    if (placeOf(status) !== placeOf(before)) {
      if (loop || !isSameWork) next = displaced.get(placeOf(status)) ?? next;
      displaced.delete(placeOf(status));
    }
    const { editedAt } = status.timeline;
    if (next && next.start < editedAt) next = { ...next, start: editedAt };
    if (next === loop) return;
    if (loop && placeOf(status) !== placeOf(before)) displaced.set(placeOf(before), loop);
    app.loop = next;
  });
}

export function addLoop(app: App): void {
  const end = (): void => {
    app.loop = undefined;
  };
  const active = (): boolean => app.loop !== undefined;
  const group = "play";
  app.addActions(
    { id: "loop", group, title: () => t("loop"), icon: Repeat, place: "menu", active, run: () => askLength(app) },
    { id: "end-loop", group, title: () => t("endLoop"), icon: X, enabled: active, run: end },
  );
  app.addTo("dock", () => renderLoop(app));
  keepLoopTrue(app);
}
