// What Share writes, where other people put it: in their blogs, and on their phones.

import { transformSync } from "esbuild";
import type { Page } from "playwright-core";
import { openApp, ready, view } from "../support/app.ts";
import { GUN } from "../support/embed.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const LABEL = `{a} <b> & "c" -- $1 or $2, *d*`;

async function shared(page: Page, ...choices: string[]): Promise<string> {
  await page.locator("[data-action=share]").first().click();
  for (const name of choices) await page.getByRole("radio", { name, exact: true }).check();
  const box = page.locator("dialog textarea");
  const start = { Script: "<script", iframe: "<iframe" }[choices.at(-1)] ?? "http";
  await expect.poll(() => box.inputValue()).toMatch(new RegExp(`^${start}`));
  const text = await box.inputValue();
  await page.keyboard.press("Escape");
  return text;
}

/** Whether the columns from `left` to `right` are all on the canvas. */
function shows(page: Page, left: number, right: number): Promise<boolean> {
  return page
    .locator("boundless-life:defined")
    .evaluate(
      (life, ends) => ends.every((x) => Math.abs(x - Number(life.view.x)) * life.view.zoom < life.clientWidth / 2),
      [left, right],
    );
}

/** A page that builds JSX as a framework would. */
function asJsx(snippet: string): string {
  const { code } = transformSync(`<div>${snippet}</div>`, { loader: "jsx", jsxFactory: "make" });
  return `<body><script>
    function make(name, attributes, ...children) {
      const element = document.createElement(name);
      for (const [key, value] of Object.entries(attributes ?? {})) element.setAttribute(key, value === true ? "" : value);
      element.append(...children);
      return element;
    }
    const post = ${code}
    document.body.append(post);
  </script>`;
}

test("a snippet with figures shows the same as HTML, as JSX, with curled quotes, in an iframe and as a link", async ({
  visit,
  host,
}) => {
  const page = await openApp(visit, "#CXRLE Pos=-7,-5 Gen=12\nx = 3, y = 3, rule = B36/S23\n2o$2o4$5b2o$5b2o!");
  const life = page.locator("#universe");
  await life.evaluate(async (life, text) => {
    const story = [
      { kind: "label", x: "-2", y: "-1", text: "Two\nlines" },
      { kind: "polygon", points: "-8,-6 0,-6 0,2", color: "rgb(200 0 0)" },
      { kind: "scene", name: "end", generation: "20", text: "The end" },
    ];
    const labels = [{ x: "-7", y: "-5", text }];
    await life.load(JSON.stringify({ ...JSON.parse(await life.export("snapshot")), labels, story }));
  }, LABEL);
  const cells = (life) => life.export("life106").then((text) => text.replace(/^#D Generation.*\n/m, ""));
  const expected = await life.evaluate(cells);
  const [script, iframe] = [await shared(page, "Embed", "Script"), await shared(page, "Embed", "iframe")];
  expect(script).toContain('<life-scene name="end" generation="20">The end</life-scene>');
  expect(script + iframe).not.toMatch(/[{}]|style=/);

  const curled = script.replace(/"(.*?)"/g, "“$1”");
  const posts = { script, jsx: asJsx(script), curled, iframe: asJsx(iframe) };
  const files = Object.fromEntries(Object.entries(posts).map(([name, post]) => [`/${name}.html`, post]));
  const blog = await host({ base: "/nothing/", files });
  const warnings: string[] = [];
  const reader = await visit(await shared(page));
  reader.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  for (const path of ["", ...Object.keys(files)]) {
    if (path) await reader.goto(new URL(path, blog.url).href);
    const embed = (path === "/iframe.html" ? reader.frameLocator("iframe") : reader).locator("boundless-life:defined");
    for (const text of [LABEL, /Two\s+lines/]) await embed.locator("[part=label]").getByText(text).waitFor();
    expect(await embed.evaluate(cells), path).toBe(expected);
  }
  expect(warnings.filter((text) => !text.includes("Playwright"))).toEqual([]);
});

test("a laptop's link shows the same cells on a phone, and a phone's close view stays close", async ({ visit }) => {
  const laptop = await openApp(visit, GUN);
  const look = (page, view) =>
    page.locator("#universe").evaluate((life, view) => void Object.assign(life, { view }), view);
  await look(laptop, { x: 18, y: 4, zoom: 24 });
  const whole = await shared(laptop);
  await look(laptop, { x: 14, y: 4, zoom: 64 });
  const part = await shared(laptop);
  expect([whole, part].map((link) => link.includes("area="))).toEqual([false, true]);

  const phone = await ready(await visit(whole, PHONE));
  await expect.poll(() => shows(phone, 0, 35)).toBe(true);
  await phone.goto(part);
  await expect.poll(async () => (await shows(phone, 6, 22)) && !(await shows(phone, 0, 35))).toBe(true);

  const close = { x: 3n, y: 4n, zoom: 24 };
  await look(phone, close);
  await laptop.goto(await shared(phone));
  await expect.poll(() => view(laptop)).toEqual(close);
});

test("follow mode is carried by a link, to the app and to an iframe, and by a snippet", async ({ visit }) => {
  const page = await ready(await visit("#v=1&pattern=glider"));
  await page.locator("#universe").focus();
  await page.keyboard.press("Shift+F");
  expect(await shared(page, "Embed", "Script")).toMatch(/<boundless-life[^>]* follow/);
  const link = await shared(page);
  for (const address of [link, link.replace("#", "embed.html#")]) {
    const life = (await visit(`${address}&play=1`.replace(/speed=\d+/, "speed=500"))).locator("boundless-life:defined");
    await expect.poll(() => life.evaluate((life) => life.view.x)).toBeGreaterThan(100n);
  }
});

test("a snippet and a link keep the generations that scenes need, and the palette", async ({ visit, host }) => {
  const page = await ready(await visit("#v=1&pattern=glider&colors=ember"));
  const life = page.locator("#universe");
  await life.evaluate(async (life) => {
    const story = [0, 40].map((generation) => ({ kind: "scene", generation: `${generation}`, text: "A moment" }));
    await life.load(JSON.stringify({ ...JSON.parse(await life.export("snapshot")), story }));
    await life.step(40);
  });
  const [plain, link] = [await shared(page, "Embed", "Script"), await shared(page)];
  expect(plain).toMatch(/generation="40".* colors="ember".*`bo\$2bo\$3o!`/s);
  expect(link).toContain("colors=ember");
  await life.evaluate((life) => life.set(-9, -9));
  const edited = await shared(page, "Embed", "Script");
  const blog = await host({ base: "/nothing/", files: { "/plain.html": plain, "/edited.html": edited } });
  for (const address of [link.replace("#", "embed.html#"), "/plain.html", "/edited.html"]) {
    await page.goto(new URL(address, blog.url).href);
    const embed = page.locator("boundless-life:defined");
    await expect.poll(() => embed.evaluate(async (life) => (await life.stats()).population)).toBeGreaterThan(0n);
    expect(await embed.evaluate((life) => life.goTo(0)), address).toBe(0n);
  }
});

test("a LifeViewer script is written as tags, or with its switch if it tracks", async ({ visit, host }) => {
  const file = (commands: string) => `#C [[ ZOOM 8 LABEL 1 1 8 "Ship" ${commands} ]]\nx = 3, y = 3\nbo$2bo$3o!`;
  const page = await openApp(visit, file(""));
  await page.locator("[part=label]").getByText("Ship").waitFor();
  const tagged = await shared(page, "Embed", "Script");
  expect(tagged).toMatch(/>Ship<\/life-label>/);
  expect(tagged).not.toMatch(/\[\[| story/);

  await page
    .locator("#universe")
    .evaluate((life, text) => life.load(text).then(() => life.step(8)), file("TRACK 1/4 1/4"));
  await expect.poll(() => shared(page, "Embed", "Script")).toMatch(/<boundless-life story generation="8" speed/);
  const post = (await shared(page, "Embed", "Script")).replace(/speed="\d+"/, 'speed="500"');
  await page.goto(new URL("/post.html", (await host({ files: { "/post.html": post } })).url).href);
  const life = page.locator("boundless-life:defined");
  await expect.poll(() => life.evaluate((life) => life.view.x)).toBeGreaterThan(100n);
});
