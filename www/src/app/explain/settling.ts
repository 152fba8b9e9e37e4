/** Stops play where the pattern ends: always when it dies out, and when it settles if that is switched on. */

import { CircleStop } from "lucide";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { preference } from "../shell/preferences.ts";
import { t } from "./strings.ts";

export function stopWhenSettled(app: App): void {
  const { life, stage } = app;
  const stops = preference<boolean>("stopWhenSettled", false);
  const apply = (): void => stage.set({ settling: stops.value ? "stop" : "report" });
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

  // A pattern that has nothing to go through, such as a blinker, has not come to an end.
  let changedAt: bigint | undefined;
  let revision: number | undefined;
  stage.on("change", ({ status }) => {
    if (status?.revision !== revision) [revision, changedAt] = [status?.revision, status?.generation];
  });

  life.addEventListener("settled", (event) => {
    const { generation } = (event as CustomEvent<{ generation: bigint }>).detail;
    const died = app.status?.population === 0n;
    if (generation === changedAt || !(died || stops.value)) return;
    // A fast run is past the end before it is known.
    if (stage.state.playing) stage.attempt(life.goTo(generation));
    app.toast(t(died ? "diedAt" : "settledAt", { generation: shortCount(generation) }));
  });
}
