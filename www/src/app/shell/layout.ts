/** Where things go: the universe fills the window, and a few cards float at its edges. */

import { html, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { Menu, X } from "lucide";
import { GROUPS, isEnabled } from "./actions.ts";
import type { App, Panel } from "./app.ts";
import { t } from "./strings.ts";
import { actionButton, actionRow, type Content, iconButton } from "./widgets.ts";

function renderPanel(app: App, panel: Panel): Content {
  return html`<aside class="card panel ${panel.wide ? "wide" : ""}" data-panel=${panel.id} aria-label=${panel.title()}>
    <div class="sheet-head"><h2>${panel.title()}</h2>${iconButton(X, t("close"), () => app.closePanel())}</div>
    <div class="sheet-body" tabindex="0">${panel.render()}</div>
  </aside>`;
}

function renderMenu(app: App): Content {
  const groups = GROUPS.map((group) =>
    app.actions.filter((action) => action.group === group && action.place && isEnabled(action)),
  );
  return html`<div class="menu">${groups.map((actions) =>
    actions.length
      ? html`<div>${actions.map((action) => actionRow(app, action, () => app.closePanel()))}</div>`
      : nothing,
  )}</div>`;
}

/** Tells the stage what the cards cover, so that fit and follow keep the cells in the clear. */
function reportInsets(app: App): void {
  const box = (selector: string): DOMRect | undefined => document.querySelector(selector)?.getBoundingClientRect();
  const panel = box(".panel");
  const beside = panel && panel.left > innerWidth / 4;
  const lowest = Math.min(box(".bottom")?.top ?? innerHeight, panel && !beside ? panel.top : innerHeight);
  const insets = {
    top: Math.round(box(".top")?.bottom ?? 0),
    right: beside ? Math.round(innerWidth - panel.left) : 0,
    bottom: Math.round(Math.min(innerHeight - lowest, innerHeight * 0.62)),
    left: 0,
  };
  if (JSON.stringify(insets) !== JSON.stringify(app.stage.state.options.insets)) app.stage.set({ insets });
}

export function drawPage(app: App): void {
  const { panel } = app;
  const topButtons = app.actions.filter((action) => action.place?.startsWith("top"));
  render(
    html`<header class="top">
        <div class="identity">
          <div class="card strip">${app.renderSlot("title")}</div>
          ${app.renderSlot("readout")}
        </div>
        <nav class="card strip" aria-label=${t("menu")}>
          ${topButtons.map(({ id, place }) => actionButton(app, id, place === "top" ? "icon-button labelled" : "icon-button wide-only"))}
          ${actionButton(app, "menu")}
        </nav>
      </header>
      <div class="middle">
        <div class="side">${panel ? keyed(panel, renderPanel(app, panel)) : nothing}</div>
        <section class="stage-area" aria-label=${t("controls")}>
          <div class="corners">
            <div class="cursor">${app.renderSlot("cursor")}</div>
            <div class="card strip view" role="group" aria-label=${t("view")}>${app.renderSlot("view")}</div>
          </div>
          <div class="bottom">
            <div class="card strip bar">${app.renderSlot("transport")}<span class="divider"></span>${app.renderSlot("tools")}</div>
            ${app.renderSlot("dock")}
          </div>
        </section>
        ${app.toasts.render()}
      </div>`,
    document.getElementById("chrome") as HTMLElement,
  );
}

/** The menu, Esc, and the behaviour that all cards share. */
export function setUpLayout(app: App): void {
  app.addPanel({ id: "menu", title: () => t("menu"), icon: Menu, group: "app", render: () => renderMenu(app) });
  app.addActions({
    id: "close-panel",
    title: () => t("close"),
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
  const observer = new ResizeObserver(() => reportInsets(app));
  for (const element of document.querySelectorAll(".top, .bottom, .side, .stage-area")) observer.observe(element);
}
