/** The HTML that puts a pattern in somebody else's page. */

/** The element's attributes, in the order in which they are written. An empty value is a flag. */
export type Attributes = readonly (readonly [name: string, value: string])[];

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function tag(name: string, attributes: Attributes, text = ""): string {
  const written = attributes.map(([key, value]) =>
    value ? ` ${key}="${escaped(value).replaceAll('"', "&quot;")}"` : ` ${key}`,
  );
  return `<${name}${written.join("")}>${text && `\n${escaped(text.trimEnd())}\n`}</${name}>`;
}

/** `base` is the address of the folder that the app is served from. */
export function scriptSnippet(base: string, attributes: Attributes, text: string): string {
  const script = tag("script", [
    ["type", "module"],
    ["src", `${base}boundless-life.js`],
  ]);
  return `${script}\n${tag("boundless-life", attributes, text)}`;
}

export function iframeSnippet(base: string, attributes: Attributes, fragment: string, title: string): string {
  const query = attributes.map(([key, value]) => (value ? `${key}=${encodeURIComponent(value)}` : key)).join("&");
  return tag("iframe", [
    ["src", `${base}embed.html${query && `?${query}`}${fragment && `#${fragment}`}`],
    ["title", title],
    ["loading", "lazy"],
    ["style", "width: 100%; aspect-ratio: 16 / 10; border: 0"],
  ]);
}
