import { readFileSync } from "node:fs";
import { button, expectStats, expectToast, GLIDER, load, ready, stats } from "../support/app.ts";
import { expect, test } from "../support/harness.ts";

const dist = (name) => new URL(`../../../dist/${name}`, import.meta.url);

async function expectRunning(page) {
  await ready(page);
  await expect.poll(async () => (await stats(page)).generation).toBeGreaterThan(0n);
}

async function expectLibrary(page) {
  await page.locator("[data-action=library]").click();
  await page.locator(".panel").getByText("Gosper glider gun").first().waitFor();
}

const controlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("from a sub-path, the app asks for nothing outside it, and works offline after one visit", async ({
  host,
  visit,
}) => {
  const site = await host({ base: "/some/where/" });
  const page = await visit(site.url, { serviceWorkers: "allow" });
  await expectRunning(page);
  await controlled(page);
  expect(site.requests.filter((path) => !path.startsWith("/some/where/"))).toEqual([]);
  const devtools = await page.context().newCDPSession(page);
  expect((await devtools.send("Page.getAppManifest")).errors).toEqual([]);
  site.close();
  await page.reload();
  await expectRunning(page);
  await expectLibrary(page);
});

test("a new version waits to be taken, and the work survives it", async ({ host, visit }) => {
  const files = {};
  const page = await ready(await visit((await host({ files })).url, { serviceWorkers: "allow" }));
  await controlled(page);
  files["/sw.js"] = `${readFileSync(dist("sw.js"))}\n// newer`;
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expectToast(page, "A new version");
  await load(page, GLIDER);
  await Promise.all([page.waitForEvent("load"), button(page, "Update").click()]);
  await expectStats(await ready(page), { population: 5n });
  expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).waiting)).toBeNull();
});

test("boundless.html runs from disk, and asks for no other file", async ({ visit }) => {
  const requests = [];
  const page = await visit(dist("boundless.html").href, {
    prepare: async (page) => page.on("request", (request) => requests.push(request.url())),
  });
  await expectRunning(page);
  await expectLibrary(page);
  expect(requests.filter((url) => !/^(blob|data):/.test(url))).toEqual([dist("boundless.html").href]);
});
