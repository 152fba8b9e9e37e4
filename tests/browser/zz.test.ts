import { embedPage, GLIDER, GUN, R_PENTOMINO, soup } from "./support/embed.ts";
import { expect, PHONE, test } from "./support/harness.ts";

const log = (...a) => console.log(JSON.stringify(a, (k, v) => (typeof v == "bigint" ? `${v}n` : v)));
const S = `<life-scene name="a" generation="20" speed="20" area="0,0,40,13">One</life-scene><life-scene name="b" generation="60" speed="20" view="500,0,3">Two</life-scene><life-scene name="c" generation="100" play speed="5">Three</life-scene>`;
test("odd", async ({ visit, host, site }) => {
  const n = { visit, host, site };
  let page = await embedPage(
    n,
    `<boundless-life id="life" editable follow style="width:600px">${GUN}${S}</boundless-life><boundless-life id="hid" hidden>${GUN}${S}</boundless-life><div style="height:3000px"></div><boundless-life id="low" speed="50">${GLIDER}<life-story autoplay loop></life-story><life-scene generation="0" view="1,1,16" hold="0" glide="0"></life-scene><life-scene generation="80" view="21,21,16" ease="linear" hold="0">Tracking</life-scene></boundless-life>`,
  );
  page.on("console", (m) => console.log("page:", m.text()));
  log(
    await page.evaluate(async () => {
      const out = {};
      const g = async (e = life) => (await e.stats()).generation;
      const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
      const t = performance.now();
      await hid.show("b");
      out.hidden = [await g(hid), hid.view, performance.now() - t];
      await hid.flyTo({ x: 7 }, 50);
      out.hidfly = hid.view;
      life.show("a");
      life.set(0, 30);
      life.set(1, 30);
      life.set(0, 31);
      life.set(1, 31);
      await life.show("b");
      out.two = [await g(), life.view, await life.get(0, 30)];
      await life.goTo(5);
      out.before = await life.get(0, 30);
      await life.show("c");
      out.c = await g();
      await sleep(2000);
      out.c2 = await g();
      await life.pause();
      await life.play();
      await sleep(1000);
      out.c3 = await g();
      await life.pause();
      let p = life.show("a");
      await p;
      p = life.show("b");
      await sleep(500);
      life.remove();
      await p;
      out.removed = true;
      await sleep(500);
      return out;
    }),
  );
  await page.reload();
  log(
    await page.evaluate(async () => {
      const out = {};
      const g = async (e = life) => (await e.stats()).generation;
      const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
      life.load("x=3,y=3,rule=B2/S34H\nobo$2o$bo!");
      await life.show("b");
      out.hex = [await g(), life.view];
      life.load("x=3,y=3,rule=345/2/4\nABA$2A$.A!");
      await life.show("a");
      out.gens = [await g(), life.view];
      life.style.width = "300px";
      await sleep(500);
      out.resized = life.view;
      life.flyTo({ x: 999 }, 0.5);
      await life.load("3o!");
      await sleep(800);
      out.loadWins = life.view;
      life.flyTo({ x: 999 }, 0.5);
      life.view = { x: 5 };
      await sleep(800);
      out.viewWins = life.view;
      await life.flyTo({ x: 100, y: 100, width: 10, height: 10 }, 0.2);
      out.area = life.view;
      out.lowBefore = await g(low);
      low.scrollIntoView();
      const seen = [];
      low.addEventListener("frame", (e) => seen.push(`${e.detail.generation}:${low.view.x}`));
      await sleep(5000);
      out.seen = seen.filter((_, i) => i % 5 == 0).join(" ");
      scrollTo(0, 0);
      await sleep(500);
      const a = await g(low);
      await sleep(1000);
      out.rests = [a, await g(low)];
      return out;
    }),
  );
  page = await embedPage(
    n,
    `<boundless-life id="life" engine="tile">${soup(200)}<life-scene generation="1e15">Endless</life-scene><life-scene generation="5" area="zz">Near</life-scene>${"<life-scene>x</life-scene>".repeat(2000)}</boundless-life>`,
  );
  page.on("console", (m) => console.log("page:", m.text()));
  await page.getByRole("button", { name: "Next scene" }).click();
  await page.waitForTimeout(1500);
  await page.getByRole("button", { name: "Next scene" }).click();
  await expect.poll(() => page.evaluate(async () => (await life.stats()).generation)).toBe(5n);
  await page.evaluate(() => void life.show(1));
  await page.waitForTimeout(1000);
  log(
    await page.evaluate(() =>
      Promise.race([
        life.show(2).then(() => "second show ok"),
        new Promise((r) => setTimeout(r, 4000, "second show stuck")),
      ]),
    ),
  );
  await page.getByRole("button", { name: "Next scene" }).click();
  await expect.poll(() => page.evaluate(async () => (await life.stats()).generation)).toBe(5n);
  log(await page.locator("[role=alert]:visible").allInnerTexts());
}, 200000);
