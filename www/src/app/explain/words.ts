/** Names and figures of patterns, in the page's language. */

import { type Entry, loadTwoStateCatalog } from "../../library/index.ts";
import type { Species } from "../../sim/findings.ts";
import { language } from "../shell/i18n.ts";
import { kindName, objectName, t } from "./strings.ts";

let catalog: readonly Entry[] = [];

/** The language, as the library's catalog calls it. */
export function tongue(): "en" | "zh" {
  return language() === "en" ? "en" : "zh";
}

/** Fetches the objects' names, if the page's language needs that. They stay English if it fails. */
export async function learnNames(): Promise<void> {
  if (tongue() !== "en" && !catalog.length) catalog = await loadTwoStateCatalog().catch(() => []);
}

/** An object's common name, or else its kind. */
export function speciesName({ name, speed, period }: Pick<Species, "name" | "speed" | "period">): string {
  if (!name) return kindName(speed ? "spaceship" : period > 1n ? "oscillator" : "still-life");
  if (name in objectName.table) return objectName(name as keyof typeof objectName.table);
  const entry = catalog.find(({ title }) => title.en.toLowerCase() === name.toLowerCase());
  return entry?.title[tongue()] ?? name.charAt(0).toUpperCase() + name.slice(1);
}

/** Translates a speed such as "c/4 diagonal". */
export function speedText(speed: string): string {
  const [figure = "", direction] = speed.split(" ");
  return t(direction as "orthogonal" | "diagonal" | "oblique", { speed: figure });
}

/** Such as "c/4 diagonal" and "period 4". A still life has neither. */
export function motion({ period, speed }: { period?: number | bigint; speed?: string | null }): string[] {
  return [speed ? speedText(speed) : "", period && period > 1 ? t("periodOf", { period }) : ""].filter(Boolean);
}
