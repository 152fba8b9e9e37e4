/** How works and versions are described. */

import { html } from "lit";
import type { Head, Version } from "../../sim/vault/records.ts";
import { language } from "../shell/i18n.ts";
import { shortCount } from "../shell/numbers.ts";
import { t as shell } from "../shell/strings.ts";
import type { Content } from "../shell/widgets.ts";
import { t } from "./gallery-strings.ts";

export function titleOf(head: Head): string {
  return (head.title ?? head.name) || shell("untitled");
}

export function summaryOf({ generation, population }: Version): Content {
  return html`<span class="hint">${t("generation", { count: shortCount(generation) })} </span>
    <span class="hint">${t("population", { count: shortCount(population) })}</span>`;
}

export function countVersions(count: number): string {
  return count === 1 ? t("oneVersion") : t("manyVersions", { count });
}

/** A time, or a stretch of time, with as much of the date as differs from today's. */
export function when(from: number, to = from): string {
  const [now, date] = [new Date(), new Date(from)];
  const format = new Intl.DateTimeFormat(language(), {
    year: date.getFullYear() === now.getFullYear() ? undefined : "numeric",
    ...(date.toDateString() !== now.toDateString() && { month: "short", day: "numeric" }),
    hour: "numeric",
    minute: "2-digit",
  });
  return format.formatRange(from, to);
}
