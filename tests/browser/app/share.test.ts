import { gzipSync } from "node:zlib";
import { button, downloaded, expectStats, expectToast, GLIDER, openApp, ready, stats, view } from "../support/app.ts";
import { expect, test } from "../support/harness.ts";

const life = (page) => page.locator("#universe");
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const box = (page) => page.locator("dialog textarea");
const outcome = (page) => expect.poll(() => page.locator(".share-outcome").innerText());

async function openShare(page, name = "Link") {
  await page.locator("[data-action=share]").first().click();
  await choose(page, name);
}

/** A square of noise, which does not compress. */
function noise(side) {
  let seed = 1;
  const cell = () => {
    seed = (seed * 48271) % 2147483647;
    return seed & 64 ? "o" : "b";
  };
  return `${Array.from({ length: side }, () => Array.from({ length: side }, cell).join("")).join("$\n")}!`;
}

test("a link brings back the pattern, rule, generation, camera and speed", async ({ visit }) => {
  const page = await openApp(visit, `#N <b>Mine</b>\nx = 3, y = 3, rule = B36/S23\n${GLIDER}`);
  await life(page).evaluate(async (life) => {
    await life.step(2n ** 70n);
    life.view = { x: 2n ** 68n, y: 2n ** 68n + 5n, zoom: 9 };
  });
  await openShare(page);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy link").click();
  await button(page, "Copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const other = await ready(await visit(link));
  const { rule, generation, bounds } = await stats(page);
  expect(await stats(other)).toMatchObject({ rule, generation, bounds });
  expect(await view(other)).toEqual(await view(page));
  await openShare(other);
  expect(await box(other).inputValue()).toBe(link);
  expect(link).toContain("speed=15");
});

test("a library pattern has a readable link until it is changed", async ({ visit }) => {
  const page = await ready(await visit("#v=1&pattern=gosper-glider-gun&generation=30&view=5,6,8&speed=7"));
  await life(page).evaluate((life) => life.step(30));
  await openShare(page);
  expect(await box(page).inputValue()).toMatch(/#v=1&pattern=gosper-glider-gun&generation=60&view=5,6,8&speed=7$/);
  await page.keyboard.press("Escape");
  await life(page).evaluate(async (life) => life.load((await life.export("rle")).replace(/!\n$/, "$o!")));
  await openShare(page);
  expect(await box(page).inputValue()).toContain("data=");
});

test("a link with a speed past the last generation still moves", async ({ visit }) => {
  const page = await ready(await visit("#v=1&pattern=glider&speed=1e308&play=1)."));
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(2n ** 900n);
});

test("a link of version 1 still opens", async ({ visit }) => {
  const page = await ready(
    await visit(
      "#v=1&data=H4sIAAAAAAAAAzWMMQvCMBCF_0o8HSPSpjoUuiji4iC6CNYh1dMK6V1JUlHE_25idTje4-Pd94IL20Z7yKHijs4GnRs70q2r2YOEO1p3Y4I8kUC6wbALVHe-Ztv3EzcNkneQH44SjK7Q_LrtTNzP1WyyS1WYXpHQav_1QRZAy21n_mAaZWjiNwwX--16KTbsikQmYoVUZCU9RCGUFM8-oj60n76kikdpOMWDkuD9ARTRf2XZAAAA&speed=15&play=0",
    ),
  );
  await expectStats(page, { rule: "B36/S23", generation: 4n, population: 5n, bounds: { x: 1n, y: 1n } });
});

test("a damaged link, or one that unpacks past the limit, gets a message and changes nothing", async ({ visit }) => {
  const page = await ready(await visit("#v=1&pattern=glider"));
  const go = (data) => page.evaluate((data) => Object.assign(location, { hash: `v=1&data=${data}` }).hash.length, data);
  await go(gzipSync(noise(20)).toString("base64url").slice(0, 100));
  await expectToast(page, /link is damaged/);
  await go(gzipSync(Buffer.alloc(513 * 2 ** 20), { level: 4 }).toString("base64url"));
  await expectToast(page, /limit of 512 MiB/);
  await expectStats(page, { population: 5n });
});

test("a link that is too long for chat apps says so, and offers a file", async ({ visit }) => {
  const page = await openApp(visit, noise(150));
  await openShare(page);
  await page.getByText(/too long for many chat apps/).waitFor();
  const { name, bytes } = await downloaded(page, () => button(page, "Download file").click());
  expect([name, JSON.parse(bytes).population]).toEqual(["pattern.json", String((await stats(page)).population)]);
});

test.for(["Script", "iframe"])(
  "the %s snippet runs on another origin, and text stays text",
  async (kind, { visit, host }) => {
    const page = await openApp(visit, `#N "></boundless-life><img src=x>\n${GLIDER}`);
    await openShare(page, "Embed");
    await choose(page, kind);
    await page.getByRole("switch", { name: "Start playing" }).uncheck();
    await expect.poll(() => box(page).inputValue()).not.toContain("autoplay");
    const preview = page.locator("dialog boundless-life");
    expect(await preview.evaluate(async (life) => (await life.stats()).population)).toBe(5n);

    const blog = await visit(
      (await host({ files: { "/post.html": await box(page).inputValue() } })).url.concat("post.html"),
    );
    const embed = (kind === "Script" ? blog : blog.frameLocator("iframe")).locator("boundless-life:defined");
    await expect.poll(() => embed.evaluate((life) => life.export("rle"))).toMatch(/<img src=x>\n.*\nbo\$2bo\$3o!/);
    expect(await blog.locator("img").count()).toBe(0);
  },
);

test("pictures are previewed and downloaded, and a spaceship's GIF is one loop", async ({ visit }) => {
  const page = await openApp(visit, `#N Little ship\n${GLIDER}`);
  await openShare(page, "Picture");
  for (const [medium, start] of [
    ["SVG", "<svg"],
    ["PNG", "PNG"],
    ["GIF", "GIF89a"],
  ]) {
    await choose(page, medium);
    const { name, bytes } = await downloaded(page, () => button(page, "Download").click());
    expect(name).toBe(`little-ship.${medium.toLowerCase()}`);
    expect(bytes.toString("latin1", 0, 6)).toContain(start);
    await page.locator(".share-preview img").evaluate((image) => image.decode());
  }
  await outcome(page).toMatch(/seamless loop of 4 frames/);
  await choose(page, "View");
  await outcome(page).toMatch(/seamless loop of 4 frames/);
  await expectStats(page, { generation: 0n });
});

test("a number of frames that was only just typed is in the download, and a bad one is refused", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await openShare(page, "Picture");
  await choose(page, "GIF");
  await outcome(page).toMatch(/4 frames/);
  const frames = page.getByLabel("Frames", { exact: true });
  await frames.fill("70");
  const { bytes } = await downloaded(page, () => page.locator("dialog .button.primary").click({ delay: 20 }));
  const delays = bytes.toString("latin1").split("\x21\xf9\x04").length - 1;
  expect(delays).toBeGreaterThanOrEqual(70);
  await frames.fill("many");
  await outcome(page).toMatch(/from 1 to 10,000/);
});

test("a large pattern's snippets work as they are, with the file under the name that it is given", async ({
  visit,
  host,
}) => {
  const page = await openApp(visit, `#N Big noise\n${noise(700)}`);
  const { population } = await stats(page);
  await openShare(page, "Embed");
  await page.getByRole("switch", { name: "Start playing" }).uncheck();
  await expect.poll(() => box(page).inputValue()).not.toContain("autoplay");
  const script = await box(page).inputValue();
  const { name, bytes } = await downloaded(page, () => button(page, "Download file").click());
  await choose(page, "iframe");
  await button(page, "Download file").waitFor({ state: "detached" });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy code").click();
  await button(page, "Copied").waitFor();
  const iframe = await page.evaluate(() => navigator.clipboard.readText());

  const { url } = await host({ files: { "/post.html": script + iframe, [`/${name}`]: bytes } });
  const blog = await visit(`${url}post.html`);
  for (const place of [blog, blog.frameLocator("iframe")]) {
    const embed = place.locator("boundless-life:defined");
    await embed.scrollIntoViewIfNeeded();
    await expect.poll(() => embed.evaluate(async (life) => (await life.stats()).population)).toBe(population);
  }
});

test("an iframe of a pattern that no link can hold takes it from the address that is given", async ({
  visit,
  host,
}) => {
  const page = await openApp(visit, `#N Vast noise\n${noise(2600)}`);
  const { population } = await stats(page);
  await openShare(page, "Embed");
  await choose(page, "iframe");
  await page.getByRole("switch", { name: "Start playing" }).uncheck();
  const { name, bytes } = await downloaded(page, () => button(page, "Download file").click());
  const address = page.getByLabel("The file's address");
  expect(await address.inputValue()).toMatch(new RegExp(`^http.*/${name}$`));
  const files = { [`/${name}`]: bytes };
  const blog = await host({ base: "/nothing/", files, headers: { "Access-Control-Allow-Origin": "*" } });
  await address.fill(new URL(`/${name}`, blog.url).href);
  await expect.poll(() => box(page).inputValue()).toContain(new URL(blog.url).port);
  files["/post.html"] = await box(page).inputValue();
  const embed = (await visit(new URL("/post.html", blog.url).href))
    .frameLocator("iframe")
    .locator("boundless-life:defined");
  await expect.poll(() => embed.evaluate(async (life) => (await life.stats()).population)).toBe(population);
});

test("a long export shows its progress and can be cancelled", async ({ visit }) => {
  const page = await openApp(visit, noise(100));
  await openShare(page, "Picture");
  await choose(page, "GIF");
  await page.getByLabel("Frames", { exact: true }).fill("10,000");
  await page.keyboard.press("Tab");
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await button(page, "Cancel").click();
  await choose(page, "PNG");
  await outcome(page).toMatch(/^\d+ × \d+ · [^·]+$/);
});

test("a picture of the selection shows only that", async ({ visit }) => {
  const page = await openApp(visit, "3o20$2o$2o!");
  await life(page).focus();
  await page.keyboard.press("ControlOrMeta+A");
  await button(page, "Deselect").waitFor();
  await openShare(page, "Picture");
  await choose(page, "SVG");
  const { bytes } = await downloaded(page, () => button(page, "Download").click());
  expect(String(bytes)).toContain('viewBox="0 0 3 22"');
});
