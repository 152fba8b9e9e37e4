/**
 * Stops play where the pattern ends: always when it dies out, and when it settles if that is switched on. A loop
 * is left to go round, and a story to go on.
 *
 * Looking ahead takes time from the engine, so only the switch does that. Without it, a run that finds the universe
 * empty goes back to the generation at which that happened, and the timeline ends there.
 */

import { CircleStop } from "lucide";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { preference } from "../shell/preferences.ts";
import { toggle } from "../shell/widgets.ts";
import { t } from "./strings.ts";

export function stopWhenSettled(app: App): void {
  const { life, stage } = app;
  const stops = preference<boolean>("stopWhenSettled", false);
  let stopping = false;

  const isSteered = (): boolean => !!(app.loop || stage.state.options.leg);
  const apply = (): void => {
    const settling = stops.value && !isSteered() ? "stop" : "ignore";
    if (settling !== stage.state.options.settling) stage.set({ settling });
  };
  apply();

  app.addActions({
    id: "stop-when-settled",
    group: "play",
    title: () => t("stopWhenSettled"),
    icon: CircleStop,
    active: () => stops.value,
    run: () => {
      stops.value = !stops.value;
      apply();
    },
  });

  app.addTo("running", () => toggle(t("stopWhenSettled"), stops.value, () => app.run("stop-when-settled")));

  const tellEnd = (generation: bigint): void => {
    const branch = app.status?.branch;
    const text = t(app.status?.population ? "settledAt" : "diedAt", { generation: shortCount(generation) });
    app.toast(text, { holds: () => app.status?.branch === branch });
  };

  const stopAtDeath = async (): Promise<void> => {
    stopping = true;
    const generation = await stage.request("backToDeath", null).finally(() => {
      stopping = false;
    });
    if (generation === null) return;
    if (generation !== app.status?.timeline.editedAt) tellEnd(generation);
    else app.toast(t("nothingToPlay"), { holds: () => !app.status?.population });
  };

  let heard = app.status;
  stage.on("change", ({ status, playing }) => {
    // The empty universe of a new worker is not the work that is on its way.
    const isNews = status !== heard && !(app.resuming && status?.revision === 0);
    heard = status;
    if (isNews && playing && status?.population === 0n && !isSteered() && !stopping) stage.attempt(stopAtDeath());
    apply();
  });

  const arrive = (event: Event): void => {
    if (event.target !== life || !stops.value) return;
    const { generation } = (event as CustomEvent<{ generation: bigint }>).detail;
    // A pattern that had nothing to go through, such as a blinker, has not come to an end.
    if (!app.status || generation === app.status.timeline.editedAt) return;
    if (stage.state.playing) stage.attempt(stage.request("backToSettling", { branch: app.status.branch, generation }));
    tellEnd(generation);
  };
  // A listener on the element itself would make it look ahead all the time.
  document.addEventListener("settled", arrive, { capture: true });
}
