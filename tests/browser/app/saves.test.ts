import { readFileSync } from "node:fs";
import {
  BLINKER,
  button,
  downloaded,
  drop,
  expectStats,
  expectToast,
  fromMenu,
  GLIDER,
  load,
  openApp,
  ready,
  stats,
  view,
} from "../support/app.ts";
import { expect, test } from "../support/harness.ts";

const AUTOSAVES = "section[aria-label='Saved automatically']";

/** Waits until the list of autosaves shows `text`. */
async function autosaved(page, text) {
  await fromMenu(page, "Saved work");
  await expect.poll(() => page.locator(AUTOSAVES).innerText()).toMatch(text);
  await page.keyboard.press("Escape");
}

async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return ready(tab);
}

test("a reload brings back cells, rule, generation, view and the way to reset", async ({ visit }) => {
  const page = await openApp(visit, `#N Mine\nx = 3, y = 3, rule = B36/S23\n${GLIDER}`);
  await page.locator("#universe").evaluate(async (life) => {
    life.view = { x: 2n ** 38n, y: 2n ** 38n, zoom: 8 };
    await life.step(2n ** 40n);
  });
  const { rule, generation, bounds } = await stats(page);
  await autosaved(page, /Mine.*1\.1×10¹²/s);
  await page.reload();
  await ready(page);
  await expectStats(page, { rule, generation, bounds });
  expect(await view(page)).toEqual({ x: 2n ** 38n, y: 2n ** 38n, zoom: 8 });
  await button(page, "Reset").click();
  await expectStats(page, { generation: 0n, bounds: { x: 0n, y: 0n } });
});

test("two tabs keep their own work", async ({ visit }) => {
  const first = await openApp(visit, `#N First\n${GLIDER}`);
  await autosaved(first, "First");
  const second = await secondTab(first);
  await expectStats(second, { population: 5n });
  await load(second, `#N Second\n${BLINKER}`);
  await autosaved(second, /Second.*First/s);
  for (const [tab, population] of [
    [first, 5n],
    [second, 3n],
  ]) {
    await tab.reload();
    await expectStats(await ready(tab), { population });
  }
});

test("edited work stays among the autosaves when other patterns are opened", async ({ visit }) => {
  const page = await openApp(visit, `#N Mine\n${GLIDER}`);
  for (const name of ["One", "Two"]) {
    await drop(page, "other.rle", `#N ${name}\n${BLINKER}`);
    await autosaved(page, name);
  }
  await page.reload();
  await fromMenu(await ready(page), "Saved work");
  await expect.poll(() => page.locator(`${AUTOSAVES} b`).allInnerTexts()).toEqual(["Two", "Mine"]);
  await button(page, /^Mine/).click();
  await expectStats(page, { population: 5n });
});

test("a named save restores exactly, and deleting it can be undone", async ({ visit }) => {
  const page = await openApp(visit, `#CXRLE Pos=-50,70 Gen=12\n${GLIDER}`);
  await fromMenu(page, "Saved work");
  await page.getByLabel("Save in this browser as").fill("Keeper");
  await button(page, "Save").click();
  await button(page, "Delete “Keeper”").click();
  await page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  await load(page, BLINKER);
  await button(page, /^Keeper/).click();
  await expectStats(page, { generation: 12n, population: 5n, bounds: { x: -50n, y: 70n } });
});

test("a snapshot file restores, and a newer or damaged one gets a message", async ({ visit }) => {
  const page = await openApp(visit, `#CXRLE Pos=3,4 Gen=7\n${GLIDER}`);
  await fromMenu(page, "Saved work");
  const { name, bytes } = await downloaded(page, () => button(page, "Save a snapshot file").click());
  await load(page, BLINKER);
  await drop(page, name, JSON.stringify({ ...JSON.parse(bytes), version: 99 }));
  await expectToast(page, /newer/);
  await drop(page, name, bytes.subarray(0, -20));
  await expectToast(page, /damaged/);
  await expectStats(page, { population: 3n });
  await drop(page, name, bytes);
  await expectStats(page, { generation: 7n, bounds: { x: 3n, y: 4n } });
});

test("a full store is reported, and the work can still be saved to a file", async ({ visit }) => {
  const page = await openApp(visit, undefined, {
    async prepare(page) {
      await page.addInitScript(() => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException("", "QuotaExceededError");
        };
      });
    },
  });
  await load(page, GLIDER);
  await expectToast(page, "storage is full");
  const { bytes } = await downloaded(page, () => button(page, "Save to a file").click());
  await load(page, BLINKER);
  await load(page, bytes.toString());
  await expectStats(page, { population: 5n });
});

test("with all storage denied the page says so and carries on", async ({ visit }) => {
  const deny = () => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  };
  const page = await openApp(visit, GLIDER, { prepare: (page) => page.addInitScript(deny) });
  await expectToast(page, "does not allow storage");
  await page.keyboard.press("Space");
  await expectStats(page, { generation: 1n });
});

test("a save that the first version left in the browser still opens", async ({ visit }) => {
  const page = await openApp(visit);
  const entry = {
    id: "slot/Old",
    name: "Old",
    savedAt: 1.8e12,
    generation: 4n,
    population: 5n,
    speed: 8,
    playing: false,
    edited: true,
  };
  const text = readFileSync(new URL("../../workspace/samples/version-1.json", import.meta.url), "utf8");
  await page.evaluate(
    async ([entry, text]) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const opening = indexedDB.open("boundless");
      opening.onupgradeneeded = () => opening.result.createObjectStore("saves-1");
      const store = (await done(opening)).transaction("saves-1", "readwrite").objectStore("saves-1");
      await Promise.all([done(store.put(entry, "entry:slot/Old")), done(store.put(text, "text:slot/Old"))]);
    },
    [entry, text],
  );
  await fromMenu(page, "Saved work");
  await button(page, /^Old/).click();
  await expectStats(page, { generation: BigInt(JSON.parse(text).generation) });
  await expect.poll(() => page.getByRole("textbox", { name: "Generations a second" }).inputValue()).toBe("8");
});

test("opening a link keeps the work, and editing what it opened survives a reload", async ({ visit }) => {
  const page = await openApp(visit, `#N Mine\n${GLIDER}`);
  await page.keyboard.press("Enter");
  await page.goto(`${page.url()}#v=1&pattern=pulsar`);
  await expect.poll(() => page.title()).toContain("Pulsar");
  await expectToast(page, "earlier work is kept");
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("Delete");
  await autosaved(page, /Pulsar.*population 0.*Mine.*population 5/s);
  await page.reload();
  await expectStats(await ready(page), { population: 0n });
});

test("the memory limit refuses a pattern that is too large for it, and the work stays", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await fromMenu(page, "Performance");
  await page.getByLabel("Memory limit").selectOption("16 MiB");
  const scattered = Array.from(
    { length: 200_000 },
    (_, index) => `${(index * 7919 * index) % 1_000_003} ${index * 61}`,
  );
  await drop(page, "scattered.lif", `#Life 1.06\n${scattered.join("\n")}\n`);
  await expectToast(page, "memory limit of 16 MiB");
  await expectStats(page, { population: 5n });
});

test("a damaged link gives a message, and the work comes back", async ({ visit }) => {
  const page = await openApp(visit, `#N Mine\n${GLIDER}`);
  await autosaved(page, "Mine");
  const address = page.url();
  await page.goto("about:blank");
  await page.goto(`${address}#v=1&data=broken`);
  await expectStats(await ready(page), { population: 5n });
  await expectToast(page, "damaged");
});
