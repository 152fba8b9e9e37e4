/** Opens a search's soup in the universe: at its start, or where and when an object appears in it. */

import type { Rect } from "../../published.ts";
import type { Search } from "../../search/search.ts";
import { outlineOf } from "../explain/sighting.ts";
import type { App } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { t } from "./panel-strings.ts";

/** The cells that are shown on each side of an object. */
const SURROUNDINGS = 24n;

export class Visitor {
  /** Counts the choices, of which only the latest is followed through. */
  #choice = 0;
  #removeOutline: (() => void) | undefined;

  constructor(private readonly app: App) {}

  /** Plays a soup from its start. */
  async watch(search: Search, soup: string): Promise<void> {
    if (await this.#open(search, soup, ++this.#choice)) await this.app.life.play();
  }

  async meet(search: Search, soup: string, apgcode: string, name: string): Promise<void> {
    const { app } = this;
    const choice = ++this.#choice;
    const [generation = 0n, x = 0n, y = 0n, width, height] = Array.from(
      (await search.debut(soup, apgcode)) ?? [],
      BigInt,
    );
    if (!(await this.#open(search, soup, choice))) return;
    await app.life.goTo(generation);
    if (choice !== this.#choice) return;
    if (width && height) this.#pointOut({ x, y, width, height }, generation);
    else app.stage.fit();
    const work = app.status?.work;
    const replay = (): Promise<void> => app.life.goTo(0n).then(() => app.life.play());
    app.toast(t("appears", { name, generation: exactCount(generation) }), {
      offer: { title: t("fromStart"), run: () => void app.attempt(replay) },
      holds: () => app.status?.work === work,
    });
  }

  async #open(search: Search, soup: string, choice: number): Promise<boolean> {
    const { app } = this;
    if (choice !== this.#choice) return false;
    this.#removeOutline?.();
    // On a phone the panel would hide what was opened.
    if (matchMedia("(max-width: 720px)").matches) app.closePanel();
    await app.life.pause();
    const opened = await app.open(`#N ${t("soupName", { name: soup })}\n${search.soup(soup)}`);
    return opened && choice === this.#choice;
  }

  /** The outline shows whenever this work is at that generation, until it is edited. */
  #pointOut(box: Rect, generation: bigint): void {
    const { app } = this;
    const [x, y, both] = [box.x - SURROUNDINGS, box.y - SURROUNDINGS, 2n * SURROUNDINGS];
    app.stage.fit({ x, y, width: box.width + both, height: box.height + both });
    const { work, edit } = app.status ?? {};
    this.#removeOutline = app.stage.addLayer((context, { camera, frame, theme }) => {
      if (frame?.generation !== generation || app.status?.work !== work || app.status?.edit !== edit) return;
      const outline = outlineOf(camera, box);
      Object.assign(context, { strokeStyle: theme.accent, lineWidth: 2, lineJoin: "round" });
      context.strokeRect(outline.x, outline.y, outline.width, outline.height);
    });
  }
}
