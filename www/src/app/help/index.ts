/** Help and the command palette. Both are made from the action list, so neither can fall behind. */

import "./help.css";
import { html, nothing } from "lit";
import { CircleHelp, Search } from "lucide";
import { type Action, GROUPS, type Group } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { t as shell } from "../shell/strings.ts";
import { actionButton, type Content, facts, keyHint } from "../shell/widgets.ts";
import { openPalette } from "./palette.ts";
import { t } from "./strings.ts";

function renderKeys({ keys = [] }: Action): Content {
  // Four arrows are one way of doing a thing, not four.
  if (keys.length > 2)
    return keys.map((key, index) => keyHint(index && key.includes("Arrow") ? key.replace(/.*\+/, "") : key));
  return keys.map((key, index) => html`${index ? html`<span class="hint">${t("or")}</span>` : nothing}${keyHint(key)}`);
}

function renderGroup(app: App, group: Group): Content {
  const actions = app.actions.filter((action) => action.group === group && action.keys?.length);
  if (!actions.length) return nothing;
  return html`<section><h3>${shell(group)}</h3>${facts(actions.map((action) => [(action.summary ?? action.title)(), renderKeys(action)]))}</section>`;
}

function renderHelp(app: App, close: () => void): Content {
  const gestures = (["zoom", "pan", "open"] as const).map((name) => [t(name), t(`${name}How`)] as const);
  return html`<div class="row wrap help-intro">
      <p class="grow">${t("what")}</p>
      <div @click=${close}>${actionButton(app, "tour", "button")}</div>
    </div>
    <div class="help-keys">
      <section><h3>${t("pointer")}</h3>${facts(gestures)}</section>
      ${GROUPS.map((group) => renderGroup(app, group))}
    </div>`;
}

export function help(app: App): void {
  const openHelp = (): Promise<void> =>
    app.dialog({ title: () => t("help"), class: "wide", render: (close) => renderHelp(app, close) });
  app.addActions(
    {
      id: "palette",
      group: "app",
      title: () => t("palette"),
      icon: Search,
      keys: ["/", "Mod+P"],
      place: "top-wide",
      run: () => openPalette(app),
    },
    {
      id: "help",
      group: "app",
      title: () => t("help"),
      icon: CircleHelp,
      keys: ["H", "?"],
      place: "menu",
      run: openHelp,
    },
  );
}
