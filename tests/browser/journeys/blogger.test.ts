import type { Page } from "playwright-core";
import { button, downloaded, expectStats, expectText, fromMenu, ready, stats, view } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect, test } from "../support/harness.ts";

const LOOPING = "Looping 30 generations from 120";

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();

/** Runs the gun until it has a stream, frames it, labels it, and loops it. */
async function prepare(visit): Promise<Page> {
  const desk = new Desk(await ready(await visit("#v=1&pattern=gosper-glider-gun&speed=60")));
  await desk.goTo("120");
  await desk.reaches(120n);
  await desk.look(20n, 12n);
  await desk.keys("7");
  await desk.drag([-19, -8]);
  await desk.submit({ text: "A block & <nothing> else" });
  await fromMenu(desk.page, "Loop…");
  await desk.submit({ length: "30" });
  await expectText(desk.page, ".loop", LOOPING);
  return desk.page;
}

/** Watches until play has gone back twice, and checks that it kept within the loop. */
async function expectLoop(life): Promise<void> {
  const seen = await life.evaluate(async (life) => {
    const seen = [];
    for (let turns = 0; turns < 2; turns += Number(seen.at(-1) < seen.at(-2))) {
      const { detail } = await new Promise((resolve) => life.addEventListener("frame", resolve, { once: true }));
      seen.push(Number(detail.generation));
    }
    // The first may have been computed before the pattern was loaded.
    return seen.slice(1);
  });
  expect(seen.filter((generation) => generation < 120 || generation >= 150)).toEqual([]);
}

/** A digest of each frame of the GIF that the dialog offers, as the browser decodes it. */
async function downloadedFrames(page: Page): Promise<string[]> {
  const { bytes } = await downloaded(page, () => button(page, "Download").click());
  return page.evaluate(async (base64) => {
    const data = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const decoder = new ImageDecoder({ data, type: "image/gif" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const digests = [];
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const pixels = new Uint8Array(image.allocationSize());
      await image.copyTo(pixels);
      image.close();
      digests.push(new Uint8Array(await crypto.subtle.digest("SHA-1", pixels)).join());
    }
    return digests;
  }, bytes.toString("base64"));
}

test.for(["Script", "iframe"])(
  "a blogger embeds a framed, labelled loop by %s, and a reader opens it in the app",
  async (kind, { visit, host }) => {
    const page = await prepare(visit);
    await expectLoop(page.locator("#universe"));
    await button(page, "Share").click();
    await choose(page, "Embed");
    await choose(page, kind);
    const code = page.getByLabel("Code");
    await expect.poll(() => code.inputValue()).toContain(`<${kind.toLowerCase()}`);

    const post = `<!doctype html><body style="width: 650px">${await code.inputValue()}`;
    const blog = await visit(`${(await host({ files: { "/post.html": post } })).url}post.html`);
    const life = (kind === "Script" ? blog : blog.frameLocator("iframe")).locator("boundless-life:defined");
    await life.locator("[part=label]").getByText("A block & <nothing> else").waitFor();
    await expectLoop(life);
    // The embed is half as wide as the blogger's window, and shows the same cells.
    const camera = await life.evaluate((life) => life.view);
    expect(camera).toMatchObject({ x: 20n, zoom: 8 });

    await life.getByRole("button", { name: "Pause" }).click();
    await life.evaluate((life) => life.goTo(137));
    const [app] = await Promise.all([
      blog.context().waitForEvent("page"),
      life.getByRole("button", { name: "Open in Boundless" }).click(),
    ]);
    await expectStats(await ready(app), { generation: 137n });
    const cells = (life) => life.export("life106");
    expect(await app.locator("#universe").evaluate(cells)).toBe(await life.evaluate(cells));
    expect(await view(app)).toEqual(camera);
    await app.getByText("A block & <nothing> else").waitFor();
    await expectText(app, ".loop", LOOPING);
    await button(app, "Play").click();
    await expectLoop(app.locator("#universe"));
  },
);

test("the blogger's GIF is one exact loop of what is framed", async ({ visit }) => {
  const page = await prepare(visit);
  await button(page, "Share").click();
  await choose(page, "Picture");
  await choose(page, "View");
  await choose(page, "GIF");
  await expectText(page, ".share-outcome", "seamless loop of 30 frames");
  const loop = await downloadedFrames(page);
  expect(new Set(loop).size).toBe(30);

  // The stream has reached the view's edge by now, so a plain film must be that loop, twice over.
  await page.getByLabel("Frames", { exact: true }).fill("60");
  await page.keyboard.press("Tab");
  await expectText(page, ".share-outcome", "· 60 frames");
  expect(await downloadedFrames(page)).toEqual([...loop, ...loop]);
});

test("a loop survives a link and a reload, and ends with its pattern", async ({ visit }) => {
  const page = await prepare(visit);
  await button(page, "Share").click();
  const friend = await ready(await visit(await page.locator("dialog textarea").inputValue()));
  await expectText(friend, ".loop", LOOPING);
  await button(friend, "End the loop").click();
  await expect.poll(async () => (await stats(friend)).generation).toBeGreaterThan(150n);

  await page.keyboard.press("Escape");
  await button(page, "Pause").click();
  await page.locator("#universe").evaluate((life) => life.goTo(133));
  await fromMenu(page, "Saved work");
  await expectText(page, ".saves", "Generation 133");
  await page.reload();
  await expectText(await ready(page), ".loop", LOOPING);
  await fromMenu(page, "Clear the universe");
  await page.locator(".loop").waitFor({ state: "detached" });
});
