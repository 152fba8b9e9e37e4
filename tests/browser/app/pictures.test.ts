import type { Page } from "playwright-core";
import { button, downloaded, expectStats, fromMenu, GLIDER, openApp, ready } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect, test } from "../support/harness.ts";

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const outcome = (page: Page) => expect.poll(() => page.locator(".share-outcome").innerText());
const download = (page: Page) => downloaded(page, () => page.locator("dialog .button.primary").click());

const TEXT = "</text><script>& 滑翔机";
const WORK = JSON.stringify({
  format: "boundless-snapshot",
  version: 1,
  rule: "B3/S23",
  generation: "0",
  population: "5",
  cells: GLIDER,
  story: [
    { kind: "label", x: "-20", y: "0", text: TEXT, color: "#00f" },
    {
      kind: "box",
      x: "0",
      y: "0",
      width: "3",
      height: "3",
      track: "1/4,1/4",
      until: "5",
      color: "#f00",
      thickness: "4",
    },
    { kind: "scene", generation: "0", area: "-4,-4,12,12", hold: "0.5" },
    {
      kind: "scene",
      generation: "20",
      area: "0,0,30,30",
      speed: "40",
      glide: "0.5",
      hold: "0.5",
      text: "It has moved.",
    },
  ],
});

async function openPictures(page: Page): Promise<Page> {
  await page.locator("[data-action=share]").first().click();
  await choose(page, "Picture");
  await choose(page, "480");
  return page;
}

/** For each frame of a PNG or a GIF as the browser decodes it: its red and its blue pixels, and its colours. */
function framesOf(page: Page, bytes: Buffer, type: string) {
  return page.evaluate(
    async ([base64, type]) => {
      const decoder = new ImageDecoder({ data: Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)), type });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const frames = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
        context.drawImage(image, 0, 0);
        const pixels = new Uint32Array(context.getImageData(0, 0, image.displayWidth, image.displayHeight).data.buffer);
        const count = (pixel) => pixels.filter((each) => each === pixel).length;
        frames.push({
          red: count(0xff0000ff),
          blue: count(0xffff0000),
          colours: new Set(pixels).size,
          corner: pixels.at(-1),
        });
      }
      return frames;
    },
    [bytes.toString("base64"), type],
  );
}

const textsOf = (page: Page, svg: Buffer) =>
  page.evaluate((svg) => {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
    return Array.from(drawing.querySelectorAll("text, script, parsererror"), (node) => node.textContent);
  }, String(svg));

test("pictures have the figures, a strip its generations, and a GIF the work's loop", async ({ visit }) => {
  const page = await openApp(visit, WORK);
  await fromMenu(page, "Loop…");
  await new Desk(page).submit({ length: "9" });
  await button(page, "Pause").click();
  await openPictures(page);
  await expectStats(page, { generation: 0n });
  const [still] = await framesOf(page, (await download(page)).bytes, "image/png");
  expect(Math.min(still.red, still.blue)).toBeGreaterThan(100);

  await choose(page, "GIF");
  const film = await framesOf(page, (await download(page)).bytes, "image/gif");
  expect(film.map(({ red }) => red > 100)).toEqual([true, true, true, true, true, true, false, false, false]);
  await outcome(page).toMatch(/· 9 frames/);

  await choose(page, "SVG");
  expect(await textsOf(page, (await download(page)).bytes)).toEqual([TEXT]);
  await choose(page, "960");
  await page.getByRole("switch", { name: "A strip of generations" }).check();
  await page.getByLabel("Pictures", { exact: true }).fill("2");
  await page.getByLabel("Generations apart").fill("7");
  expect(await textsOf(page, (await download(page)).bytes)).toEqual([TEXT, "Generation 0", TEXT, "Generation 7"]);
  await expectStats(page, { generation: 0n });
});

test("a picture has the labels that the screen's zoom shows, and counts those that it leaves out", async ({
  visit,
}) => {
  const script = 'ZOOM 4 LABEL 0 0 8 "near" LABEL 900 0 8 "far" LABEL 450 0 64 "tiny"';
  const page = await openApp(visit, `#C [[ ${script} ]]\nx = 902, y = 2\n2o898b2o$2o898b2o!`);
  await choose(await openPictures(page), "SVG");
  expect(await textsOf(page, (await download(page)).bytes)).toEqual(["near", "far"]);
  expect(await page.locator(".share-warning").innerText()).toMatch("Labels left out: 1.");
});

test("pictures have the palette with its trails, from a loop's first frame on", async ({ visit }) => {
  const page = await openPictures(await ready(await visit("#v=1&pattern=glider&generation=40&colors=ember")));
  await page.getByRole("switch", { name: "Grid lines" }).uncheck();
  const [still] = await framesOf(page, (await download(page)).bytes, "image/png");
  await choose(page, "GIF");
  const loop = await framesOf(page, (await download(page)).bytes, "image/gif");
  expect(loop).toHaveLength(4);
  for (const { colours, corner } of [still, ...loop]) expect([colours > 6, corner]).toEqual([true, 0xff06050b]);
  await choose(page, "SVG");
  expect(new Set(String((await download(page)).bytes).match(/#\w{6}/g)).size).toBeGreaterThan(6);
});

test("a video of the story plays, with its figures and its caption in their time", async ({ visit }) => {
  const page = await openPictures(await openApp(visit, WORK));
  await choose(page, "Video");
  await choose(page, "Upright");
  await choose(page, "480p");
  await page.getByRole("switch", { name: "Grid lines" }).uncheck();
  const { name } = await download(page);
  expect(name).toMatch(/\.mp4$/);
  const seen = await page.locator(".share-preview video").evaluate(async (video: HTMLVideoElement) => {
    if (video.readyState < 2) await new Promise((done) => video.addEventListener("loadeddata", done));
    video.pause();
    const { videoWidth: width, videoHeight: height, duration } = video;
    const moments = [];
    for (const second of [0.2, 1.4]) {
      video.currentTime = second;
      await new Promise((done) => video.addEventListener("seeked", done, { once: true }));
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(video, 0, 0);
      const has = (top, test) =>
        context
          .getImageData(0, top, width, height - top)
          .data.some((_, at, all) => at % 4 === 0 && test(all[at], all[at + 1]));
      moments.push({
        box: has(0, (red, green) => red > 200 && green < 80),
        caption: has(height - 70, (red) => red < 100),
      });
    }
    return { width, height, duration, moments };
  });
  expect(seen).toMatchObject({ width: 480, height: 854, duration: expect.closeTo(1.5, 1) });
  expect(seen.moments).toEqual([
    { box: true, caption: false },
    { box: false, caption: true },
  ]);
  await expectStats(page, { generation: 0n });
});

test("a long video can be cancelled, and a browser with no encoder says so", async ({ visit }) => {
  const page = await openPictures(await openApp(visit, GLIDER));
  await choose(page, "Video");
  await choose(page, "WebM");
  await page.getByLabel("Seconds", { exact: true }).fill("600");
  await outcome(page).toMatch("1280 × 720 · 600 s");
  await button(page, "Download").click();
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0.2);
  await button(page, "Cancel").click();
  await expect.poll(() => page.workers().length).toBe(1);

  const prepare = (page: Page) => page.addInitScript(() => Reflect.deleteProperty(globalThis, "VideoEncoder"));
  const old = await openPictures(await openApp(visit, GLIDER, { prepare }));
  await choose(old, "Video");
  await outcome(old).toMatch("This browser cannot write MP4 video");
});

test("without scripts, the snippet shows a picture and nothing else", async ({ visit, host }) => {
  const page = await openPictures(await openApp(visit, WORK.replace("It has moved.", "")));
  await choose(page, "Embed");
  const post = await host({ files: { "/post.html": await page.locator("dialog textarea").inputValue() } });
  const reader = await visit(`${post.url}post.html`, { javaScriptEnabled: false });
  expect((await reader.locator("body").innerText()).trim()).toBe("");
  const address = await reader.locator("img:visible").getAttribute("src");
  const [{ red }] = await framesOf(page, Buffer.from(address.split(",")[1], "base64"), "image/gif");
  expect(red).toBeGreaterThan(50);
});
