// The gallery, and the mishaps that saved work must survive.

import type { Locator, Page, Worker } from "playwright-core";
import { button, fromMenu, ready, redrawn, saved } from "./app.ts";
import { Desk, EMPTY } from "./desk.ts";
import { expect, type Fixtures, type VisitOptions } from "./harness.ts";

export const MINE = `#N Mine\n${EMPTY}`;
export const ROW = "0,0 4o!";
export const TWO_ROWS = "0,0 4o2$4o!";

/** Opens a work called Mine, and draws ROW in it. */
export async function drawn(visit: Fixtures["visit"], options?: VisitOptions): Promise<Desk> {
  const desk = await Desk.open(visit, MINE, options);
  await desk.drag([0, 0], [3, 0]);
  await desk.shows(ROW);
  await saved(desk.page);
  return desk;
}

export async function drawSecondRow(desk: Desk): Promise<void> {
  await desk.drag([0, 2], [3, 2]);
  await desk.shows(TWO_ROWS);
}

/** Opens the gallery at its list of works, once that is up to date. */
export async function gallery(page: Page): Promise<Locator> {
  await redrawn(page);
  if (!(await page.locator("[data-panel=saves]").count())) await fromMenu(page, "Saved work");
  // Looking and clicking at one go, because a work's page closes by itself once it is duplicated or deleted.
  await button(page, "Back to all works").evaluateAll(([back]) => back?.click());
  await redrawn(page);
  await page.locator(".saves[aria-busy=false]").waitFor();
  return page.getByRole("list", { name: "Works" }).getByRole("listitem");
}

export async function expectWorks(page: Page, names: string[]): Promise<void> {
  const cards = await gallery(page);
  await expect.poll(() => cards.locator("b").allInnerTexts()).toEqual(names);
}

export async function openWork(page: Page, name: string): Promise<void> {
  await (await gallery(page)).locator(".tile", { has: page.getByText(name, { exact: true }) }).click();
}

/** Opens a work's page, and gives the buttons of its versions, the newest first. */
export async function versionsOf(page: Page, name: string): Promise<Locator> {
  await (await gallery(page)).getByRole("button", { name: `Versions and more for “${name}”` }).click();
  const versions = page.getByRole("region", { name: "Versions" }).getByRole("button", { name: /^Version \d/ });
  await versions.first().waitFor();
  return versions;
}

export async function secondTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return ready(tab);
}

export function asksBeforeLeaving(page: Page): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

/** Ends the worker that holds the universe, with no warning, and waits for the next. */
export async function killWorker(page: Page): Promise<void> {
  const workers = page.workers();
  const names = await Promise.all(workers.map((worker) => worker.evaluate(() => self.name).catch(() => "")));
  const worker = workers[names.indexOf("boundless-life")] as Worker;
  await Promise.all([page.waitForEvent("worker"), worker.evaluate(() => void setTimeout(() => self.close()))]);
}

/** `full` refuses writes, `cramped` refuses a desk with its undo history, `denied` refuses everything, and `stuck` ends no write. */
type Fault = "full" | "cramped" | "denied" | "stuck" | "";

/** Runs first in each worker. */
function withFaults(fault: Fault): void {
  self.storageFault = fault;
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...args) {
    const cramps = self.storageFault === "cramped" && this.name === "desks" && args[0].root !== args[0].bare;
    if (self.storageFault === "full" || cramps) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, args);
  };
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (stores, mode, options) {
    if (mode === "readwrite" && self.storageFault === "stuck") {
      const ahead = transaction.call(this, stores, mode).objectStore(this.objectStoreNames[0]);
      const wait = () => self.storageFault === "stuck" && ahead.count().addEventListener("success", wait);
      wait();
    }
    return transaction.call(this, stores, mode, options);
  };
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (...args) {
    if (self.storageFault === "denied") throw new DOMException("", "SecurityError");
    return open.apply(this, args);
  };
}

/** Options for a visit in which `setStorage` works, in every tab. */
export function faultyStorage(first: Fault = ""): VisitOptions {
  const install = ([prelude, first]: string[]): void => {
    window.Worker = class extends Worker {
      constructor(url, options) {
        const script = `(${prelude})("${window.storageFault ?? first}"); importScripts("${url}");`;
        super(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), options);
      }
    };
  };
  return { prepare: (page) => page.context().addInitScript(install, [String(withFaults), first]) };
}

/** Holds for this tab's later workers too, until it is reloaded. */
export async function setStorage(page: Page, fault: Fault): Promise<void> {
  const set = (fault: Fault): void => {
    self.storageFault = fault;
  };
  await Promise.all([page, ...page.workers()].map((scope) => scope.evaluate(set, fault)));
}

/** How many rows a store of a database has. */
export function countRows(page: Page, database: string, store: string): Promise<number> {
  return page.evaluate(
    async ([database, store]) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const connection = await done(indexedDB.open(database));
      return done(connection.transaction(store).objectStore(store).count()).finally(() => connection.close());
    },
    [database, store],
  );
}
