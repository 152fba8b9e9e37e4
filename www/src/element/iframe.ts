/**
 * `embed.html`: one element that fills its frame. The address's query gives its attributes, and a
 * share link's fragment can give its pattern.
 */

import { decodeLink, openLink } from "../link/index.ts";
import { frameLink } from "../link/sight.ts";
import { prefersReducedMotion } from "../view/watch.ts";
import { ATTRIBUTE_NAMES, parseAttributes } from "./attributes.ts";
import { defineElement, stageOf } from "./element.ts";

defineElement(location.href);

const query = new URLSearchParams(location.search);
document.documentElement.lang = query.get("lang") ?? navigator.language;

const life = document.createElement("boundless-life");
Object.assign(life.style, { position: "fixed", inset: "0", height: "100%", minHeight: "0" });
life.toggleAttribute("data-whole-page", true);
for (const name of ATTRIBUTE_NAMES) {
  const value = query.get(name);
  if (value !== null) life.setAttribute(name, value);
}
life.textContent = query.get("text");
document.body.append(life);

/** Where the query and the link both speak, the query wins. */
async function followLink(): Promise<void> {
  const link = await decodeLink(location.hash);
  if (!link) return;
  const asked = parseAttributes(
    (name) => query.get(name),
    () => {},
  );
  if (!query.has("marks")) life.toggleAttribute("marks", !!link.marks);
  if (link.colors && !query.has("colors")) life.setAttribute("colors", link.colors);
  const generation = asked.generation ?? link.generation;
  await openLink(life, { ...link, generation, view: asked.area ? undefined : link.view });
  if (asked.zoom) life.view = { zoom: asked.zoom };
  else if (!asked.area) await frameLink(stageOf(life), link);
  const loop = asked.loop ? undefined : link.loop;
  stageOf(life).set({
    home: loop?.start ?? generation ?? null,
    loop: loop?.length ?? asked.loop,
  });
  stageOf(life).director.follow(query.has("follow") ? asked.follow : !!link.follow);
  if (link.speed && !query.has("speed")) stageOf(life).set({ speed: link.speed });
  if ((link.playing || asked.autoplay) && !prefersReducedMotion()) await life.play();
}

stageOf(life).attempt(followLink());
addEventListener("hashchange", () => stageOf(life).attempt(followLink()));
