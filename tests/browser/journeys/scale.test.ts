import { readFileSync } from "node:fs";
import { button, downloaded, drop, expectToast, openApp, view } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { GALAXY, withGolly } from "../support/golly.ts";
import { expect } from "../support/harness.ts";

withGolly("an enthusiast works on millions of cells, and exports them at the memory limit", async ({ visit }) => {
  const desk = new Desk(await openApp(visit));
  const { page } = desk;
  await drop(page, "metapixel-galaxy.mc.gz", readFileSync(GALAXY));
  await expect.poll(() => desk.stat("population")).toBe(7408195n);

  await desk.goTo("2^40");
  await page.locator(".jump progress").waitFor();
  const before = await view(page);
  await desk.keys("ArrowRight", "Escape");
  await page.locator(".jump progress").waitFor({ state: "detached" });
  expect((await view(page)).x).toBeGreaterThan(before.x);

  const population = await desk.stat("population");
  await desk.look(0n, 0n);
  await desk.drag([0, 0]);
  await expect.poll(async () => ((await desk.stat("population")) - population) ** 2n).toBe(1n);
  await desk.keys("Control+z");
  await expect.poll(() => desk.stat("population")).toBe(population);

  // The machinery alone runs in any limit, however slowly, so random cells are added.
  await desk.keys("F4", ...Array(6).fill("["));
  await desk.drag([-20, -15], [20, 15]);
  await desk.keys("Shift+S");
  await desk.submit({});
  await page.locator("#universe").evaluate((life) => life.setAttribute("max-memory", "1"));
  await desk.goTo("+1e6");
  await expectToast(page, /memory limit of 1 MiB/);
  await button(page, "Change limit").click();
  await page.getByLabel("Memory limit").waitFor();
  await desk.keys("Escape");

  await desk.keys("Control+s");
  await page.getByLabel("Format").selectOption({ index: 1 });
  const file = await downloaded(page, () => button(page, "Download").click());
  const kept = await desk.stat("population");
  const reader = new Desk(await openApp(visit, file.bytes.toString()));
  expect([file.name.slice(-3), await reader.stat("population")]).toEqual([".mc", kept]);
});
