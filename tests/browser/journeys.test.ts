// Whole pieces of work, done as people do them. The first two need Golly, and are skipped without it.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { button, downloaded, drop, expectToast, fromMenu, GLIDER, openApp, paste, ready, view } from "./support/app.ts";
import { Desk } from "./support/desk.ts";
import { expect, test } from "./support/harness.ts";

const GALAXY = join(process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns", "HashLife/metapixel-galaxy.mc.gz");
const withGolly = test.runIf(process.env.BOUNDLESS_NEEDS_GOLLY || existsSync(GALAXY));

/** The cells that bgolly makes of `rle`, without their position. */
function continued(rle: string, generations: number): string {
  const folder = mkdtempSync(join(tmpdir(), "boundless-"));
  writeFileSync(join(folder, "in.rle"), rle);
  spawnSync("bgolly", ["-m", `${generations}`, "-o", "out.rle", "in.rle"], { cwd: folder });
  const result = readFileSync(join(folder, "out.rle"), "utf8");
  rmSync(folder, { recursive: true });
  return result.replace(/^[#x].*|\n/gm, "");
}

withGolly("an enthusiast aims a glider at a pattern from a forum, and tries again", async ({ visit }) => {
  const desk = new Desk(await openApp(visit));
  const { page } = desk;
  await paste(page, "    2o$2o20$\n    3o!\n");
  await desk.shows("0,0 2o$2o20$3o!");
  await desk.look(0n, 0n);

  await paste(page, GLIDER);
  await desk.keys(">");
  await desk.drag([8, -8]);
  await desk.keys("Escape", "F4");
  await desk.shows("0,-9 7bo$7bobo$7b2o7$2o$2o20$3o!");
  await desk.drag([4, -12], [12, -4]);
  await desk.keys("Control+Space", "Control+Space");
  await desk.shows("0,-9 7bo$6bo$6b3o7$2o$2o20$3o!");

  const collide = async () => {
    await desk.goTo("+60");
    await desk.reaches(60n);
    return desk.cells();
  };
  expect(await collide()).toBe("0,21 3o!");
  await desk.goTo("-60");
  await desk.reaches(0n);
  await desk.keys(...Array(5).fill("Alt+ArrowRight"));
  await desk.shows("0,-9 12bo$11bo$11b3o7$2o$2o20$3o!");
  await collide();
  expect(await desk.stat("population")).toBe(64n);

  await desk.keys("Control+k", "i");
  await expect.poll(() => page.locator(".census").innerText()).toContain("Blinker");
  await desk.keys("Escape", "Control+a", "Control+c");
  await expect.poll(() => desk.clipboard()).toMatch(/^x = /);
  const golly = continued(await desk.clipboard(), 101);
  await desk.goTo("+101");
  await desk.reaches(161n);
  expect((await desk.cells()).split(" ")[1]).toBe(golly);
});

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

  await desk.keys("Control+s");
  await page.getByLabel("Format").selectOption({ index: 1 });
  const file = await downloaded(page, () => button(page, "Download").click());
  const kept = await desk.stat("population");
  const reader = new Desk(await openApp(visit, file.bytes.toString()));
  expect([file.name.slice(-3), await reader.stat("population")]).toEqual([".mc", kept]);
});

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
