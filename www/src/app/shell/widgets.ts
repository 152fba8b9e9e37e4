/** The parts that bars, panels and dialogs are made of. Their looks are in `styles/`. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { createElement, type IconNode } from "lucide";
import { type Action, isEnabled, keyCaps } from "./actions.ts";
import { exactCount, shortCount } from "./numbers.ts";

/** Whatever Lit can render. */
export type Content = unknown;

/** What a button needs of the app. */
interface Actions {
  action(id: string): Action | undefined;
  run(id: string): void;
}

export function icon(shape: IconNode): Content {
  return guard([shape], () => createElement(shape, { class: "icon", "aria-hidden": "true" }));
}

export function actionIcon({ icon: shape }: Action): Content {
  return shape ? icon(typeof shape === "function" ? shape() : shape) : html`<span class="icon"></span>`;
}

export function keyHint(key: string | undefined): Content {
  return key ? html`<span class="keys">${keyCaps(key).map((cap) => html`<kbd>${cap}</kbd>`)}</span>` : nothing;
}

export function iconButton(shape: IconNode, title: string, click: () => void): TemplateResult {
  return html`<button type="button" class="icon-button" aria-label=${title} title=${title} @click=${click}>${icon(shape)}</button>`;
}

/**
 * An action's button: its icon alone, or with `classes` such as `button` or `button primary`, its title too.
 * A disabled one stays focusable, so that the keyboard does not lose its place.
 */
export function actionButton(app: Actions, id: string, classes = "icon-button"): Content {
  const action = app.action(id);
  if (!action) return nothing;
  const title = action.title();
  const key = action.keys?.[0];
  return html`<button
    type="button"
    class=${classes}
    data-action=${id}
    aria-label=${title}
    title=${key ? `${title} (${keyCaps(key).join("+")})` : title}
    aria-pressed=${action.active?.() ?? nothing}
    aria-disabled=${isEnabled(action) ? nothing : "true"}
    @click=${() => app.run(id)}
  >${action.icon ? actionIcon(action) : nothing}<span class="label">${title}</span></button>`;
}

/** An action as a line of a menu, with its key. `before` runs first, to close the menu. */
export function actionRow(app: Actions, action: Action, before?: () => void): TemplateResult {
  const click = (): void => {
    before?.();
    app.run(action.id);
  };
  return html`<button
    type="button"
    class="menu-row"
    data-action=${action.id}
    aria-pressed=${action.active?.() ?? nothing}
    aria-disabled=${isEnabled(action) ? nothing : "true"}
    @click=${click}
  >${actionIcon(action)}<span class="grow">${action.title()}</span><span aria-hidden="true">${keyHint(action.keys?.[0])}</span></button>`;
}

/** How much room a flyout has depends on the cards under it, which no style sheet can know. */
function limitHeight({ currentTarget }: Event): void {
  const body = (currentTarget as Element).lastElementChild as HTMLElement;
  body.style.setProperty("--room", `${body.getBoundingClientRect().bottom}px`);
}

/** A button in a bar that opens a small card above it. A click elsewhere, Esc or choosing a menu row closes it. */
export function flyout(title: string, face: Content, content: Content, active = false): TemplateResult {
  return html`<details class="flyout" @toggle=${limitHeight}>
    <summary class="icon-button" aria-label=${title} title=${title} ?data-active=${active}>${face}</summary>
    <div class="card flyout-body">${content}</div>
  </details>`;
}

/** A count that stays readable at any size. When it is shortened, a hover or a tap gives every digit. */
export function count(value: bigint): Content {
  const short = shortCount(value);
  const exact = exactCount(value);
  if (short === exact) return exact;
  const toggle = (event: Event): unknown => (event.currentTarget as Element).classList.toggle("exact");
  return html`<button type="button" class="count" title=${exact} @click=${toggle}><span>${short}</span><span>${exact}</span></button>`;
}

/** Names and values, in two columns. */
export function facts(rows: readonly (readonly [name: string, value: Content])[]): TemplateResult {
  return html`<dl class="facts">${rows.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/** A control under its label. Bind an input with `.value=`, which leaves typing alone until the value changes. */
export function field(label: string, control: Content, hint?: string): TemplateResult {
  return html`<div class="field">
    <label><span>${label}</span>${control}</label>${hint ? html`<p class="hint">${hint}</p>` : nothing}
  </div>`;
}

export function toggle(label: string, on: boolean, change: (on: boolean) => void): TemplateResult {
  return html`<label class="toggle">
    <span>${label}</span><input type="checkbox" role="switch" .checked=${live(on)} @change=${() => change(!on)} />
  </label>`;
}

type Choices<Value> = readonly (readonly [value: Value, label: string])[];

/** Two to four short choices, side by side. */
export function segmented<Value>(
  label: string,
  choices: Choices<Value>,
  chosen: Value,
  change: (value: Value) => void,
): TemplateResult {
  return html`<fieldset class="field">
    <legend>${label}</legend>
    <div class="segmented">${choices.map(
      ([value, text]) => html`<label class="choice">
        <input type="radio" name=${label} .checked=${live(value === chosen)} @change=${() => change(value)} /><span>${text}</span>
      </label>`,
    )}</div>
  </fieldset>`;
}

/** A longer list of choices, to be wrapped in a `field`. */
export function select<Value>(choices: Choices<Value>, chosen: Value, change: (value: Value) => void): TemplateResult {
  const choose = (event: Event): void => {
    const picked = choices[(event.target as HTMLSelectElement).selectedIndex];
    if (picked) change(picked[0]);
  };
  return html`<select @change=${choose}>${choices.map(([value, text]) => html`<option .selected=${value === chosen}>${text}</option>`)}</select>`;
}

/** The text in the field that fired an event. */
export function textOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}
