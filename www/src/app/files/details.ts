/** The pattern's name in the corner, and the panel in which its name, author and comments are read and edited. */

import { html, nothing, svg } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { NotebookPen } from "lucide";
import type { App } from "../shell/app.ts";
import { type Content, field, textOf } from "../shell/widgets.ts";
import { t } from "./strings.ts";

const GLIDER = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
] as const;
const LOGO = html`<svg class="logo" viewBox="0 0 20 20" aria-hidden="true">
  ${GLIDER.map(([x, y]) => svg`<rect x=${x * 7} y=${y * 7} width="6" height="6" rx="1.6" />`)}
</svg>`;

function renderTitle(app: App): Content {
  const title = app.name ? `${app.title} · Boundless` : "Boundless";
  if (document.title !== title) document.title = title;
  return html`<h1 class="unseen">Boundless</h1>
    <button type="button" class="icon-button pattern-name" title=${t("details")} aria-pressed=${app.panel?.id === "details"} @click=${() => app.run("details")}>
      ${LOGO}<span class="ellipsis">${app.title}</span>
    </button>`;
}

export function details(app: App): void {
  const { drafts } = app.work;
  drafts.writesTo("name", (name) => ({ name }));
  drafts.writesTo("author", (author) => ({ author }));
  drafts.writesTo("comments", (text) => ({ comments: text ? text.split("\n") : [] }));

  const render = (): Content => {
    if (!app.status) return nothing;
    const { notes, fileName, work } = app.status;
    const text = (name: string, saved: string): unknown => live(drafts.get(name) ?? saved);
    const type = (event: Event): void => drafts.set((event.target as HTMLInputElement).name, textOf(event));
    const commit = (): unknown => app.attempt(() => drafts.commit());
    // New fields for each work, so that the browser's own undo cannot bring one work's text into another.
    return keyed(
      work,
      html`<div class="stack" @input=${type} @change=${commit}>
        ${field(t("name"), html`<input name="name" autocomplete="off" .value=${text("name", notes.name)} placeholder=${fileName} />`)}
        ${field(t("author"), html`<input name="author" .value=${text("author", notes.author)} />`)}
        ${field(t("comments"), html`<textarea name="comments" rows="9" .value=${text("comments", notes.comments.join("\n"))}></textarea>`)}
      </div>`,
    );
  };

  app.addPanel({ id: "details", group: "file", title: () => t("details"), icon: NotebookPen, render });
  app.addTo("title", () => renderTitle(app));
}
