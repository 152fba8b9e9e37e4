/** Comparing what a person types with names. */

/** Lower case, without accents or punctuation, and with a space before each word. */
export function plain(text: string): string {
  return ` ${text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")}`.replace(/[^\p{L}\p{N}/]+/gu, " ");
}

/** The same without spaces, since people differ on where a name has those and hyphens. */
export function joined(text: string): string {
  return plain(text).replaceAll(" ", "");
}
