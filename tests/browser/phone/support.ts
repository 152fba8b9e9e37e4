// Phones of three shapes, and what their owners can see. Nothing here moves the camera.

import type { Page } from "playwright-core";
import { fingers, frames } from "../support/embed.ts";
import { expect, PHONE } from "../support/harness.ts";

export const UPRIGHT = PHONE;
export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };
export const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

/** The box round what is painted in the cells' colour, in CSS pixels; null if there is none. */
export function painted(page: Page) {
  return page.evaluate(() => {
    const canvas = universe.shadowRoot.querySelector("canvas");
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let index = 0; index < width * height; index++) {
      if (data[4 * index] > 160 || data[4 * index + 3] === 0) continue;
      const [x, y] = [index % width, Math.floor(index / width)];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    }
    const ratio = width / innerWidth;
    return right ? { left: left / ratio, top: top / ratio, right: right / ratio, bottom: bottom / ratio } : null;
  });
}

/** The classes of the cards that lie over a box, and "edge" if it touches the window's. */
export function covering(page: Page, box) {
  return page.evaluate((box) => {
    const over = [...document.querySelectorAll(".card")].filter((card) => {
      const { left, top, right, bottom } = card.getBoundingClientRect();
      const meets = left < box.right && box.left < right && top < box.bottom && box.top < bottom;
      return meets && card.checkVisibility({ visibilityProperty: true });
    });
    const inside = box.left > 0 && box.top > 0 && box.right < innerWidth && box.bottom < innerHeight;
    return [...over.map((card) => card.className), ...(inside ? [] : ["edge"])];
  }, box);
}

/** Waits until there are cells on the screen, at least `width` CSS pixels across, and nothing hides any. */
export function expectInTheClear(page: Page, width = 1): Promise<void> {
  const faults = async () => {
    const box = await painted(page);
    return box && box.right - box.left >= width ? covering(page, box) : ["too little is painted"];
  };
  return expect.poll(faults).toEqual([]);
}

/** The names of the visible buttons under `selector` that a finger cannot reach. */
export function outOfReach(page: Page, selector: string) {
  return page.locator(`:is(${selector}) :is(button, summary):visible`).evaluateAll((buttons) => {
    const hidden = buttons.filter((button) => {
      const { left, top, right, bottom } = button.getBoundingClientRect();
      const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      return !inside || !button.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    });
    return buttons.length ? hidden.map((button) => button.ariaLabel ?? button.textContent) : ["there are none"];
  });
}

/** Where a cell is, given the rectangle of the live cells, which must all be on the screen. */
export async function spotOf(page: Page, x: number, y: number): Promise<[number, number]> {
  await expectInTheClear(page);
  await frames(page);
  const { bounds, zoom } = await page.evaluate(async () => ({ ...(await universe.stats()), ...universe.view }));
  const { left, top } = await painted(page);
  return [left + (x - Number(bounds.x) + 0.5) * zoom, top + (y - Number(bounds.y) + 0.5) * zoom];
}

export async function swipe(page: Page, [x, y]: number[], [dx, dy]: number[]): Promise<void> {
  const hand = await fingers(page);
  await hand.down({ x, y });
  for (const share of [0.5, 1]) await hand.move({ x: x + dx * share, y: y + dy * share });
  await hand.up();
}

export async function tapInMenu(page: Page, action: string): Promise<void> {
  await page.locator("[data-action=menu]").tap();
  await page.locator(`.main-menu [data-action="${action}"]`).tap();
}
