/**
 * The code that puts a pattern in somebody else's page. It is at once HTML, Markdown, MDX and JSX, so:
 *
 * - The opening tag has a line to itself and no line is blank, which makes one block of HTML in Markdown.
 * - Every line of the pattern ends in `<br />`, because JSX joins lines.
 * - Cells are between backticks, which the reader of files skips. MDX would take `$` for maths and `*` for emphasis.
 * - The pattern is inside `<code>`, where typographers and maths scripts change nothing.
 * - No attribute is `style`, which JSX does not take as text.
 */

import type { Tag } from "../../story/tags.ts";

/** The element's attributes, in the order in which they are written. An empty value is a flag. */
export type Attributes = readonly (readonly [name: string, value: string])[];

/** What goes between the element's tags. */
export interface Children {
  /** A pattern file, or nothing. */
  readonly pattern: string;
  readonly tags: readonly Tag[];
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const entity = (letter: string): string => ENTITIES[letter] ?? `&#${letter.codePointAt(0)};`;

/** All that one of those languages could read as markup. */
const MARKUP = /[&<>"{}$*`~\\|]|(?<![^\W_])_|_(?![^\W_])|(?<=-)-|\](?=[([])/g;
/** What starts a heading, a list or a rule, if it starts a line. */
const BLOCK = /^(?:#(?=#*(?:\s|$))|[-+=]|\d(?=\d*[.)]\s))/;
const CELLS = /^[\da-z]*[.*$!][\da-z.*$!]*$/i;

/** Tags may have come from a stranger's link, and must not bring a script, a style or a name into the page. */
const NAME = /^[a-z][a-z\d-]*$/;
const RESERVED = /^(on|data-|aria-)|^(kind|text|style|class|id|is|slot|key|ref|children|popover)$/;
/** A script's tags are written in its place. */
const UNWRITTEN = ["script"];

function escaped(text: string): string {
  return text.replace(MARKUP, entity);
}

function opening(name: string, attributes: Attributes): string {
  const written = attributes.map(([key, value]) =>
    // React 18 would make a bare `loop` say "true", which is not a number.
    value || key === "loop" ? ` ${key}="${value.replace(/[&<>"{}\r\n]/g, entity)}"` : ` ${key}`,
  );
  return `<${name}${written.join("")}>`;
}

function patternLines(pattern: string): string[] {
  const lines = pattern.split(/\r\n?|\n/).map((line) => line.trim());
  const written = lines
    .filter(Boolean)
    .map((line) => (CELLS.test(line) ? `\`${line}\`` : escaped(line).replace(BLOCK, entity)));
  return written.length > 0 ? ["<code hidden>", ...written.map((line) => `  ${line}<br />`), "</code>"] : [];
}

function tagLine(tag: Tag): string {
  const fields = Object.entries(tag).filter(([name]) => NAME.test(name) && !RESERVED.test(name));
  const attributes = fields.map(([name, value = ""]) => [name, value] as const);
  const text = escaped(tag.text ?? "").replace(/\r\n?|\n/g, "<br />");
  return `${opening(`life-${tag.kind}`, attributes)}${text}</life-${tag.kind}>`;
}

/** Without scripts, a label's text would stand beside the picture that already has it. */
function unread(tag: Tag): Tag {
  return tag.kind === "label" ? { ...tag, hidden: "" } : tag;
}

/** The element alone. `fallback` is markup for browsers that run no scripts. */
export function elementSnippet(attributes: Attributes, { pattern, tags }: Children, fallback = ""): string {
  const written = tags.filter(({ kind = "" }) => NAME.test(kind) && !UNWRITTEN.includes(kind));
  const lines = [
    ...patternLines(pattern),
    ...written.map((tag) => tagLine(fallback ? unread(tag) : tag)),
    ...(fallback ? [fallback] : []),
  ];
  const inside = lines.map((line) => `\n  ${line}`).join("");
  return `${opening("boundless-life", attributes)}${inside && `${inside}\n`}</boundless-life>`;
}

/** `base` is the address of the folder that the app is served from. */
export function scriptSnippet(base: string, element: string): string {
  const address = `${base}boundless-life.js`;
  const usual: Attributes = [
    ["type", "module"],
    ["src", address],
  ];
  // JSX needs quotes, and once they are curled the usual tag does nothing. This value then falls apart into attributes.
  const spare: Attributes = [["data-if-quotes-are-curled", ` type=module src=${address} `]];
  return [...[usual, spare].map((attributes) => `${opening("script", attributes)}</script>`), element].join("\n");
}

export function iframeSnippet(base: string, attributes: Attributes, fragment: string, title: string): string {
  const query = attributes.map(([key, value]) => (value ? `${key}=${encodeURIComponent(value)}` : key)).join("&");
  const own: Attributes = [
    ["src", `${base}embed.html${query && `?${query}`}${fragment && `#${fragment}`}`],
    ["title", title],
    ["loading", "lazy"],
    ["width", "100%"],
    ["height", "400"],
    ["frameBorder", "0"],
  ];
  return `${opening("iframe", own)}</iframe>`;
}
