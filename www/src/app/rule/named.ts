/** The rules that have names, in families, and the search among them. */

import NAMES from "../../../../src/model/rule/names.json";
import PRESETS from "../../../../src/model/rule/presets.json";
import { language } from "../shell/i18n.ts";
import { joined, plain } from "../shell/search.ts";
import { about, CHINESE_NAMES, familyName } from "./picker-strings.ts";

export type Family = keyof typeof familyName.table;

export interface Named {
  readonly name: string;
  /** Its canonical spelling. */
  readonly rule: string;
  readonly family: Family;
}

const { synonyms: SYNONYMS, ...FAMILIES } = NAMES;
const MARKED = ["LifeHistory", "LifeSuper", "LifeInvestigator"];

export const NAMED: readonly Named[] = [
  ...Object.entries(PRESETS).map(
    ([name, rule]): Named => ({ name, rule, family: /[a-z]/.test(rule) ? "isotropic" : "lifeLike" }),
  ),
  ...MARKED.map((name): Named => ({ name, rule: name, family: "marked" })),
  ...Object.entries(FAMILIES).flatMap(([family, rules]) =>
    Object.entries(rules).map(([name, rule]): Named => ({ name, rule, family: family as Family })),
  ),
];

function chineseOf(name: string): string | undefined {
  return Object.hasOwn(CHINESE_NAMES, name) ? CHINESE_NAMES[name] : undefined;
}

/** A rule's name in the page's language. */
export function titleOf(name: string): string {
  return (language() !== "en" && chineseOf(name)) || name;
}

/** A typed rule as the engine knows it: by its English name, and without the wide signs of a Chinese keyboard. */
export function inEnglish(text: string): string {
  const english = (body: string): string =>
    Object.entries(CHINESE_NAMES).find(([, chinese]) => joined(chinese) === joined(body))?.[0] ?? body;
  return text
    .normalize("NFKC")
    .replaceAll("、", "/")
    .replaceAll("。", ".")
    .replace(/^[^:]+/, english);
}

/** Its line of description in both languages, if it is a favourite. */
export function aboutOf({ name, family }: Named): keyof typeof about.table | undefined {
  return family !== "yours" && Object.hasOwn(about.table, name) ? (name as keyof typeof about.table) : undefined;
}

export function inFamily(all: readonly Named[], family: Family): Named[] {
  if (family !== "favourites") return all.filter((named) => named.family === family);
  return Object.keys(about.table).flatMap((name) => all.filter((named) => aboutOf(named) === name));
}

/** The rules that match, the closest names first. Other names, spellings, families and descriptions count too. */
export function search(all: readonly Named[], query: string): Named[] {
  const [wanted, words] = [joined(query), plain(query).trim().split(" ")];
  const meant = Object.entries(SYNONYMS).flatMap(([name, rule]) => (joined(name).includes(wanted) ? [rule] : []));
  const rank = (named: Named): number => {
    const [name, favourite] = [joined(named.name), aboutOf(named)];
    const chinese = joined(chineseOf(named.name) ?? "");
    if ([name, chinese, joined(named.rule)].includes(wanted)) return 0;
    if (name.startsWith(wanted)) return 1;
    if (name.includes(wanted) || chinese.includes(wanted) || meant.includes(named.rule)) return 2;
    const all = plain(
      [named.name, named.rule, ...familyName.table[named.family], ...(favourite ? about.table[favourite] : [])].join(
        " ",
      ),
    );
    // Chinese has no spaces, so it matches anywhere.
    return words.every((word) => all.includes(/\p{Script=Han}/u.test(word) ? word : ` ${word}`)) ? 3 : -1;
  };
  const ranks = all.map(rank);
  return [0, 1, 2, 3].flatMap((level) => all.filter((_, index) => ranks[index] === level));
}
