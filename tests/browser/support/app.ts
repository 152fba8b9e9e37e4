// Ways of using the full page that many tests share.

import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { frames } from "./embed.ts";
import { expect, type Fixtures, type VisitOptions } from "./harness.ts";

export const GLIDER = "bo$2bo$3o!";
export const BLINKER = "3o!";

/** Waits until the page has opened its first pattern. */
export async function ready(page: Page): Promise<Page> {
  await page.locator("html[data-ready]").waitFor({ state: "attached" });
  return page;
}

/** Waits for the controls to show the last key or click. It must come before any `if` on what is shown. */
export async function redrawn(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
}

/** Waits until a reload would bring back what is on the screen, or the page has what storage would not take. */
export async function saved(page: Page): Promise<void> {
  await page.locator("html[data-saved]").waitFor({ state: "attached" });
}

/** Reloads once all is saved. */
export async function reload(page: Page): Promise<Page> {
  await saved(page);
  await page.reload();
  return ready(page);
}

/** A page that takes itself to be under a service worker has no prelude, and so starts a third sooner. */
function skippingPrelude(options: VisitOptions = {}): VisitOptions {
  const pretend = (): unknown => Object.defineProperty(navigator.serviceWorker ?? {}, "controller", { value: {} });
  return { ...options, prepare: (page) => Promise.all([page.addInitScript(pretend), options.prepare?.(page)]) };
}

/** Opens the app. With a pattern, leaves that paused in place of the demo. */
export async function openApp(visit: Fixtures["visit"], pattern?: string, options?: VisitOptions): Promise<Page> {
  if (pattern === undefined) return ready(await visit("", options));
  const page = await ready(await visit("", skippingPrelude(options)));
  await load(page, pattern);
  // The demo's greeting goes a moment later. Until then it takes clicks, and the camera keeps clear of it.
  await page.locator(".welcome").waitFor({ state: "detached" });
  await frames(page, 2);
  return page;
}

export function load(page: Page, pattern: string): Promise<void> {
  return page.locator("#universe").evaluate(async (life, text) => {
    await life.pause();
    await life.load(text);
  }, pattern);
}

export function stats(page: Page) {
  return page.locator("#universe").evaluate((life) => life.stats());
}

export function view(page: Page) {
  return page.locator("#universe").evaluate((life) => life.view);
}

export function expectStats(page: Page, expected: object): Promise<void> {
  return expect.poll(() => stats(page)).toMatchObject(expected);
}

export function expectText(page: Page, selector: string, text: string | RegExp): Promise<void> {
  return expect.poll(async () => (await page.locator(selector).allInnerTexts()).join("\n")).toMatch(text);
}

export function expectToast(page: Page, text: string | RegExp): Promise<void> {
  return expectText(page, ".toasts", text);
}

/** Starts listening as a screen reader does. The result gives all that has been said since. */
export async function announcements(page: Page): Promise<() => Promise<string[]>> {
  const heard = await page.locator(".announcer").evaluateHandle((region) => {
    const heard = [];
    new MutationObserver(() => heard.push(region.textContent)).observe(region, { childList: true });
    return heard;
  });
  return () => heard.jsonValue();
}

/** The middle of a cell, in the window's pixels. */
export async function pixelOf(page: Page, x: number, y: number): Promise<[number, number]> {
  // A card that has just come or grown moves the camera at the next frame.
  await frames(page, 2);
  // Setting the view centres it on a cell, which makes the sum exact.
  const centre = await page.locator("#universe").evaluate((life) => Object.assign(life, { view: life.view }).view);
  const { width, height } = page.viewportSize();
  return [width / 2 + (x - Number(centre.x)) * centre.zoom, height / 2 + (y - Number(centre.y)) * centre.zoom];
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

export async function fromMenu(page: Page, name: string): Promise<void> {
  await page.locator("[data-action=menu]").click();
  await page.locator(".panel").getByRole("button", { name, exact: true }).click();
}

export async function downloaded(page: Page, start: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function drop(page: Page, name: string, content: string | Uint8Array, type = ""): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64, type]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name, { type }));
      return data;
    },
    [name, Buffer.from(content).toString("base64"), type],
  );
  for (const event of ["dragover", "drop"]) await page.locator("#universe").dispatchEvent(event, { dataTransfer });
}

/** Pastes with the real clipboard and keys, wherever the focus is. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}
