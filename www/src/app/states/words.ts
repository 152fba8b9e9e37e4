/** What states are called. */

import type { App } from "../shell/app.ts";
import { language } from "../shell/i18n.ts";
import { t as shell } from "../shell/strings.ts";

/** Empty if the rule gives it none. */
export function stateName({ stage }: App, state: number): string {
  return stage.state.look?.names[state]?.[language() === "en" ? "en" : "zh"] ?? "";
}

/** Such as "state 3, wire". */
export function stateTitle(app: App, state: number): string {
  const name = stateName(app, state);
  return name ? shell("namedState", { state, name }) : shell("state", { state });
}
