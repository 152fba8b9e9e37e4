/** The rule: its name in the corner, its panel, and the command that turns a rule's history on and off. */

import "./rule.css";
import { html } from "lit";
import { Atom, Footprints } from "lucide";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { t } from "./strings.ts";

function addHistory(app: App): void {
  const isOn = (): boolean => ["history", "super"].includes(app.stage.state.look?.family ?? "");
  app.addActions({
    id: "envelope",
    group: "explore",
    title: () => t("envelope"),
    icon: Footprints,
    keys: ["Shift+H"],
    place: "menu",
    active: isOn,
    async run(): Promise<void> {
      const isMarked = await app.stage.request("toggleHistory", null);
      app.announce(t("ruleIs", { rule: app.status?.rule ?? "" }));
      if (isMarked && !app.stage.state.playing) app.toast(t("envelopeHint"), { holds: isOn });
    },
  });
}

export function rule(app: App): void {
  const picker = new Later(app, async () => new (await import("./picker.ts")).RulePicker(app));
  app.addPanel({
    id: "rule",
    group: "play",
    title: () => t("rule"),
    icon: Atom,
    keys: ["U"],
    place: "menu",
    wide: true,
    render: () => picker.render((part) => part.render()),
    closed: () => picker.part?.close(),
  });
  app.addActions({
    id: "random-rule",
    group: "play",
    title: () => t("random"),
    keys: ["Shift+U"],
    run: async () => (await picker.get()).chooseAtRandom(),
  });
  addHistory(app);
  app.addTo("title", () => {
    const rule = app.status?.rule ?? "B3/S23";
    const label = t("ruleIs", { rule });
    return html`<button type="button" class="icon-button rule-name mono wide-only" title=${label} aria-label=${label} aria-pressed=${app.panel?.id === "rule"} @click=${() => app.run("rule")}>
      <span class="ellipsis">${rule}</span>
    </button>`;
  });
}
