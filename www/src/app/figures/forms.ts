/** The dialogs for a label's text, and for the generations and zooms in which a figure shows. */

import { html, nothing } from "lit";
import { positive } from "../../element/attributes.ts";
import { parseCount } from "../../element/format.ts";
import { failure } from "../../problems/problem.ts";
import { type Figure, LONGEST_TEXT } from "../../story/figures/read.ts";
import { amended, storedTags, type Tag } from "../../story/tags.ts";
import { ask, textField } from "../shell/ask.ts";
import { type Content, field, textOf } from "../shell/widgets.ts";
import type { Board } from "./board.ts";
import { isPlain, isTint, keyOf, startingAt } from "./edits.ts";
import { t } from "./strings.ts";

/** Asks for the text of a label that is there, or of one that is not yet. */
export async function askText(board: Board, tag: Tag): Promise<void> {
  const { app, generation } = board;
  const { status, work } = app;
  if (!status) return;
  const old = tag.text ? tag : null;
  const place = old && !isPlain(old) ? storedTags(status.notes).findIndex((own) => keyOf(own) === keyOf(old)) : -1;
  const draft = place < 0 ? `label ${tag.x} ${tag.y}` : `figure ${place}`;
  const input = (): Content =>
    tag.text?.includes("\n")
      ? field(t("text"), html`<textarea name="text" rows="4" autofocus .value=${tag.text}></textarea>`)
      : textField("text", t("text"), tag.text ?? "");
  await ask(app, {
    title: () => t(old ? "editLabel" : "addLabel"),
    fields: () => html`<div @input=${(event: Event) => work.drafts.set(draft, textOf(event))}>${input()}</div>`,
    buttons: () => ({ ...(old && { remove: t("remove") }), save: t("save") }),
    holds: () => app.status?.work === status.work,
    async submit(values, button): Promise<void> {
      const text = button === "remove" ? "" : values("text");
      if ([...text].length > LONGEST_TEXT) throw failure("label-too-long", { count: LONGEST_TEXT });
      if (old || text) await board.put(old, text ? { ...tag, text } : null, old ? board.placedAt : generation);
    },
  });
  work.drafts.drop(draft);
}

/** The two ends of a range, of which either may be left open. */
function range<Value extends bigint | number>(
  texts: string[],
  parse: (text: string) => Value | null,
): (Value | null)[] {
  const [low = null, high = null] = texts.map((text) => {
    const value = text ? parse(text) : null;
    if (text && value === null) throw failure("figure-limit", { text });
    return value;
  });
  if (low !== null && high !== null && low > high) throw failure("figure-range", { low: `${low}`, high: `${high}` });
  return [low, high];
}

export function askWhen(board: Board, { tag }: Figure): Promise<void> {
  const { app } = board;
  const work = app.status?.work;
  const limit = (name: "from" | "until" | "min-zoom" | "max-zoom", now: () => string): Content => {
    const fill = ({ target }: Event): void => {
      const input = (target as Element).parentElement?.querySelector("input");
      if (input) input.value = now();
    };
    const input = html`<input name=${name} value=${tag[name] ?? ""} placeholder=${t("any")} inputmode="decimal" autocomplete="off" />`;
    return html`<div class="row figure-limit">
      ${field(t(name), input)}<button type="button" class="button" @click=${fill}>${t(`${name}-now`)}</button>
    </div>`;
  };
  const generation = (): string => `${board.generation}`;
  /** Rounded outwards, so that the figure shows at the present zoom. */
  const zoom = (side: number) => (): string => {
    const { zoom } = app.stage.state.camera;
    return `${Number(zoom.toPrecision(3)) === zoom ? zoom : Number((zoom * (1 + side / 100)).toPrecision(3))}`;
  };
  const zooms = (): Content =>
    html`${limit("min-zoom", zoom(-1))}${limit("max-zoom", zoom(1))}<p class="hint">${t("zoomHint")}</p>`;
  return ask(app, {
    title: () => t("when"),
    fields: () => html`${limit("from", generation)}${limit("until", generation)}${isTint(tag) ? nothing : zooms()}`,
    buttons: () => ({ save: t("save") }),
    holds: () => app.status?.work === work,
    submit(values): Promise<void> {
      const [from = null, until] = range([values("from"), values("until")], parseCount);
      const [least, most] = range([values("min-zoom"), values("max-zoom")], positive);
      const limits = { until: until?.toString(), "min-zoom": least?.toString(), "max-zoom": most?.toString() };
      return board.change((figure) => amended(startingAt(figure, from), limits));
    },
  });
}
