/** The state that the tools draw. Its picker is fetched, and shown, only in a rule that has more than two. */

import { nothing } from "lit";
import { ChevronLeft, ChevronRight, Pipette } from "lucide";
import { editorOf } from "../editor/editor.ts";
import type { Action } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { t } from "./strings.ts";

export function states(app: App): void {
  const { stage } = app;
  const picker = new Later(app, async () => new (await import("./picker.ts")).StatePicker(app));
  const count = (): number => app.status?.states ?? 2;
  const hasStates = (): boolean => count() > 2;

  // A state's number means something else in a rule with more or fewer.
  let known = count();
  stage.on("change", () => {
    if (count() === known) return;
    known = count();
    stage.set({ pen: 1 });
  });

  const action = (name: keyof typeof t.table, rest: Pick<Action, "icon" | "keys" | "run" | "repeats">): Action => ({
    id: `${name}-state`,
    group: "edit",
    title: () => t(name),
    enabled: hasStates,
    ...rest,
  });
  app.addActions(
    action("previous", {
      icon: ChevronLeft,
      keys: ["Q"],
      repeats: true,
      run: async () => (await picker.get()).step(-1),
    }),
    action("next", { icon: ChevronRight, keys: ["W"], repeats: true, run: async () => (await picker.get()).step(1) }),
    {
      ...action("pick", {
        icon: Pipette,
        keys: ["C", "F3"],
        run: async (key) => (await picker.get()).pick(key !== undefined),
      }),
      active: () => editorOf(app).toolName === "pick",
    },
  );
  // Figures have no state, and on a turned phone their own bars leave little room.
  const isOfUse = (): boolean => hasStates() && editorOf(app).toolName !== "label";
  app.addTo("dock", () => (isOfUse() ? picker.render((part) => part.render(), nothing) : nothing));
  app.addTo("cursor", () => (hasStates() ? picker.part?.renderPointed() : nothing));
}
