/** The pattern's name in the corner, and the panel in which its name, author and comments are read and edited. */

import { html, nothing, svg } from "lit";
import { NotebookPen } from "lucide";
import type { Notes } from "../../sim/types.ts";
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
  // Fields can be left faster than the worker answers, so each change waits for the notes that the last one gave.
  let saved: Promise<unknown> = Promise.resolve();
  const change = (changed: Partial<Notes>): void => {
    saved = saved.then(() =>
      app.attempt(() => app.status && app.stage.request("setNotes", { ...app.status.notes, ...changed })),
    );
  };

  const render = (): Content => {
    if (!app.status) return nothing;
    const { name, author, comments } = app.status.notes;
    const changeComments = (event: Event): void => change({ comments: textOf(event) ? textOf(event).split("\n") : [] });
    return [
      field(
        t("name"),
        html`<input .value=${name} placeholder=${app.fileName} @change=${(event: Event) => change({ name: textOf(event) })} />`,
      ),
      field(
        t("author"),
        html`<input .value=${author} @change=${(event: Event) => change({ author: textOf(event) })} />`,
      ),
      field(
        t("comments"),
        html`<textarea rows="9" .value=${comments.join("\n")} @change=${changeComments}></textarea>`,
      ),
    ];
  };

  app.addPanel({ id: "details", group: "file", title: () => t("details"), icon: NotebookPen, render });
  app.addTo("title", () => renderTitle(app));
}
