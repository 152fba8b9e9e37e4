// The pattern library, from the same data in library/ that the command embeds.
//
// Everything is loaded by import(), so nothing is downloaded until it is needed, it is found beside
// the script on any origin, and the single-file build holds it all.

export type Category =
  | "still-life"
  | "oscillator"
  | "spaceship"
  | "gun"
  | "puffer"
  | "methuselah"
  | "growth"
  | "eater"
  | "reflector"
  | "conduit"
  | "showpiece"
  | "other-rule"
  | "generations"
  | "marks"
  | "long-range"
  | "tiling"
  | "ant"
  | "machine";

/** One pattern. A small one has `cells`; a big one has `file` and `preview`. */
export interface Entry {
  name: string;
  title: { en: string; zh: string };
  about: { en: string; zh: string };
  category: Category;
  discoverer?: string;
  year?: number;
  rule: string;
  kind?: "still-life" | "oscillator" | "spaceship" | "gun" | "puffer" | "dies" | "settles";
  period?: number;
  /** Such as "c/4 diagonal". */
  speed?: string;
  lifespan?: number;
  /** An RLE file with no comments. */
  cells?: string;
  file?: string;
  /** A scaled-down picture, as RLE. */
  preview?: string;
}

const bigFiles = import.meta.glob<string>("../../../library/big/*", {
  query: "?raw",
  import: "default",
});

/** The patterns of two-state rules. They are apart, so that an embed of one downloads no others. */
export async function loadTwoStateCatalog(): Promise<Entry[]> {
  return (await import("../../../library/catalog.json")).default as Entry[];
}

/** Every pattern, in the gallery's order. */
export async function loadCatalog(): Promise<Entry[]> {
  const [plain, others] = await Promise.all([loadTwoStateCatalog(), import("../../../library/states.json")]);
  return [...plain, ...(others.default as Entry[])];
}

/** The named pattern as an RLE or macrocell file, or undefined if the library has no such name. */
export async function patternText(name: string, language: "en" | "zh" = "en"): Promise<string | undefined> {
  const isNamed = (entry: Entry): boolean => entry.name === name.toLowerCase();
  const entry = (await loadTwoStateCatalog()).find(isNamed) ?? (await loadCatalog()).find(isNamed);
  if (!entry) return undefined;
  const { title, discoverer, year, about, cells } = entry;
  const credit = discoverer ? `#O ${discoverer}${year ? `, ${year}` : ""}\n` : "";
  const notes = `#N ${title[language]}\n${credit}#C ${about[language]}\n`;
  const file = (await bigFiles[`../../../library/big/${entry.file}`]?.()) ?? `${cells}\n`;
  // A macrocell file must keep its first line first.
  return file.startsWith("[") ? file.replace("\n", () => `\n${notes}`) : notes + file;
}
