/** Modal dialogs. The browser's own element traps the focus, closes on Esc and gives the focus back. */

import { html, render } from "lit";
import { X } from "lucide";
import { catchBack } from "./back.ts";
import { rescueFocus } from "./focus.ts";
import { t } from "./strings.ts";
import { type Content, iconButton } from "./widgets.ts";

export interface DialogOptions {
  readonly title: () => string;
  /** Called again on every refresh. An element with `autofocus` gets the focus. */
  readonly render: (close: () => void) => Content;
  /** `wide` is for two columns. */
  readonly class?: string;
}

export class Dialog {
  readonly closed: Promise<void>;
  private readonly element = document.createElement("dialog");

  constructor(private readonly options: DialogOptions) {
    const { element } = this;
    element.className = `card ${options.class ?? ""}`;
    this.closed = new Promise((resolve) => element.addEventListener("close", () => resolve(element.remove())));
    element.addEventListener("close", rescueFocus);
    // The content fills the element, so only a press on the backdrop has the element itself as its target.
    element.addEventListener("mousedown", ({ target }) => target === element && element.close());
    document.body.append(element);
    this.render();
    element.showModal();
    catchBack();
    if (!element.querySelector("[autofocus]")) element.querySelector<HTMLElement>(".sheet-body")?.focus();
  }

  render(): void {
    const close = (): void => this.element.close();
    const title = this.options.title();
    this.element.setAttribute("aria-label", title);
    render(
      html`<div class="sheet-head"><h2>${title}</h2>${iconButton(X, t("close"), close)}</div>
        <div class="sheet-body" tabindex="-1">${this.options.render(close)}</div>`,
      this.element,
    );
  }
}
