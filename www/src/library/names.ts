/** The names of the Life Lexicon's rarer objects, which the engine's module leaves out. */

let lexicon: Promise<Map<string, string>> | undefined;

/** Each name, by its apgcode. */
export async function loadLexicon(): Promise<Map<string, string>> {
  const { default: table } = await import("../../../src/studio/analysis/census/lexicon.txt?raw");
  return new Map(Array.from(table.matchAll(/^(\S+) (.+)$/gm), ([, apgcode = "", name = ""]) => [apgcode, name]));
}

/** Names those of the rows that the Lexicon knows. If it cannot be fetched they stay as they are, until the next time. */
export async function nameObjects(
  rows: readonly { readonly apgcode: string; name: string | null }[] = [],
): Promise<void> {
  const unnamed = rows.filter(({ name }) => !name);
  if (!unnamed.length) return;
  lexicon ??= loadLexicon();
  const names = await lexicon.catch(() => {
    lexicon = undefined;
  });
  for (const row of unnamed) row.name = names?.get(row.apgcode) ?? null;
}
