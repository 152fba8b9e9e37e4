/** Every problem's sentence in every language. An embed fetches this when it first has a problem to word. */

import { type English, en } from "./en.ts";
import type { Language } from "./essentials.ts";
import { zh } from "./zh.ts";

export const CATALOGUE: Record<Language, Record<keyof English, string>> = { en, zh };
