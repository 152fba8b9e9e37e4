// Ways of using the app and an embed through a `Driver`. In every page, `life` is its first element.

import { expect } from "../support/harness.ts";
import { runsOf } from "../support/rle.ts";
import type { Driver } from "./driver.ts";

const ZOOM = 16;

/** Waits for the element of a new page, and from then on collects uncaught errors. */
export async function arrive(driver: Driver, selector: string): Promise<void> {
  await expect.poll(() => driver.run((selector) => !!document.querySelector(selector), selector)).toBe(true);
  await driver.run(() => {
    window.life = document.querySelector("boundless-life");
    window.faults = [];
    // Firefox reports a failure to preload a module that is already running.
    const note = ({ message, target }) => target.rel === "modulepreload" || faults.push(message ?? target.outerHTML);
    addEventListener("error", note, { capture: true });
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  });
}

export async function go(driver: Driver, address: string, selector = "html[data-ready]"): Promise<void> {
  expect(await driver.run(() => window.faults ?? [])).toEqual([]);
  // Otherwise an address that differs only in its fragment would keep the page.
  await driver.open("about:blank");
  await driver.open(address);
  await arrive(driver, selector);
}

export async function state(driver: Driver) {
  const { rle, ...counts } = await driver.run(async () => {
    const [{ generation, population }, rle] = await Promise.all([life.stats(), life.export("rle")]);
    return { generation: Number(generation), population: Number(population), rle };
  });
  return { ...counts, cells: runsOf(rle.split("@RULE")[0]) };
}

/** Clicks, with the real mouse, the control in the page or in the element that has this name. */
export async function click(driver: Driver, name: string): Promise<void> {
  const locate = () =>
    driver.run(async (name) => {
      await Promise.allSettled(
        document
          .getAnimations()
          .filter((each) => each.animationName === "appear")
          .map((each) => each.finished),
      );
      const control = [document, life.shadowRoot]
        .flatMap((root) => [...root.querySelectorAll("button, label")])
        .filter((control) => (control.getAttribute("aria-label") ?? control.textContent.trim()) === name)
        .find((control) => control.offsetWidth > 0);
      control?.scrollIntoView({ block: "nearest" });
      const box = control?.getBoundingClientRect();
      return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
    }, name);
  await expect.poll(locate).not.toBeNull();
  await driver.drag(await locate());
}

/** Which of the 3 × 3 cells round the view's centre are painted alive, a row to a word. */
export function painted(driver: Driver): Promise<string> {
  return driver.run(() => {
    const canvas = life.shadowRoot.querySelector("canvas");
    const side = life.view.zoom * devicePixelRatio;
    const red = (x, y) =>
      canvas.getContext("2d").getImageData(canvas.width / 2 + x * side, canvas.height / 2 + y * side, 1, 1).data[0];
    const row = (y) => [-1, 0, 1].map((x) => (Math.abs(red(x, y) - red(5, 5)) > 50 ? "O" : ".")).join("");
    return [-1, 0, 1].map(row).join(" ");
  });
}

export async function sharedText(driver: Driver, start: RegExp): Promise<string> {
  const text = () => driver.run(() => document.querySelector("dialog textarea")?.value ?? "");
  await expect.poll(text).toMatch(start);
  return text();
}

export function expectText(driver: Driver, selector: string, text: string | RegExp): Promise<void> {
  const read = (selector: string): string =>
    [document, life.shadowRoot]
      .flatMap((root) => [...root.querySelectorAll(selector)].map((each) => each.textContent))
      .join("\n");
  return expect.poll(() => driver.run(read, selector)).toMatch(text);
}

export async function fromMenu(driver: Driver, action: string): Promise<void> {
  await click(driver, "Menu");
  await expectText(driver, `.panel [data-action=${action}]`, /\S/);
  await driver.run((action) => document.querySelector(`.panel [data-action=${action}]`).click(), action);
}

export async function fill(driver: Driver, selector: string, value: string): Promise<void> {
  const type = (selector: string, value: string): boolean => {
    const field = document.querySelector(selector);
    for (const type of field ? ["input", "change"] : [])
      Object.assign(field, { value }).dispatchEvent(new Event(type, { bubbles: true }));
    return field !== null;
  };
  await expect.poll(() => driver.run(type, selector, value)).toBe(true);
}

/** Opens the app with this pattern paused, and the origin in the middle. Gives the pixel of a cell. */
export async function openApp(driver: Driver, address: string, pattern: string) {
  await go(driver, address);
  await driver.run(
    (pattern) =>
      life
        .pause()
        .then(() => life.load(pattern))
        .then(() => null),
    pattern,
  );
  await expectText(driver, ".welcome", /^$/);
  await look(driver);
  const [x, y] = await driver.run(() => [innerWidth / 2, innerHeight / 2]);
  return (column: number, row: number) => ({ x: x + ZOOM * column, y: y + ZOOM * row });
}

export function look(driver: Driver): Promise<void> {
  return driver.run((zoom) => void Object.assign(life, { view: { x: 0, y: 0, zoom } }), ZOOM);
}
