/** Where things go: the universe fills the window, and a few cards float at its edges. */

import { html, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { Menu, X } from "lucide";
import { GROUPS, isEnabled } from "./actions.ts";
import type { App, Panel } from "./app.ts";
import { catchBack, watchBack } from "./back.ts";
import { rescueFocus, watchFocus } from "./focus.ts";
import { watchInsets } from "./insets.ts";
import { t } from "./strings.ts";
import { actionButton, actionRow, type Content, iconButton } from "./widgets.ts";

function renderPanel(app: App, panel: Panel): Content {
  return html`<aside class="card panel" data-panel=${panel.id} aria-label=${panel.title()}>
    <div class="sheet-head"><h2>${panel.title()}</h2>${iconButton(X, t("close"), () => app.closePanel())}</div>
    <div class="sheet-body" tabindex="-1">${panel.render()}</div>
  </aside>`;
}

function renderMenu(app: App): Content {
  const groups = GROUPS.map((group) =>
    app.actions.filter((action) => action.group === group && action.place && isEnabled(action)),
  );
  return html`<div class="menu main-menu">${groups.map((actions) =>
    actions.length
      ? html`<div>${actions.map((action) => actionRow(app, action, () => app.closePanel()))}</div>`
      : nothing,
  )}</div>`;
}

export function drawPage(app: App): void {
  const { panel } = app;
  const topButtons = ["top-wide", "top"].flatMap((place) => app.actions.filter((action) => action.place === place));
  render(
    // The cards come first, since they hold what is being asked of a person, and the keyboard should reach that soon.
    html`<div class="middle" data-beside=${panel?.id === "menu" ? "menu" : panel ? (panel.wide ? "wide" : "panel") : nothing}>
        <section class="stage-area" aria-label=${t("controls")}>
          <div class="bottom">
            <div class="dock">${app.renderSlot("dock")}</div>
            <div class="card strip bar">${app.renderSlot("transport")}<span class="divider"></span>${app.renderSlot("tools")}</div>
          </div>
          <div class="corners">
            <div class="cursor">${app.renderSlot("cursor")}</div>
            <div class="card strip view" role="group" aria-label=${t("view")}>${app.renderSlot("view")}</div>
          </div>
        </section>
        <div class="side">${panel ? keyed(panel, renderPanel(app, panel)) : nothing}</div>
        ${app.toasts.render()}
      </div>
      <header class="top">
        <div class="identity">
          <div class="card strip">${app.renderSlot("title")}</div>
          ${app.renderSlot("readout")}
        </div>
        <nav class="card strip" aria-label=${t("menu")}>
          ${topButtons.map(({ id, place }) => actionButton(app, id, place === "top" ? "icon-button labelled" : "icon-button wide-only"))}
          ${actionButton(app, "menu")}
        </nav>
      </header>`,
    document.getElementById("chrome") as HTMLElement,
  );
  rescueFocus();
  catchBack();
}

/** The menu, Esc, and the behaviour that all cards share. */
export function setUpLayout(app: App): void {
  app.addPanel({ id: "menu", title: () => t("menu"), icon: Menu, group: "app", render: () => renderMenu(app) });
  app.addActions({
    id: "close-panel",
    title: () => t("closePanel"),
    group: "app",
    icon: X,
    keys: ["Escape"],
    keysOnly: true,
    enabled: () => app.panel !== null,
    run: () => app.closePanel(),
  });

  const closeFlyouts = ({ target, type }: Event): void => {
    const chose = type === "click" && target instanceof Element && target.closest(".menu-row");
    for (const flyout of document.querySelectorAll<HTMLDetailsElement>(".flyout[open]")) {
      const inside = flyout.contains(target as Node);
      if (inside && chose) flyout.querySelector("summary")?.focus();
      if (!inside || chose) flyout.open = false;
    }
  };
  for (const type of ["pointerdown", "click", "focusin"]) addEventListener(type, closeFlyouts);

  drawPage(app);
  watchInsets(app.stage);
  watchFocus(app.life);
  watchBack(app);
}
