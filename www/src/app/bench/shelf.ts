/** The shelf: parts that a person has kept, ready to be pasted in any work. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { Trash2 } from "lucide";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { ask, textField } from "../shell/ask.ts";
import { actionButton, type Content, iconButton } from "../shell/widgets.ts";
import { t } from "./bench-strings.ts";
import { partPicture } from "./pictures.ts";
import { discard, type KeptPart, keep, keptParts, newId } from "./store.ts";
import { t as shared } from "./strings.ts";

const LONGEST_NAME = 60;

export class Shelf {
  private parts = keptParts();

  /** `show` opens the panel at the shelf. */
  constructor(
    private readonly app: App,
    private readonly show: () => void,
  ) {
    addEventListener("storage", () => this.reread());
  }

  private reread(): void {
    this.parts = keptParts();
    this.app.refresh();
  }

  /** Asks for a name, and keeps the RLE file `text` under it. */
  add(text: string): Promise<void> {
    const { app } = this;
    const pasted = /^#N (.+)/m.exec(editorOf(app).paste.text ?? "")?.[1];
    const suggestion = pasted ?? t("numbered", { number: this.parts.length + 1 });
    return ask(app, {
      title: () => shared("keep"),
      fields: () => textField("name", t("name"), suggestion),
      buttons: () => ({ keep: t("keep") }),
      submit: (values): void => {
        const name = [...(values("name") || suggestion)].slice(0, LONGEST_NAME).join("");
        keep({ id: newId(), name, text });
        this.reread();
        const offer = { title: t("showShelf"), run: this.show };
        app.toast(t("kept", { name }), { offer });
      },
    });
  }

  private async take({ name, text }: KeptPart): Promise<void> {
    const { app } = this;
    await editorOf(app).paste.start(`#N ${name}\n${text}`);
    // On a phone the panel would hide where it goes.
    if (matchMedia("(max-width: 720px)").matches) app.closePanel();
    app.focusUniverse();
  }

  private remove(part: KeptPart): void {
    const { app } = this;
    discard(part);
    this.reread();
    const putBack = (): void => {
      keep(part);
      this.reread();
    };
    app.toast(t("removed", { name: part.name }), { offer: { title: t("undo"), run: () => void app.attempt(putBack) } });
  }

  render(): Content {
    const { app, parts } = this;
    const tile = (part: KeptPart): Content => html`<li>
      <button type="button" class="tile" @click=${() => app.attempt(() => this.take(part))}>${partPicture(app, part.text)}<b>${part.name}</b></button>
      ${iconButton(Trash2, t("remove", { name: part.name }), () => app.attempt(() => this.remove(part)))}
    </li>`;
    return html`${actionButton(app, "keep-part", "button")}
      ${parts.length ? html`<ul class="tiles kept-parts">${repeat(parts, ({ id }) => id, tile)}</ul>` : nothing}
      ${parts.length ? nothing : html`<p class="hint">${t("emptyShelf")} ${t("moreParts")}</p>`}`;
  }
}
