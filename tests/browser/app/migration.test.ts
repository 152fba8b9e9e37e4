// What version 0.1 stored. The sample is a copy of its storage after a visit, with "12n" for a BigInt.

import { readFileSync } from "node:fs";
import { button, downloaded, expectStats, expectText, ready, reload, view } from "../support/app.ts";
import { expect, test } from "../support/harness.ts";
import { countRows, expectWorks, faultyStorage, openWork, setStorage, versionsOf } from "../support/saving.ts";

const SAMPLE = JSON.parse(readFileSync(new URL("samples/browser-1.json", import.meta.url), "utf8"), (_, value) =>
  /^\d+n$/.test(value) ? BigInt(value.slice(0, -1)) : value,
);
const OWN = SAMPLE.sessionStorage["boundless.1.autosave"];
const SHIP = Object.values(SAMPLE.saves).find(({ name }) => name === "Ship").id;

/** Writes as the old version did, and like it leaves the database open. */
function store(page, saves) {
  return page.evaluate(async (saves) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const opening = indexedDB.open("boundless");
    opening.onupgradeneeded = () => opening.result.createObjectStore("saves-1");
    window.database = await done(opening);
    const store = window.database.transaction("saves-1", "readwrite").objectStore("saves-1");
    await Promise.all(Object.entries(saves).map(([key, value]) => done(store.put(value, key))));
  }, saves);
}

/** A tab of the site that has the old version's storage, and has yet to open the app. */
async function oldTab(visit, host, { saves = SAMPLE.saves, record = OWN, ...options } = {}) {
  const site = await host({ files: { "/old.html": "<title>Old</title>" } });
  const page = await visit(`${site.url}old.html`, options);
  await store(page, saves);
  await page.evaluate(
    ([preferences, record]) => {
      Object.assign(localStorage, preferences);
      sessionStorage.setItem("boundless.1.autosave", record);
    },
    [SAMPLE.localStorage, record],
  );
  const upgrade = async (tab = page) => {
    await tab.goto(site.url);
    return ready(tab);
  };
  return { page, upgrade };
}

const oldRows = (page) => countRows(page, "boundless", "saves-1");

test("every save, the tab's own work and the preferences come over whole", async ({ visit, host }) => {
  const page = await (await oldTab(visit, host, { record: SHIP })).upgrade();
  const expectShip = async (title) => {
    await expect.poll(() => page.title()).toContain(title);
    await expectStats(page, { rule: "B36/S23", generation: 28n, population: 8n, bounds: { x: 7n, y: -10n } });
    await expect.poll(() => view(page)).toEqual({ x: 30n, y: -10n, zoom: 12 });
    await expectText(page, ".loop", /12.*24|24.*12/);
    expect(await page.getByRole("textbox", { name: "Generations a second" }).inputValue()).toBe("8");
    expect(await page.evaluate(() => universe.export("rle"))).toMatch(/#O Ada\n#C It sails\./);
    await page.evaluate(() => universe.goTo(19));
    await expectStats(page, { generation: 19n, population: 5n });
  };
  await expectShip("Ship");
  expect(await page.locator("html").getAttribute("data-theme")).toBe("dark");
  await expectWorks(page, ["row.rle", "Ship", "Keeper"]);
  await expect.poll(() => oldRows(page)).toBe(0);

  await reload(page);
  await openWork(page, "row.rle");
  await expectStats(page, { population: 11n });
  await expect.poll(() => page.title()).toContain("row.rle");
  await openWork(page, "Keeper");
  await expectShip("Keeper");
  await (await versionsOf(page, "Keeper")).click();
  await expectShip("Ship");
});

test("an old tab may stay open, and what it saves later becomes another version", async ({ visit, host }) => {
  const old = await oldTab(visit, host);
  const page = await old.upgrade(await old.page.context().newPage());
  await expectStats(page, { population: 11n });
  const entry = SAMPLE.saves[`entry:${OWN}`];
  await store(old.page, {
    [`entry:${OWN}`]: { ...entry, savedAt: entry.savedAt + 1000 },
    [`text:${OWN}`]: SAMPLE.saves[`text:${SHIP}`].replace("Ship", "Later"),
  });
  await expectStats(await old.upgrade(), { population: 8n });
  await (await versionsOf(old.page, "Later")).last().click();
  await expectStats(old.page, { population: 11n });
});

test("no old save is deleted while its copy cannot be written, or if it cannot be read", async ({ visit, host }) => {
  const broken = { ...SAMPLE.saves["entry:slot/Keeper"], id: "slot/Broken", name: "Broken" };
  const saves = { ...SAMPLE.saves, "entry:slot/Broken": broken, "text:slot/Broken": '{"format":"bound' };
  const page = await (await oldTab(visit, host, { saves, ...faultyStorage("full") })).upgrade();
  await expectStats(page, { population: 11n });
  await expectWorks(page, ["row.rle", "Ship", "Keeper"]);
  await expectText(page, ".saves", /“Broken” was saved by an earlier version.*damaged/);
  expect(await oldRows(page)).toBe(8);

  await button(page, "Delete “Ship”").click();
  await expect.poll(() => oldRows(page)).toBe(6);

  await setStorage(page, "");
  await page.getByText("storage is full").first().waitFor({ state: "detached" });
  await button(page, "Close").click();
  await expectWorks(page, ["row.rle", "Keeper"]);
  await expect.poll(() => oldRows(page)).toBe(2);
  expect(String((await downloaded(page, () => button(page, "Export").click())).bytes)).toBe('{"format":"bound');
});
