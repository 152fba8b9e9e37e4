/** The menus of the editor's bars. */

import { html, nothing } from "lit";
import type { App } from "../shell/app.ts";
import { actionRow, type Content } from "../shell/widgets.ts";

/** Rows for the actions with these ids, with a line between the groups. */
export function menuRows(app: App, ...groups: (readonly string[])[]): Content {
  const row = (id: string): Content => {
    const action = app.action(id);
    return action ? actionRow(app, action) : nothing;
  };
  return groups.map((ids) => html`<div class="editor-menu">${ids.map(row)}</div>`);
}
