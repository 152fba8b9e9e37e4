import type { Page } from "playwright-core";
import { expect } from "../support/harness.ts";

/** Opens a pattern from the gallery, and closes the gallery. */
export async function fromLibrary(page: Page, name: string): Promise<void> {
  await page.keyboard.press("l");
  await page.locator(`[data-pattern="${name}"] .specimen`).click();
  await expect.poll(() => page.locator("#universe").evaluate((life) => life.export("rle"))).toMatch(/^#N /m);
  await page.keyboard.press("Escape");
}

/** Whether the overlay canvas has anything on it within a few pixels of a place in the window. */
export function overlaidAt(page: Page, [x, y]: [number, number]): Promise<boolean> {
  return page
    .locator("#universe canvas")
    .last()
    .evaluate(
      (canvas, [x, y]) =>
        canvas
          .getContext("2d")
          .getImageData(x - 4, y - 4, 8, 8)
          .data.some(Boolean),
      [x, y],
    );
}
