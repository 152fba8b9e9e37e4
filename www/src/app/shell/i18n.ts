/**
 * The page's words. Each feature has a `strings.ts` that gives every string in English and Simplified Chinese, side by
 * side, so one cannot be added without the other. The root element's `lang` says which is in use.
 */

export type Language = "en" | "zh-CN";

/** English, then Chinese. `{name}` marks a place for a value. */
type Strings = Record<string, readonly [english: string, chinese: string]>;

interface Translator<Table extends Strings> {
  (key: keyof Table, values?: Record<string, string | number | bigint>): string;
  readonly table: Table;
}

export function language(): Language {
  return document.documentElement.lang === "zh-CN" ? "zh-CN" : "en";
}

/** The first of the browser's languages that the page speaks. */
export function preferredLanguage(wanted: readonly string[]): Language {
  return /^zh\b/i.test(wanted.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "") ? "zh-CN" : "en";
}

/** Call the result while rendering, never at load time, so that a change of language reaches it. */
export function defineStrings<Table extends Strings>(table: Table): Translator<Table> {
  const translate = (key: keyof Table, values: Record<string, string | number | bigint> = {}): string => {
    const [english, chinese] = table[key] as Strings[string];
    return (language() === "en" ? english : chinese).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
  };
  return Object.assign(translate, { table });
}
