// Pages for version 0.1.0 of the element. These tests pass on that version too, so never change them to suit the code.

import { gzipSync } from "node:zlib";
import { embed, embedPage, GLIDER, generation, picture, population, stats } from "../browser/support/embed.ts";
import { expect, test } from "../browser/support/harness.ts";

const set = (page, attributes) =>
  page.evaluate((attributes) => {
    for (const [name, value] of Object.entries(attributes)) life.setAttribute(name, value);
  }, attributes);

/** Every colour on the canvas, as "red,green,blue". */
const colours = (page) =>
  page.evaluate(() => {
    const canvas = life.shadowRoot.querySelector("canvas");
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return [...new Set(pixels)].map((pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255).join());
  });

test("every released method works", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site });
  const call = (name, ...args) => page.evaluate(([name, args]) => life[name](...args), [name, args]);
  expect(await call("load", "x = 1, y = 1\no!\nx = 1, y = 1\no!")).toMatchObject({ warnings: [expect.any(String)] });
  await page.evaluate(() => life.load(new Blob(["3o!"])));
  await page.evaluate((text) => life.load(new TextEncoder().encode(text)), GLIDER);
  await expect(call("load", "x = 1, y = 1, rule = B9\no!")).rejects.toThrow("B9");
  await call("undo");
  expect(await population(page)).toBe(3n);
  await call("redo");
  expect([await call("step"), await call("step", 9), await call("goTo", 4n)]).toEqual([1n, 10n, 4n]);
  expect(await call("stats")).toMatchObject({
    rule: "B3/S23",
    generation: 4n,
    population: 5n,
    bounds: { x: 1n, y: 1n, width: 3n, height: 3n },
    engine: expect.stringMatching(/^(tile|hashlife)$/),
    memoryBytes: expect.any(Number),
  });
  expect(await call("export")).toContain(GLIDER);
  const marks = { rle: "3o!", cells: "OOO", life105: "#Life 1.05", life106: "#Life 1.06", mc: "[M2]", snapshot: "{" };
  for (const [format, mark] of Object.entries(marks)) expect(await call("export", format)).toContain(mark);
  await call("play");
  await expect.poll(() => generation(page)).toBeGreaterThan(4n);
  await call("pause");
  await call("reset");
  expect(await generation(page)).toBe(0n);
  const view = await page.evaluate(() => Object.assign(life, { view: { x: 5, y: -7n, zoom: 8 } }).view);
  expect(view).toEqual({ x: 5n, y: -7n, zoom: 8 });
});

test("every released event is sent", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", "2o$o!");
  await page.evaluate(() => {
    window.heard = {};
    for (const name of ["frame", "settled", "error"]) {
      life.addEventListener(name, ({ detail, message, error, bubbles }) => {
        heard[name] = { ...detail, message, isError: error instanceof Error, bubbles };
      });
    }
    return life.step(3);
  });
  const heard = () => page.evaluate(() => heard);
  await expect.poll(heard).toMatchObject({ frame: { generation: 3n, bubbles: false }, settled: { generation: 1n } });
  await set(page, { rule: "B9" });
  await expect.poll(heard).toMatchObject({ error: { message: expect.stringContaining("B9"), isError: true } });
  await page.locator("[part=message]").getByText("B9").waitFor();
});

test("the released attributes choose what runs, and how", async ({ visit, host, site }) => {
  const files = { "/blinker.rle.gz": gzipSync("3o!") };
  const attributes = `rule="HighLife" generation="2^3" engine="hashlife" alt="A traveller"`;
  const page = await embed({ visit, host, site }, attributes, GLIDER, { files });
  expect(await stats(page)).toMatchObject({ rule: "B36/S23", generation: 8n, population: 5n, engine: "hashlife" });
  await page.getByLabel("A traveller").first().waitFor();
  await set(page, { src: "blinker.rle.gz", engine: "tile" });
  expect(await stats(page)).toMatchObject({ population: 3n, engine: "tile" });
  await set(page, { pattern: "block" });
  expect(await population(page)).toBe(4n);
  await set(page, { autoplay: "", speed: "1e6" });
  await expect.poll(() => generation(page)).toBeGreaterThan(10_000n);

  await set(page, { pattern: "glider", generation: "0", speed: "60", loop: "3" });
  await stats(page);
  const next = () =>
    page.evaluate(
      () => new Promise((resolve) => life.addEventListener("frame", ({ detail }) => resolve(detail.generation))),
    );
  await expect.poll(next).toBeLessThan(3n);
  for (let frame = 0; frame < 6; frame++) expect(await next()).toBeLessThan(3n);

  await set(page, { rule: "B12/S", "max-memory": "1" });
  await expect(page.evaluate(() => life.step(100_000))).rejects.toThrow(/\b1 MiB/);
});

test("the released attributes aim the camera, and let a reader draw", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `area="100,50,61,41"`, GLIDER);
  const view = () => page.evaluate(() => life.view);
  await expect.poll(view).toEqual({ x: 130n, y: 70n, zoom: 9 });
  await set(page, { zoom: "4", editable: "" });
  await expect.poll(view).toEqual({ x: 130n, y: 70n, zoom: 4 });
  await page.mouse.click(300, 200);
  await expect.poll(() => population(page)).toBe(6n);
  await set(page, { follow: "" });
  await page.evaluate(() => life.step(4000));
  await expect.poll(async () => (await view()).x).toBeGreaterThan(900n);
  await expect.poll(async () => (await picture(page)).black).toBeGreaterThan(0);
});

test("the released attributes, properties and parts set the look", async ({ visit, host, site }) => {
  const page = await embedPage({ visit, host, site }, `<boundless-life id="life" zoom="32">3o!</boundless-life>`);
  await page.locator("[part=controls]").waitFor();
  const buttons = () => page.getByRole("button").count();
  for (const [controls, count] of Object.entries({ minimal: 4, full: 8, none: 0 })) {
    await set(page, { controls });
    await expect.poll(buttons).toBe(count);
  }
  for (const [theme, background] of Object.entries({
    dark: "12,18,22",
    light: "245,243,237",
    contrast: "0,0,0",
    auto: "245,243,237",
  })) {
    await set(page, { theme });
    await expect.poll(() => colours(page)).toContain(background);
  }
  const properties = ["background", "cell", "young", "grid", "accent", "text"];
  const style = properties.map((name, index) => `--life-${name}: rgb(${index} 9 9)`).join(";");
  await set(page, { style, grid: "", rule: "B3/S23:T8,8" });
  await expect.poll(() => colours(page)).toEqual(expect.arrayContaining(["0,9,9", "1,9,9", "3,9,9", "4,9,9"]));
  await set(page, { colors: "age", controls: "full", lang: "zh", autoplay: "", speed: "2" });
  await expect.poll(() => colours(page)).toContain("2,9,9");
  expect(await page.getByRole("button", { name: "暂停" }).evaluate((button) => getComputedStyle(button).color)).toBe(
    "rgb(5, 9, 9)",
  );

  await page.evaluate(async () => {
    const snapshot = JSON.parse(await life.export("snapshot"));
    await life.load(JSON.stringify({ ...snapshot, labels: [{ x: "0", y: "0", text: "Here" }] }));
  });
  await page.locator("[part=label]").getByText("Here").waitFor();
});

test("released addresses open in an iframe's page, in the app and in its one file", async ({ visit }) => {
  const data = gzipSync(GLIDER).toString("base64url");
  for (const address of [
    `embed.html?text=${encodeURIComponent(GLIDER)}&generation=8&lang=zh`,
    "embed.html#v=1&pattern=glider&generation=8",
    "index.html#v=1&pattern=glider&generation=8&view=18,4,12&speed=15&loop=8,4",
    `boundless.html#v=1&data=${data}&generation=8`,
  ]) {
    const life = (await visit(address)).locator("boundless-life:defined");
    await expect.poll(() => life.evaluate((life) => life.stats())).toMatchObject({ generation: 8n, population: 5n });
  }
});
