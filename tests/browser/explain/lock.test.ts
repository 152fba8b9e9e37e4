// The camera's lock holds only while its spaceship is really there.

import { expectStats, expectText, expectToast, GLIDER, load, openApp, view } from "../support/app.ts";
import { GUN } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

/** An eater swallows the glider by generation 100. */
const DOOMED = "bo$2bo$3o18$20b2o$20bobo$22bo$22b2o!";

async function lockOn(page, x, y) {
  await page.evaluate((view) => Object.assign(universe, { view }).id, { x, y, zoom: 48 });
  await page.keyboard.press("Shift+L");
  await expectText(page, ".lock", "Locked on to Glider");
}

async function expectLost(page) {
  await expectToast(page, "the spaceship is not there");
  await page.locator(".lock").waitFor({ state: "detached" });
}

test("the lock lets go of a glider that has collided, in a run and after a jump", async ({ visit }) => {
  const page = await openApp(visit, DOOMED);
  await lockOn(page, 1n, 1n);
  await page.evaluate(() => universe.setAttribute("speed", "60") ?? universe.play());
  await expectLost(page);
  expect((await view(page)).x).toBeGreaterThan(15n);

  await page.evaluate(() => universe.reset());
  // The message may have gone by itself.
  await page.locator(".toast button").evaluateAll((buttons) => buttons.at(-1)?.click());
  await page.locator(".toast").waitFor({ state: "detached" });
  await lockOn(page, 1n, 1n);
  await page.evaluate(() => universe.step(4e9));
  await expectLost(page);
  await expect.poll(async () => (await view(page)).x).toBeLessThan(100n);
});

test("the lock holds on one glider of a stream, until time goes back to before it formed", async ({ visit }) => {
  const page = await openApp(visit, GUN);
  await page.evaluate(() => universe.step(300));
  await lockOn(page, 70n, 56n);
  await page.evaluate(() => universe.setAttribute("speed", "120") ?? universe.play());
  await expect.poll(async () => (await view(page)).x).toBeGreaterThan(100n);
  for (const generation of [301, 302, 303]) await page.evaluate((to) => universe.goTo(to), generation);
  await expectStats(page, { generation: 303n });
  await expectText(page, ".lock", "Locked on to Glider");
  await page.evaluate(() => universe.goTo(0));
  await expectLost(page);
});

test("every frame shows the locked glider, however fast it goes, on the plane and on a torus", async ({ visit }) => {
  const page = await openApp(visit);
  for (const [grid, speed] of [
    ["", "1e9"],
    [":T1000,1000", "2e4"],
  ]) {
    await load(page, `#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23${grid}\n${GLIDER}`);
    await page.locator(".lock").waitFor({ state: "detached" });
    await lockOn(page, 1n, 1n);
    const blank = await page.evaluate(async (speed) => {
      const context = universe.shadowRoot.querySelector("canvas").getContext("2d");
      universe.setAttribute("speed", speed);
      await universe.play();
      const blank = [];
      for (let frame = 0; frame < 20; frame++) {
        const { detail } = await new Promise((resolve) => universe.addEventListener("frame", resolve, { once: true }));
        const { data } = context.getImageData(540, 300, 200, 200);
        // At a torus's edge, the glider is partly on the other side.
        const crossing = speed === "2e4" && Math.abs((Number(detail.generation / 4n) % 1000) - 500) < 8;
        if (!crossing && !data.some((value) => value < 60)) blank.push(detail.generation);
      }
      return blank;
    }, speed);
    expect(blank).toEqual([]);
  }
});

test("the lock outlasts an edit elsewhere and a torus's edge, but not another work", async ({ visit }) => {
  const page = await openApp(visit, `x = 3, y = 3, rule = B3/S23:T20,20\n${GLIDER}`);
  await lockOn(page, 0n, 0n);
  await page.mouse.click(640 - 4 * 48, 400 - 4 * 48);
  await expectStats(page, { population: 6n });
  await page.evaluate(async () => {
    while ((await universe.step(3)) < 90n) await new Promise(requestAnimationFrame);
  });
  await expectText(page, ".lock", "Locked on to Glider");
  await load(page, `x = 3, y = 3, rule = B3/S23:T20,20\n${GLIDER}`);
  await page.locator(".lock").waitFor({ state: "detached" });
  expect(await page.locator(".toast").count()).toBe(0);
});
