/** `embed.html`: one element that fills its frame, with the address's query as its attributes. */

import { ATTRIBUTE_NAMES } from "./attributes.ts";
import { defineElement } from "./element.ts";

defineElement();

const query = new URLSearchParams(location.search);
document.documentElement.lang = query.get("lang") ?? navigator.language;

const life = document.createElement("boundless-life");
Object.assign(life.style, { position: "fixed", inset: "0", height: "100%", minHeight: "0" });
for (const name of ATTRIBUTE_NAMES) {
  const value = query.get(name);
  if (value !== null) life.setAttribute(name, value);
}
life.textContent = query.get("text");
document.body.append(life);
