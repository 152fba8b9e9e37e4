/** Figures and scenes as they are written and stored, before anything is made of them. `docs/stories.md` lists them. */

import type { Notes } from "../sim/types.ts";

/** `<life-label x="1">in</life-label>` is `{kind: "label", x: "1", text: "in"}`. Any value may be nonsense. */
export type Tag = Readonly<Record<string, string | undefined>> & { readonly kind: string };

const PREFIX = "life-";

/** The tags that are kept with a work. */
export function storedTags({ story }: Pick<Notes, "story">): Tag[] {
  return story === "" ? [] : JSON.parse(story);
}

/** What to put in a work's notes for it to have these tags. */
export function asNotes(tags: readonly Tag[]): Pick<Notes, "story"> {
  return { story: JSON.stringify(tags) };
}

/** The tags inside an element. */
export function childTags(element: Element): Tag[] {
  return Array.from(element.querySelectorAll("*"))
    .filter(({ localName }) => localName.startsWith(PREFIX))
    .map(({ localName, attributes, textContent }) => ({
      ...Object.fromEntries(Array.from(attributes, ({ name, value }) => [name, value])),
      kind: localName.slice(PREFIX.length),
      text: (textContent ?? "").trim(),
    }));
}
