// Sheets and cards on a phone: what they cover, what they do to the camera, and Back.

import { BLINKER, button, expectStats, expectText, openApp, ready, stats, view } from "../support/app.ts";
import { frames, GUN } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";
import { expectInTheClear, outOfReach, SIDEWAYS, SMALL, spotOf, swipe, tapInMenu, UPRIGHT } from "./support.ts";

test("a library pattern is framed even if it arrives after its sheet has closed", async ({ visit }) => {
  // Once `held` is a list, the worker's messages wait in it.
  const delayable = () => {
    window.Worker = class extends Worker {
      postMessage(...args) {
        if (window.held) window.held.push(() => super.postMessage(...args));
        else super.postMessage(...args);
      }
    };
  };
  const page = await openApp(visit, "#CXRLE Pos=5000,5000\n3o!", {
    ...UPRIGHT,
    prepare: (page) => page.addInitScript(delayable),
  });
  await button(page, "Library").tap();
  await page.evaluate(() => Object.assign(window, { held: [] }).name);
  await page.locator("[data-pattern=pulsar] .specimen").tap();
  await page.locator(".panel").waitFor({ state: "detached" });
  await frames(page);
  await page.evaluate(() => {
    for (const send of window.held) send();
    window.held = null;
  });
  await expectStats(page, { population: 48n });
  await expectInTheClear(page, 250);
});

test("a fitted pattern stays whole as sheets come and go and the phone turns, until it is panned", async ({
  visit,
}) => {
  const page = await openApp(visit, GUN, SIDEWAYS);
  await expectInTheClear(page, 600);
  await page.setViewportSize(UPRIGHT.viewport);
  await frames(page);
  await expectInTheClear(page, 300);
  const fitted = await view(page);
  await tapInMenu(page, "library");
  await page.locator(".specimen").first().waitFor();
  await expectInTheClear(page, 300);
  await button(page, "Close").tap();
  await expect.poll(() => view(page)).toEqual(fitted);

  await page.keyboard.press("4");
  await swipe(page, [200, 300], [-90, 0]);
  await expect.poll(async () => (await view(page)).x).toBe(fitted.x + 10n);
  await page.setViewportSize(SIDEWAYS.viewport);
  await frames(page);
  expect(await view(page)).toEqual({ ...fitted, x: fitted.x + 10n });
});

test("the cells keep still under a finger that selects them, though a card comes up", async ({ visit }) => {
  const page = await openApp(visit, GUN, UPRIGHT);
  await page.keyboard.press("3");
  const from = await spotOf(page, 2, 2);
  const before = await view(page);
  await swipe(page, from, [80, 40]);
  await page.locator(".editor-bar").waitFor();
  await frames(page);
  expect(await view(page)).toEqual(before);
});

for (const phone of [SIDEWAYS, SMALL]) {
  const size = `${phone.viewport.width}×${phone.viewport.height}`;

  test(`at ${size}, cards leave the cells and the buttons in sight`, async ({ visit }) => {
    const page = await openApp(visit, BLINKER, phone);
    await tapInMenu(page, "teaching");
    await tapInMenu(page, "graph");
    await page.locator(".graph").waitFor();
    await expect.poll(() => outOfReach(page, "#chrome")).toEqual([]);
    await expectInTheClear(page, 60);
    await button(page, "Hide the explanations").tap();
    await page.locator(".graph .icon-button").last().tap();

    await button(page, "Library").tap();
    await expect.poll(() => outOfReach(page, ".shelf > :first-child, .bar, .top")).toEqual([]);
    await expectInTheClear(page);
    await button(page, "Close").tap();

    await page.locator(".bar summary:visible").last().tap();
    await expect.poll(() => outOfReach(page, ".flyout[open]")).toEqual([]);
    await page.locator(".flyout[open] [data-action=select-all]").tap();
    await expect.poll(() => outOfReach(page, ".editor-bar")).toEqual([]);
    await page.locator(".editor-bar summary").tap();
    await page.locator(".flyout[open] .menu-row").first().waitFor();
    await expect.poll(() => outOfReach(page, ".editor-bar")).toEqual([]);
  });
}

test("Back closes a dialog or a sheet, and leaves the site only when none is open", async ({ visit, site }) => {
  const page = await visit("icon.svg", UPRIGHT);
  await page.goto(site.url);
  await ready(page);
  for (const [name, selector] of [
    ["Library", ".panel"],
    ["Share", "dialog"],
  ]) {
    await button(page, name).tap();
    await page.locator(selector).waitFor();
    await page.goBack();
    await page.locator(selector).waitFor({ state: "detached" });
    expect(page.url()).toBe(site.url);
  }
  await button(page, "Library").tap();
  await button(page, "Close").tap();
  await page.locator(".panel").waitFor({ state: "detached" });
  await page.evaluate(() => history.back());
  await page.waitForURL("**/icon.svg");
});

test("Back from a sheet does not open a link again over what was drawn since", async ({ visit }) => {
  const page = await ready(await visit("#v=1&pattern=block", UPRIGHT));
  await expectText(page, ".identity", "Block");
  await button(page, "Library").tap();
  await button(page, "Close").tap();
  await page.locator(".panel").waitFor({ state: "detached" });
  await page.touchscreen.tap(60, 300);
  await expect.poll(() => page.evaluate(() => location.hash)).toBe("");
  await button(page, "Library").tap();
  await page.locator(".panel").waitFor();
  await page.evaluate(() => {
    addEventListener("hashchange", () => Object.assign(window, { heard: true }));
    history.back();
  });
  await page.locator(".panel").waitFor({ state: "detached" });
  expect(await page.evaluate(() => [location.hash, window.heard])).toEqual(["", undefined]);
  expect((await stats(page)).population).toBe(5n);
});
