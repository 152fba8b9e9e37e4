/** The command palette: every action, found by typing. */

import { html, nothing } from "lit";
import { LibraryBig } from "lucide";
import { patternCalled } from "../files/named.ts";
import { type Action, isEnabled } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { isComposing } from "../shell/keyboard.ts";
import { t as shell } from "../shell/strings.ts";
import { actionIcon, type Content, keyHint, textOf } from "../shell/widgets.ts";
import { alsoCalled, t } from "./strings.ts";

function otherWords({ id }: Action): readonly string[] {
  return id in alsoCalled.table ? alsoCalled.table[id as keyof typeof alsoCalled.table] : [];
}

/** The actions that hold every word: usable ones first, and of those, the ones whose title is closest to the query. */
function search(actions: readonly Action[], query: string): Action[] {
  const wanted = query.normalize("NFKC").trim().toLowerCase();
  const holdsAll = (...texts: string[]): boolean =>
    wanted.split(/\s+/).every((word) => texts.some((text) => text.toLowerCase().includes(word)));
  const rank = (action: Action): number => {
    const title = action.title().toLowerCase();
    const distance = title.startsWith(wanted) ? 0 : holdsAll(title) ? 1 : 2;
    return isEnabled(action) ? distance : 3 + distance;
  };
  return actions
    .filter((action) => !action.keysOnly && action.id !== "palette")
    .filter((action) => holdsAll(action.title(), action.id, shell(action.group), ...otherWords(action)))
    .sort((a, b) => rank(a) - rank(b));
}

/** An action that opens the pattern which the query names, if it names one. */
async function opener(app: App, query: string): Promise<Action | undefined> {
  const named = await patternCalled(query).catch(() => undefined);
  if (!named) return undefined;
  const title = (): string => t("openNamed", { name: named.title });
  return { id: "open-named", group: "file", title, icon: LibraryBig, run: async () => app.open(await named.text()) };
}

export async function openPalette(app: App): Promise<void> {
  let found = search(app.actions, "");
  let index = 0;
  let chosen: Action | undefined;

  const render = (close: () => void): Content => {
    const choose = (action: Action | undefined): void => {
      if (!action || !isEnabled(action)) return;
      chosen = action;
      close();
    };
    const type = (event: Event): void => {
      const commands = search(app.actions, textOf(event));
      found = commands;
      void opener(app, textOf(event)).then((action) => {
        if (action && found === commands) found = [...commands, action];
        app.refresh();
      });
      index = 0;
      document.getElementById("commands")?.scrollTo(0, 0);
    };
    const press = (event: KeyboardEvent): void => {
      const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (isComposing(event) || (!move && event.key !== "Enter")) return;
      event.preventDefault();
      if (!move) choose(found[index]);
      index = (index + (move ?? 0) + found.length) % Math.max(1, found.length);
      document.getElementById(`command-${index}`)?.scrollIntoView({ block: "nearest" });
      app.refresh();
    };
    const option = (action: Action, at: number): Content => html`<div
      id="command-${at}"
      class="menu-row"
      role="option"
      aria-selected=${at === index}
      aria-disabled=${!isEnabled(action)}
      @click=${() => choose(action)}
    >${actionIcon(action)}<span class="grow">${action.title()}</span>${keyHint(action.keys?.[0])}</div>`;

    return html`<input
        autofocus
        autocomplete="off"
        role="combobox"
        aria-controls="commands"
        aria-expanded=${found.length > 0}
        aria-activedescendant=${found.length ? `command-${index}` : nothing}
        aria-label=${t("search")}
        placeholder=${t("search")}
        @input=${type}
        @keydown=${press}
      />
      <div id="commands" class="menu" role="listbox" aria-label=${t("palette")} ?hidden=${!found.length}>${found.map(option)}</div>
      ${found.length ? nothing : html`<p class="hint" role="status">${t("noMatch")}</p>`}`;
  };

  // The action runs once the focus is back, since it may move the focus itself.
  await app.dialog({ title: () => t("palette"), class: "palette", render });
  if (chosen && isEnabled(chosen)) void app.attempt(() => chosen?.run());
}
