import { button, fromMenu, ready } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { expect, test } from "../support/harness.ts";

test("an explorer runs a seeded soup on a torus, scrubs back, edits, and reloads", async ({ visit }) => {
  const desk = await Desk.open(visit);
  const { page } = desk;
  await desk.keys("u");
  await page.locator(".panel form input").fill("B36/S23:T256,256");
  await button(page, "Apply").click();
  await desk.keys("Escape");
  await expect.poll(() => desk.stat("rule")).toBe("B36/S23:T256,256");
  await desk.keys("Shift+S");
  await desk.submit({ seed: "2024" });
  expect(await desk.stat("bounds")).toEqual({ x: -128n, y: -128n, width: 256n, height: 256n });
  const soup = await desk.cells();

  await desk.keys("i");
  await expect.poll(() => page.locator(".census").innerText()).toContain("xs4_33");
  const [settled] = /[\d,]+/.exec(await page.locator(".verdict").innerText());
  await desk.keys("Escape");
  await desk.goTo(settled);
  const end = BigInt(settled.replaceAll(",", ""));
  await desk.reaches(end);

  await desk.keys("t");
  await page.locator(".timeline input").click();
  await expect.poll(() => desk.stat("generation")).toBeLessThan(end);
  await desk.look(0n, 0n);
  const untouched = await desk.cells();
  await desk.drag([0, 0], [5, 0]);
  const work = [await desk.cells(), await desk.stat("generation")];
  expect(work[0]).not.toBe(untouched);

  await fromMenu(page, "Saved work");
  const population = (await desk.stat("population")).toLocaleString("en");
  await expect.poll(() => page.locator(".panel").innerText()).toContain(population);
  await page.reload();
  await ready(page);
  expect([await desk.cells(), await desk.stat("generation")]).toEqual(work);
  await desk.keys("r");
  await desk.shows(soup);
});
