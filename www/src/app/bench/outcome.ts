/** An outcome in words. */

import type { Outcome, Species } from "../../sim/findings.ts";
import { speciesName } from "../explain/words.ts";
import { language } from "../shell/i18n.ts";
import { exactCount, shortCount } from "../shell/numbers.ts";
import { t } from "./bench-strings.ts";

const MOST_NAMED = 3;

/** A name of several words, or with an awkward ending, is multiplied instead. */
function plural(name: string): string {
  if (name === "loaf") return "loaves";
  return /^[a-z]+[^\Wsfxhy]$/.test(name) ? `${name}s` : `× ${name}`;
}

function phrase(species: Species): string {
  const count = exactCount(species.count);
  if (language() !== "en") return t("several", { count, name: speciesName(species) });
  const name = species.name ?? speciesName(species).toLowerCase();
  if (species.count > 1) return t("several", { count, name: plural(name) });
  return t(/^[aeiou]/i.test(name) ? "an" : "a", { name });
}

/** Chinese leaves a space before a figure. */
function spaced(text: string): string {
  return text.replace(/(\p{Script=Han})(\d)/gu, "$1 $2");
}

export function objectCount(rows: readonly Species[]): number {
  return rows.reduce((sum, { count }) => sum + count, 0);
}

/** Such as "a block and 2 gliders". */
function made({ identity: { kind, census }, untouched, population, cutsStream }: Outcome): string {
  if (cutsStream) return t("cutsStream");
  if (kind === "gun" || kind === "puffer" || kind === "unknown") return t(kind);
  if (kind === "dies") return t("nothing");
  if (!census) return population ? t("cells", { count: shortCount(population) }) : t("nothingNew");
  const { rows, unidentified } = census;
  const named = rows.length > MOST_NAMED ? rows.slice(0, MOST_NAMED - 1) : rows;
  const phrases = named.map(phrase);
  if (named !== rows) phrases.push(t("more", { count: exactCount(objectCount(rows) - objectCount(named)) }));
  if (unidentified) phrases.push(t("cells", { count: exactCount(unidentified) }));
  if (!phrases.length) return t(untouched ? "nothingNew" : "nothing");
  return spaced(new Intl.ListFormat(language() === "en" ? "en-GB" : "zh-CN").format(phrases));
}

/** Where the part uses up all else, as in a synthesis, that goes without saying. */
export function remains(outcome: Outcome): string {
  const { untouched, destroyed } = outcome;
  return untouched && destroyed ? t("destroyed", { objects: made(outcome), count: destroyed }) : made(outcome);
}

/** Such as "Leaves a block, at generation 23". */
export function outcomeText(outcome: Outcome, now: bigint): string {
  const { settlesAt } = outcome.identity;
  if (settlesAt === null) return remains(outcome);
  if (settlesAt === now && outcome.identity.kind !== "dies") return t("misses");
  return spaced(t("leaves", { objects: remains(outcome), generation: shortCount(settlesAt) }));
}
