/** Reads the element's attributes. A missing or invalid one gives its default. */

import { DEFAULT_SETTINGS, ENGINE_CHOICES } from "../sim/settings.ts";
import { COLOURINGS } from "../view/colouring.ts";
import { parseCount } from "./format.ts";

/** WebAssembly addresses 4 GiB, and needs some of it for files and frames. */
const MOST_MEMORY_MIB = 3072;

function oneOf<const Value extends string>(...values: Value[]): (text: string) => Value | null {
  return (text) => values.find((value) => value === text.toLowerCase()) ?? null;
}

export function positive(text: string): number | null {
  const value = Number(parseCount(text) ?? text);
  return value > 0 && value < Infinity ? value : null;
}

/** As in HTML, presence means true; but templates that write "false" are taken at their word. */
export function flag(text: string): boolean {
  return !/^(false|off)$/i.test(text);
}

/** `x,y,width,height`. It stays text, so that `!==` tells a change. */
function area(text: string): string | null {
  return /^(-?\d+\s*,\s*){2}[1-9]\d*\s*,\s*[1-9]\d*$/.test(text) ? text : null;
}

function attribute<Value, const Default>(parse: (text: string) => Value | null, fallback: Default) {
  return { parse, fallback };
}

const text = attribute((value) => value, null);

const ATTRIBUTES = {
  pattern: text,
  src: text,
  rule: text,
  rules: text,
  marks: attribute(flag, false),
  story: attribute(flag, false),
  alt: text,
  // `embed.html` takes this from its address, so it must never be a script.
  app: attribute((value) => (/^(https?:|\/|[^:]*$)/i.test(value) ? value : null), null),
  generation: attribute(parseCount, null),
  area: attribute(area, null),
  zoom: attribute(positive, null),
  follow: attribute(flag, false),
  loop: attribute((value) => (value === "" ? ("settled" as const) : parseCount(value) || null), null),
  autoplay: attribute(flag, false),
  speed: attribute((value) => oneOf("max")(value) ?? positive(value), DEFAULT_SETTINGS.speed),
  controls: attribute((value) => oneOf("none", "minimal", "full")(value || "full"), "minimal"),
  editable: attribute(flag, false),
  theme: attribute(oneOf("auto", "light", "dark", "contrast"), "auto"),
  grid: attribute(flag, false),
  colors: attribute(oneOf(...COLOURINGS), "plain"),
  engine: attribute(oneOf(...ENGINE_CHOICES), "auto"),
  "max-memory": attribute((value) => Math.min(positive(value) ?? 0, MOST_MEMORY_MIB) || null, null),
};

export type AttributeName = keyof typeof ATTRIBUTES;
export type Attributes = {
  readonly [Name in AttributeName]:
    | NonNullable<ReturnType<(typeof ATTRIBUTES)[Name]["parse"]>>
    | (typeof ATTRIBUTES)[Name]["fallback"];
};

export const ATTRIBUTE_NAMES = Object.keys(ATTRIBUTES) as AttributeName[];

/** An editor may curl the quotes round a value, and HTML then reads them as part of it. */
export function uncurled(value: string): string {
  return value.replace(/^[“”„](.*)[“”″]$/, "$1");
}

/** `read` gives an attribute's text, and `invalid` hears of each one that makes no sense. */
export function parseAttributes(
  read: (name: AttributeName) => string | null,
  invalid: (name: AttributeName, value: string) => void,
): Attributes {
  const entries = ATTRIBUTE_NAMES.map((name) => {
    const { parse, fallback } = ATTRIBUTES[name];
    const written = read(name);
    const value = written === null ? null : parse(uncurled(written).trim());
    if (written !== null && value === null) invalid(name, written);
    return [name, value ?? fallback];
  });
  return Object.fromEntries(entries);
}
