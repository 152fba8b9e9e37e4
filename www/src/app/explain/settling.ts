/**
 * Stops play where the pattern ends: always when it dies out, and when it settles if that is switched on. A loop
 * is left to go round.
 *
 * Looking ahead takes time from the engine. So without the switch it begins only once a run has found the universe
 * empty, and the run then goes back to the generation at which that happened.
 */

import { CircleStop } from "lucide";
import type { Status } from "../../sim/types.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { preference } from "../shell/preferences.ts";
import { toggle } from "../shell/widgets.ts";
import { t } from "./strings.ts";

export function stopWhenSettled(app: App): void {
  const { life, stage } = app;
  const stops = preference<boolean>("stopWhenSettled", false);
  let previous: Status | null = null;
  /** The generation of the last load or edit. */
  let changedAt: bigint | undefined;
  let diedOut = false;

  const apply = (): void => {
    const settling = app.loop ? "ignore" : stops.value ? "stop" : diedOut ? "report" : "ignore";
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

  stage.on("change", ({ status, playing }) => {
    const before = previous;
    previous = status;
    if (status?.revision !== before?.revision) {
      [changedAt, diedOut] = [status?.generation, false];
    } else if (playing && !app.loop && before?.population && status?.population === 0n) {
      diedOut = true;
      stage.attempt(life.pause());
    }
    apply();
  });

  const arrive = (event: Event): void => {
    if (event.target !== life) return;
    const { generation } = (event as CustomEvent<{ generation: bigint }>).detail;
    // A pattern that had nothing to go through, such as a blinker, has not come to an end.
    if (generation !== changedAt && (diedOut || stops.value)) {
      if (diedOut || stage.state.playing) stage.attempt(life.goTo(generation));
      app.toast(t(app.status?.population ? "settledAt" : "diedAt", { generation: shortCount(generation) }));
    }
    diedOut = false;
    apply();
  };
  // A listener on the element itself would make it look ahead all the time.
  document.addEventListener("settled", arrive, { capture: true });
}
