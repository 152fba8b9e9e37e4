// Pages on a second origin that embed the element, and ways to see what it holds and shows.

import type { Page } from "playwright-core";
import type { Fixtures, VisitOptions } from "./harness.ts";

export const GLIDER = "bo$2bo$3o!";
export const R_PENTOMINO = "b2o$2o$bo!";
export const GUN =
  "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

type Needs = Pick<Fixtures, "visit" | "host" | "site">;

interface EmbedOptions extends VisitOptions {
  files?: Record<string, string | Uint8Array>;
  headers?: Record<string, string>;
  /** Runs in the page before anything else. */
  before?: () => void;
}

/** Opens a page with this body. The first element with the id `life` is the global `life`. */
export async function embedPage({ visit, host, site }: Needs, body: string, options: EmbedOptions = {}) {
  const { files, headers, before, ...rest } = options;
  const html = `<!doctype html><html lang="en"><title>Host</title><meta name="viewport" content="width=device-width">
    <script type="module" src="${site.url}boundless-life.js"></script><body>${body}`;
  const blog = await host({ base: "/nothing/", files: { "/post.html": html, ...files }, headers });
  return visit(new URL("/post.html", blog.url).href, {
    prepare: async (page) => before && page.addInitScript(before),
    ...rest,
  });
}

/** One element of 600 × 400 pixels at the page's top left, black on white, loaded and ready. */
export async function embed(needs: Needs, attributes = "", text = "", options: EmbedOptions = {}) {
  const style = `position:absolute;left:0;top:0;width:600px;height:400px;--life-background:#fff;--life-cell:#000`;
  const tag = `<boundless-life id="life" style="${style}" ${attributes} controls="none">${text}</boundless-life>`;
  const page = await embedPage(needs, tag, options);
  await page.evaluate(() => life.stats());
  return page;
}

export const stats = (page: Page) => page.evaluate(() => life.stats());
export const generation = async (page: Page) => (await stats(page)).generation;
export const population = async (page: Page) => (await stats(page)).population;

/** The live cells as sorted "x,y" strings. */
export async function cells(page: Page) {
  const lines = (await page.evaluate(() => life.export("life106"))).split("\n");
  return lines.flatMap((line) => (/^-?\d+ -?\d+$/.test(line) ? line.replace(" ", ",") : [])).sort();
}

/** Where the middle of a cell is on the page. */
export function spot(page: Page, x: number | bigint, y: number | bigint) {
  return page.evaluate(
    ([x, y]) => {
      const { view } = life;
      const box = life.getBoundingClientRect();
      return {
        x: box.left + box.width / 2 + Number(x - view.x) * view.zoom,
        y: box.top + box.height / 2 + Number(y - view.y) * view.zoom,
      };
    },
    [BigInt(x), BigInt(y)],
  );
}

/** What a black-on-white canvas shows, in device pixels. */
export function picture(page: Page) {
  return page.evaluate(() => {
    const canvas = life.shadowRoot.querySelector("canvas");
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const seen = { width, height, black: 0, grey: 0, left: width, top: height, right: -1, bottom: -1, digest: 0 };
    for (let index = 0; index < width * height; index++) {
      const red = data[4 * index];
      if (red === 255 || data[4 * index + 3] === 0) continue;
      const [x, y] = [index % width, Math.floor(index / width)];
      seen[red === 0 ? "black" : "grey"]++;
      seen.left = Math.min(seen.left, x);
      seen.right = Math.max(seen.right, x);
      seen.top = Math.min(seen.top, y);
      seen.bottom = Math.max(seen.bottom, y);
      seen.digest = (Math.imul(seen.digest, 31) + index + red) | 0;
    }
    return seen;
  });
}

/** Waits for the page to paint a few times. */
export function frames(page: Page, count = 3) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Touches the screen as real fingers do. Each call gives all the fingers that are down. */
export async function fingers(page: Page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((at, id) => ({ ...at, id })) });
  return {
    down: (...points) => send("touchStart", points),
    move: (...points) => send("touchMove", points),
    up: () => send("touchEnd", []),
  };
}

export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 0) / 2 ** 32) * below);
  };
}

/** A square that is half alive, as plaintext. */
export function soup(side: number, seed = 1) {
  const random = seeded(seed);
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, () => ".O"[random(2)]).join(""));
  return `${rows.join("\n")}\n`;
}

/** The same soup as an RLE file, which can name a rule. */
export function soupIn(rule: string, side: number, seed = 1) {
  const cells = soup(side, seed).replaceAll(".", "b").replaceAll("O", "o").replaceAll("\n", "$");
  return `x = ${side}, y = ${side}, rule = ${rule}\n${cells}!`;
}
