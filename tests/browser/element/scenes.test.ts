// Scenes in an embed: the element's methods, the reader's strip, and the host page's links and scrolling.

import { violations } from "../support/axe.ts";
import { embed, embedPage, fingers, GUN, generation } from "../support/embed.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const FAR = 2n ** 60n + 1n;
const SCENES = `<life-scene name="start" view="18,4,8" hold="0.1" glide="0.1">&lt;b&gt;A gun&lt;/b&gt;</life-scene>
  <life-scene name="run" generation="12" speed="30" area="10,0,20,14" hold="0.1" glide="0.1">The shuttles meet.</life-scene>
  <life-scene name="far" generation="1e9" view="${FAR},-7,12" hold="0.1" glide="0.3">Far away.</life-scene>`;

const caption = (page) => page.locator("[part=caption]").textContent();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** Reads the bar, because a method would wait for a script's `show`. */
const shown = async (page) => Number(/\d+/.exec(await page.locator(".readout").textContent())[0]);

test("show and flyTo take their turn, arrive exactly, and reject with codes", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", SCENES);
  const seen = await page.evaluate(
    async ([gun, far]) => {
      const frames = new Set();
      life.addEventListener("frame", ({ detail }) => frames.add(detail.generation));
      life.load(gun);
      life.show("run");
      const ordered = await life.step(1);
      const ran = [...frames].some((generation) => generation > 0n && generation < 12n);
      await life.show(3);
      const there = [(await life.stats()).generation, life.view];
      await life.show("start");
      const back = (await life.stats()).generation;

      life.show("run");
      life.step(500);
      await life.pause();
      const paused = (await life.stats()).generation;

      const long = life.flyTo({ x: far }, 1000);
      await new Promise(function wait(resolve) {
        if (life.view.zoom < 8) resolve();
        else requestAnimationFrame(() => wait(resolve));
      });
      await Promise.all([long, life.flyTo({ x: -far, y: 3, zoom: 5 }, 0.2)]);
      const flown = life.view;
      const calls = [
        life.show("none"),
        life.flyTo(),
        life.flyTo({ zoom: 0 }),
        life.flyTo({ x: 0.5 }),
        life.flyTo({}, -1),
      ];
      const codes = await Promise.all(calls.map((call) => call.catch(({ code }) => code)));
      return { ordered, ran, there, back, paused, flown, codes };
    },
    [GUN, FAR],
  );
  expect(seen).toEqual({
    ordered: 13n,
    ran: true,
    there: [10n ** 9n, { x: FAR, y: -7n, zoom: 12 }],
    back: 0n,
    paused: 0n,
    flown: { x: -FAR, y: 3n, zoom: 5 },
    codes: ["unknown-scene", "invalid-view", "invalid-zoom", "not-a-whole-number", "invalid-seconds"],
  });
});

test("a reader steps by buttons, keys and swipes, plays to the end, and can stop", async ({ visit, host, site }) => {
  const tag = `<boundless-life id="life" loop="5" speed="2">${GUN}${SCENES}</boundless-life>`;
  const page = await embedPage({ visit, host, site }, tag, PHONE);
  await press(page, "Next scene");
  await expect.poll(() => caption(page)).toContain("Scene 1 of 3. <b>A gun</b>");
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => generation(page)).toBe(12n);
  expect(await violations(page, "#life")).toEqual([]);

  const { x, y, height } = await page.locator("[part=caption]").boundingBox();
  const hand = await fingers(page);
  await hand.down({ x: x + 20, y: y + height / 2 });
  await hand.move({ x: x + 150, y: y + height / 2 });
  await hand.up();
  await expect.poll(() => generation(page)).toBe(0n);

  await press(page, "Play the story");
  await expect.poll(() => caption(page)).toContain("Far away.");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  await page.getByRole("button", { name: "Play the story" }).waitFor();
  expect([await generation(page), await page.evaluate(() => life.view.x)]).toEqual([10n ** 9n, FAR]);

  await page.evaluate(() => Object.assign(life.children[1].attributes.generation, { value: "90000" }));
  await press(page, "Play the story");
  await expect.poll(() => shown(page)).toBeGreaterThan(5);
  await press(page, "Reset");
  await page.getByRole("button", { name: "Play the story" }).waitFor();
  expect(await generation(page)).toBe(0n);
});

test("an area fills just the room that the captions leave, whatever was loaded before", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, "", GUN, { reducedMotion: "reduce" });
  await page.evaluate(async () => {
    const snapshot = JSON.parse(await life.export("snapshot"));
    for (const text of ["Long. ".repeat(50), "Short."]) {
      await life.load(JSON.stringify({ ...snapshot, story: [{ kind: "scene", area: "0,0,20,20", text }] }));
      await life.show(1);
    }
  });
  const { height } = await page.locator("[part=story]").boundingBox();
  expect(height).toBeLessThan(45);
  expect(await page.evaluate(() => life.view.zoom)).toBe(Math.floor((400 - height) / 20));
});

test("a gesture takes the camera from a glide", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", `${GUN}<life-scene view="${FAR},0,4" glide="3000"></life-scene>`);
  await page.evaluate(() => void life.show(1).then(() => Object.assign(window, { ended: true })));
  await page.mouse.move(100, 100);
  await page.mouse.down();
  let step = 0;
  await expect
    .poll(() => page.mouse.move(100, 120 + (step++ % 9)).then(() => page.evaluate(() => window.ended)))
    .toBe(true);
  expect(await page.evaluate(() => life.view.x)).toBeLessThan(1000n);
});

test("a link brings on a scene of an unseen embed's file, and cuts under reduced motion", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, "", GUN);
  const snapshot = JSON.parse(await page.evaluate(() => life.export("snapshot")));
  snapshot.story = [{ kind: "scene", name: "碰撞", generation: "60", speed: "1", view: "900,9,5", glide: "900" }];
  const body = `<a href="#%E9%97%A8" data-life-scene="碰撞">See</a><div style="height:4000px"></div>
    <boundless-life id="门" src="gun.json"></boundless-life>`;
  const post = await embedPage({ visit, host, site }, body, {
    files: { "/gun.json": JSON.stringify(snapshot) },
    reducedMotion: "reduce",
  });
  await post.getByRole("link").click();
  await expect.poll(() => shown(post)).toBe(60);
  await expect.poll(() => post.evaluate(() => 门.view)).toEqual({ x: 900n, y: 9n, zoom: 5 });
});

test("the second post follows its scrolling, and its links and switches work on a phone", async ({ visit }) => {
  const page = await visit("blog/", { ...PHONE, reducedMotion: "reduce" });
  await page.getByRole("link", { name: "logic gates" }).click();
  await page.locator("#gate:defined").waitFor();
  for (const [step, reached] of [
    ["gone", 120n],
    ["miss", 92n],
  ]) {
    await page
      .locator(`p[data-life-scene=${step}]`)
      .evaluate((text) => scrollBy(0, text.getBoundingClientRect().top - 560));
    await expect.poll(() => page.evaluate(async () => (await not.stats()).generation)).toBe(reached);
  }

  await page.getByRole("link", { name: "the output" }).click();
  await expect.poll(() => page.locator("#gate [part=caption]").textContent()).toContain("both on");
  await page.getByLabel("Input B").check();
  const output = () =>
    page.evaluate(async () => {
      await gate.step(300);
      return [...(await gate.cells({ x: 48, y: 60, width: 11, height: 11 }))].length > 0;
    });
  await page.locator("#gate").getByRole("button", { name: "Pause", exact: true }).waitFor();
  await expect.poll(output).toBe(true);
  await page.evaluate(() => gate.goTo(300));
  await expect.poll(() => page.getByLabel("Input B").isChecked()).toBe(false);
  expect(await violations(page, "main")).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("the first print of a page with stories is not blank", async ({ visit }) => {
  const page = await visit("blog/gate.html");
  await page.locator("#gate [part=story]").waitFor();
  // Blank sheets take 2 kB.
  expect((await page.pdf()).length).toBeGreaterThan(20_000);
});
