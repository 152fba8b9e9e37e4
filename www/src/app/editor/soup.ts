/** Random cells: a new soup in one click, or a fill with a chosen density and seed. */

import { html, nothing } from "lit";
import { Dices, SprayCan } from "lucide";
import { failure } from "../../problems/problem.ts";
import type { Rect } from "../../sim/types.ts";
import type { Soup } from "../../sim/worker/requests/editing.ts";
import type { App } from "../shell/app.ts";
import { ask, textField } from "../shell/ask.ts";
import { parseCount } from "../shell/numbers.ts";
import { editorOf } from "./editor.ts";
import { sizeText } from "./rects.ts";
import { t } from "./strings.ts";

const USUAL_SIDE = 128n;
const USUAL_PERCENT = 37.5;
/** A bounded grid is filled to its edges, up to this side. */
const LARGEST_GRID_SIDE = 2048n;

function randomSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 1e6));
}

/** Centred as a bounded grid is, so that a soup of the grid's size covers it. */
function centred(width: bigint, height: bigint): Rect {
  return { x: -width / 2n, y: -height / 2n, width, height };
}

function usualRect(app: App): Rect {
  const side = (grid = 0n): bigint => (grid === 0n ? USUAL_SIDE : grid < LARGEST_GRID_SIDE ? grid : LARGEST_GRID_SIDE);
  return centred(side(app.status?.grid?.width), side(app.status?.grid?.height));
}

async function newSoup(app: App, soup: Soup): Promise<void> {
  const percent = Number((soup.density * 100).toPrecision(12));
  const comment = t("soupRecipe", { size: sizeText(soup.rect), percent, seed: soup.seed });
  await app.stage.request("newSoup", { ...soup, name: t("soupName"), comment });
  app.stage.fit(soup.rect);
}

export function addSoups(app: App): void {
  const editor = editorOf(app);
  /** The dialog offers the last recipe again, so that a soup that turned out well can be repeated. */
  let last = { percent: USUAL_PERCENT, seed: randomSeed() };

  const submit = async (values: (name: string) => string): Promise<void> => {
    const [percent, seed] = [Number(values("density").replace("%", "") || Number.NaN), parseCount(values("seed"))];
    if (!(percent >= 0 && percent <= 100)) throw failure("typed-density");
    if (seed === undefined || seed >= 2n ** 64n) throw failure("typed-seed");
    last = { percent, seed };
    const recipe = { density: percent / 100, seed };
    if (editor.selection)
      return editor.withSelection((rect) => app.stage.request("fillSelection", { ...recipe, rect }));
    const [width, height] = [parseCount(values("width")), parseCount(values("height"))];
    if (!width || !height) throw failure("typed-size");
    await newSoup(app, { ...recipe, rect: centred(width, height) });
  };
  const fill = (): Promise<void> => {
    const [{ selection }, { width, height }, { percent, seed }] = [editor, usualRect(app), last];
    return ask(app, {
      title: () => t("randomFill"),
      fields:
        () => html`<p class="hint">${selection ? t("fillsSelection", { size: sizeText(selection) }) : t("replacesPattern")}</p>
        <div class="row">${textField("density", t("density"), String(percent))}${textField("seed", t("seed"), String(seed))}</div>
        ${selection ? nothing : html`<div class="row">${textField("width", t("width"), String(width))}${textField("height", t("height"), String(height))}</div>`}`,
      buttons: () => ({ fill: t("fill") }),
      // Without its selection, the same button would replace the whole pattern.
      holds: () => !selection || editor.selection !== null,
      submit,
    });
  };

  app.addActions(
    {
      id: "new-soup",
      group: "file",
      title: () => t("newSoup"),
      icon: Dices,
      keys: ["S"],
      place: "top-wide",
      run: () => {
        last = { percent: USUAL_PERCENT, seed: randomSeed() };
        return newSoup(app, { rect: usualRect(app), density: last.percent / 100, seed: last.seed });
      },
    },
    { id: "random-fill", group: "edit", title: () => t("randomFill"), icon: SprayCan, keys: ["Shift+S"], run: fill },
  );
}
