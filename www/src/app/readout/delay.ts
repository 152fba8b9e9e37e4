/** Shows that a long edit or file is under way, and that other commands are waiting. A jump has its own card. */

import { html, nothing } from "lit";
import type { App } from "../shell/app.ts";
import type { Content } from "../shell/widgets.ts";
import { t } from "./strings.ts";

const SLOW_START_MS = 1000;

/** For a wait that cannot be given up. */
export function waitingCard(text: string): Content {
  return html`<div class="card jump" role="status"><p>${text}</p><progress aria-label=${text}></progress></div>`;
}

/** On a slow line the page is drawn seconds before its engine has come. */
export function showSlowStart(app: App): void {
  let isSlow = false;
  setTimeout(() => {
    isSlow = true;
    app.refresh();
  }, SLOW_START_MS);
  app.addTo("dock", () => (isSlow && app.resuming && !app.status ? waitingCard(t("starting")) : nothing));
}

export function renderDelay(app: App): Content {
  const { delay, jump } = app.stage.state;
  if (!delay || (jump && !delay.holdsUpOthers)) return nothing;
  if (jump) return html`<p class="card jump hint" role="status">${t("waitsForJump")}</p>`;
  if (app.resuming && app.status?.revision === 0) return waitingCard(t("resuming"));
  const title = t(delay.holdsUpOthers ? "workingFirst" : "working");
  return html`<div class="card jump row" role="status">
    <div class="grow"><p class="ellipsis">${title}</p><progress aria-label=${title}></progress></div>
    <button type="button" class="button" @click=${() => app.attempt(() => app.stage.request("giveUp", null))}>${t("giveUp")}</button>
  </div>`;
}
