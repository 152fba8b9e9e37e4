/** Short messages that come and go without taking the focus. */

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { CircleAlert, Info, TriangleAlert, X } from "lucide";
import { t } from "./strings.ts";
import { icon, iconButton } from "./widgets.ts";

export interface ToastOptions {
  readonly level?: "info" | "warning" | "error";
  /** A button that dismisses the message and does something about it. */
  readonly offer?: { readonly title: string; readonly run: () => void };
  /** Stays until it is dismissed. */
  readonly sticky?: boolean;
  /** It goes as soon as this is false. */
  readonly holds?: () => boolean;
}

interface Toast extends ToastOptions {
  readonly text: string;
}

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };
const MOST_SHOWN = 3;

export class Toasts {
  private shown: Toast[] = [];

  constructor(private readonly refresh: () => void) {}

  show(text: string, options: ToastOptions): void {
    const toast = { ...options, text };
    const all = [...this.shown.filter((other) => other.text !== text), toast];
    this.shown = all.filter(({ sticky }, place) => sticky || place >= all.length - MOST_SHOWN);
    this.refresh();
    const brief = (options.level ?? "info") === "info" && !options.offer;
    if (!options.sticky) this.expire(toast, (brief ? 3000 : 10_000) + text.length * 50);
  }

  /** Takes down the errors and warnings, once what they were about is gone. */
  clearProblems(): void {
    this.shown = this.shown.filter(({ level = "info", sticky }) => sticky || level === "info");
    this.refresh();
  }

  render(): TemplateResult {
    this.shown = this.shown.filter(({ holds }) => holds?.() ?? true);
    return html`<section class="toasts" aria-label=${t("messages")} aria-live="polite">
      ${repeat(
        this.shown,
        (toast) => toast,
        (toast) => this.renderOne(toast),
      )}
    </section>`;
  }

  private renderOne(toast: Toast): TemplateResult {
    const { level = "info", offer, text } = toast;
    const accept = (): void => {
      this.dismiss(toast);
      offer?.run();
    };
    return html`<div class="card toast ${level}" role=${level === "error" ? "alert" : nothing}>
      ${icon(ICONS[level])}
      <p>${text}</p>
      ${offer ? html`<button type="button" class="button" @click=${accept}>${offer.title}</button>` : nothing}
      ${iconButton(X, t("dismiss"), () => this.dismiss(toast))}
    </div>`;
  }

  private expire(toast: Toast, milliseconds: number): void {
    setTimeout(() => {
      // Somebody who is reading a message, or reaching for its button, keeps it.
      if (document.querySelector(".toast:hover, .toast:focus-within")) this.expire(toast, 2000);
      else this.dismiss(toast);
    }, milliseconds);
  }

  private dismiss(toast: Toast): void {
    this.shown = this.shown.filter((other) => other !== toast);
    this.refresh();
  }
}
