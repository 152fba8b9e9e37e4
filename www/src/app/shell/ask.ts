/** Small forms in a dialog. */

import { html, nothing } from "lit";
import type { App } from "./app.ts";
import { messageOf } from "./problems.ts";
import { type Content, field } from "./widgets.ts";

interface Question {
  readonly title: () => string;
  readonly fields: () => Content;
  /** The buttons' titles by name. The last is the main one, which Enter presses. */
  readonly buttons: () => Record<string, string>;
  /** The form closes as soon as this is false. */
  readonly holds?: () => boolean;
  /** Gets the text of each named field. If it throws, the message is shown and the form stays open. */
  readonly submit: (values: (name: string) => string, button: string) => unknown;
}

/** A field whose text is selected when it gets the focus, ready to be typed over. */
export function textField(name: string, label: string, value: string, hint?: string): Content {
  const selectAll = (event: Event): void => (event.target as HTMLInputElement).select();
  return field(
    label,
    html`<input name=${name} value=${value} autofocus autocomplete="off" spellcheck="false" @focus=${selectAll} />`,
    hint,
  );
}

export function ask(app: App, question: Question): Promise<void> {
  let problem = "";
  const submit = async (event: SubmitEvent, close: () => void): Promise<void> => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    try {
      await question.submit(
        (name) => String(data.get(name) ?? "").trim(),
        (event.submitter as HTMLButtonElement).value,
      );
      close();
      app.focusUniverse();
    } catch (error) {
      problem = messageOf(error);
      app.refresh();
    }
  };
  // Enter presses a form's first button, so the main one comes first and the row is reversed.
  const buttons = (): Content =>
    Object.entries(question.buttons())
      .reverse()
      .map(
        ([name, title], index) =>
          html`<button class="button ${index ? "" : "primary"}" value=${name}>${title}</button>`,
      );
  return app.dialog({
    title: () => question.title().replace("…", ""),
    render(close): Content {
      if (question.holds?.() === false) queueMicrotask(close);
      return html`<form class="stack" @submit=${(event: SubmitEvent) => submit(event, close)}>
      ${question.fields()}
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <div class="row answers">${buttons()}</div>
    </form>`;
    },
  });
}
