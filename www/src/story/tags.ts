/** Figures and scenes as they are written and stored, before anything is made of them. `docs/stories.md` lists them. */

import { flag } from "../element/attributes.ts";
import type { Notes } from "../sim/types.ts";

/** `<life-label x="1">in</life-label>` is `{kind: "label", x: "1", text: "in"}`. Any value may be nonsense. */
export type Tag = Readonly<Record<string, string | undefined>> & { readonly kind: string };

const PREFIX = "life-";
/** Blogs curl quotes either way, and turn one that follows a digit into a prime. */
const OPENING = /^[“”„‘’‚″′«»]/;
const CLOSING = /[“”‘’″′«»]\/?$/;

/** The tags that are kept with a work. */
export function storedTags({ story }: Pick<Notes, "story">): Tag[] {
  return story === "" ? [] : JSON.parse(story);
}

/** What to put in a work's notes for it to have these tags. */
export function asNotes(tags: readonly Tag[]): Pick<Notes, "story"> {
  return { story: JSON.stringify(tags) };
}

/** Whether a tag has a flag, which is read as the element's are. */
export function isOn(value: string | undefined): boolean {
  return flag(value ?? "off");
}

/** An attribute that is given as undefined or empty is taken away. */
export function amended(tag: Tag, changes: Readonly<Record<string, string | undefined>>): Tag {
  const kept = Object.entries({ ...tag, ...changes }).filter(([name, value]) => value || !(name in changes));
  return Object.fromEntries(kept) as Tag;
}

/**
 * Attributes as their author meant them. To HTML a curled quote is no quote, so `x=“24”` keeps its quotes, and
 * `points=“1,2 3,4”` becomes two attributes, of which the second is named `3,4”`.
 */
export function uncurled(attributes: Iterable<{ name: string; value: string }>): Record<string, string> {
  const found = new Map<string, string>();
  let unclosed: string | null = null;
  for (const { name, value } of attributes) {
    const continued: string | null = value === "" ? unclosed : null;
    const text: string = continued === null ? value : `${found.get(continued)} ${name}`;
    found.set(continued ?? name, text);
    unclosed = OPENING.test(text) && !CLOSING.test(text.slice(1)) ? (continued ?? name) : null;
  }
  const bare = (text: string): string => (OPENING.test(text) ? text.slice(1).replace(CLOSING, "") : text);
  return Object.fromEntries(Array.from(found, ([name, text]) => [name, bare(text)]));
}

function isTag(node: Node): boolean {
  return node.nodeName.toLowerCase().startsWith(PREFIX);
}

/** HTML does not let `<life-label … />` close itself, so the tags after it may be inside it. */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (node.nodeName === "BR") return "\n";
  return Array.from(node.childNodes, (child) => (isTag(child) ? "" : textOf(child))).join("");
}

/** The tags inside an element, at any depth. */
export function childTags(element: Element): Tag[] {
  return Array.from(element.querySelectorAll("*"))
    .filter(isTag)
    .map((tag) => ({
      ...uncurled(tag.attributes),
      kind: tag.localName.slice(PREFIX.length),
      text: textOf(tag).trim(),
    }));
}
