/**
 * Tells an element's story, which is its work's stored tags and then its child tags. Load this with `import()`, so
 * that a plain embed does not download it.
 */

import { Dyes } from "./dyes.ts";
import { FigurePart } from "./figures/index.ts";
import { OwnPalette } from "./palette.ts";
import type { Part, Setting } from "./part.ts";
import { Scenes } from "./scenes/index.ts";
import { Opener } from "./script/index.ts";
import { childTags, storedTags } from "./tags.ts";

export class Teller {
  readonly scenes: Scenes;
  readonly #parts: readonly Part[];
  #story = "";

  constructor(private readonly setting: Setting) {
    this.scenes = new Scenes(setting);
    this.#parts = [new FigurePart(setting), new Dyes(setting), new OwnPalette(setting), this.scenes];
    new Opener(setting);
    const changes = { childList: true, attributes: true, characterData: true, subtree: true };
    new MutationObserver((records) => {
      if (records.some(({ type, target }) => type !== "attributes" || target !== setting.element)) this.#read();
    }).observe(setting.element, changes);
    setting.stage.on("change", ({ status }) => {
      if ((status?.notes.story ?? "") !== this.#story) this.#read();
    });
    this.#read();
  }

  #read(): void {
    const { stage, element } = this.setting;
    this.#story = stage.state.status?.notes.story ?? "";
    const tags = [...storedTags({ story: this.#story }), ...childTags(element)];
    for (const part of this.#parts) part.take(tags);
  }
}
