/** Random cells: a new soup in one click, or a fill with a chosen density and seed. */

import { html, nothing } from "lit";
import { Dices, SprayCan } from "lucide";
import type { RuleInfo } from "#wasm/boundless.js";
import { failure } from "../../problems/problem.ts";
import type { Rect } from "../../sim/types.ts";
import type { Soup } from "../../sim/worker/requests/editing.ts";
import { Camera, clamp } from "../../view/camera.ts";
import { latticeOf } from "../../view/lattice.ts";
import type { App } from "../shell/app.ts";
import { ask, textField } from "../shell/ask.ts";
import { parseCount } from "../shell/numbers.ts";
import { stateTitle } from "../states/words.ts";
import { editorOf } from "./editor.ts";
import { sizeText } from "./rects.ts";
import { t } from "./strings.ts";

/** A soup fills the window with about so many cells, as far as these CSS pixels a cell allow. */
const USUAL_CELLS = 60_000;
const ZOOMS = [3, 6] as const;
/** A bounded grid is filled to its edges, up to this side. */
const LARGEST_GRID_SIDE = 2048n;

function randomSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 1e6));
}

/** Centred as a bounded grid is, so that a soup of the grid's size covers it. */
function centred(width: bigint, height: bigint): Rect {
  return { x: -width / 2n, y: -height / 2n, width, height };
}

/** The camera with which a new soup is seen. */
function soupCamera({ stage }: App, lattice = stage.state.camera.lattice): Camera {
  const { screen, width, height } = stage.state.camera;
  const zoom = clamp(Math.round(Math.sqrt((width * height) / USUAL_CELLS)), ...ZOOMS);
  return Camera.at({ x: 0n, y: 0n, zoom }, screen, lattice);
}

/** A bounded grid, or else what the window shows. */
function usualRect(camera: Camera, grid: Pick<Rect, "width" | "height"> | null | undefined): Rect {
  const side = (name: "width" | "height"): bigint =>
    grid?.[name] ? clamp(grid[name], 1n, LARGEST_GRID_SIDE) : (camera.visible[name] + 3n) & -2n;
  return centred(side("width"), side("height"));
}

async function newSoup(app: App, soup: Soup, rule?: string): Promise<void> {
  const percent = Number((soup.density * 100).toPrecision(12));
  const recipe = t("soupRecipe", { size: sizeText(soup.rect), percent, seed: soup.seed });
  const comment = soup.state === undefined ? recipe : `${recipe} ${t("inState", { state: soup.state })}`;
  await app.stage.request("newSoup", { ...soup, name: t("soupName"), comment, rule });
  const [camera, grid] = [soupCamera(app), app.status?.grid];
  const { width, height } = usualRect(camera, null);
  if (!grid && soup.rect.width === width && soup.rect.height === height) app.stage.look(camera);
  else app.stage.fit(soup.rect);
}

/** A long range needs a denser soup than Life does, or it dies at once. */
function usualPercent(family: RuleInfo["family"] | undefined): number {
  return family === "range" ? 50 : 37.5;
}

/** Starts a new work with a soup in another rule. */
export function soupIn(app: App, { parts, family, lattice }: RuleInfo): Promise<void> {
  const camera = soupCamera(app, latticeOf({ lattice, originPointsUp: false }));
  const rect = usualRect(camera, { width: BigInt(parts.width), height: BigInt(parts.height) });
  return newSoup(app, { rect, density: usualPercent(family) / 100, seed: randomSeed() }, parts.whole);
}

export function addSoups(app: App): void {
  const editor = editorOf(app);
  /** The dialog offers the last recipe again, so that a soup that turned out well can be repeated. */
  let last = { percent: usualPercent("binary"), seed: randomSeed() };

  const usual = (): Rect => usualRect(soupCamera(app), app.status?.grid);

  const submit = async (values: (name: string) => string): Promise<void> => {
    const [percent, seed] = [Number(values("density").replace("%", "") || Number.NaN), parseCount(values("seed"))];
    if (!(percent >= 0 && percent <= 100)) throw failure("typed-density");
    if (seed === undefined || seed >= 2n ** 64n) throw failure("typed-seed");
    last = { percent, seed };
    const recipe = { density: percent / 100, seed, state: values("state") ? Number(values("state")) : undefined };
    if (editor.selection)
      return editor.withSelection((rect) => app.stage.request("fillSelection", { ...recipe, rect }));
    const [width, height] = [parseCount(values("width")), parseCount(values("height"))];
    if (!width || !height) throw failure("typed-size");
    await newSoup(app, { ...recipe, rect: centred(width, height) });
  };
  const fill = (): Promise<void> => {
    const [{ selection }, { width, height }, { percent, seed }] = [editor, usual(), last];
    const [states, { pen }] = [app.status?.states ?? 2, app.stage.state.options];
    return ask(app, {
      title: () => t("randomFill"),
      fields:
        () => html`<p class="hint">${selection ? t("fillsSelection", { size: sizeText(selection) }) : t("replacesPattern")}</p>
        <div class="row">${textField("density", t("density"), String(percent))}${textField("seed", t("seed"), String(seed))}</div>
        ${selection ? nothing : html`<div class="row">${textField("width", t("width"), String(width))}${textField("height", t("height"), String(height))}</div>`}
        ${states > 2 ? html`<label class="toggle"><span>${t("onlyState", { state: stateTitle(app, pen) })}</span><input type="checkbox" role="switch" name="state" value=${pen} ?checked=${pen !== 1} /></label>` : nothing}`,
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
        last = { percent: usualPercent(app.stage.state.look?.family), seed: randomSeed() };
        return newSoup(app, { rect: usual(), density: last.percent / 100, seed: last.seed });
      },
    },
    { id: "random-fill", group: "edit", title: () => t("randomFill"), icon: SprayCan, keys: ["Shift+S"], run: fill },
  );
}
